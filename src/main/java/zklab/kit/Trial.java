package zklab.kit;

/**
 * One run of the code under test, with its assertions. A sweep runs many at once, so a trial shares
 * no state with its other runs. It closes the clients that it opens.
 */
@FunctionalInterface
public interface Trial {
  void run(Stage stage) throws Exception;
}
