package zklab.recipes;

/** An election that can be interrupted: {@link #runForMaster} then throws InterruptedException. */
public interface Stoppable extends Election {
  /** Closes the session, even on an interrupted thread, and leaves the interrupt flag as it was. */
  void stop();
}
