package zklab.kit;

import java.util.Optional;

/** An assertion, which fails by throwing. */
@FunctionalInterface
public interface Check {
  void run() throws Exception;

  /** Runs it once, and returns what it threw. */
  default Optional<Throwable> failure() {
    try {
      run();
      return Optional.empty();
    } catch (Exception | AssertionError e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return Optional.of(e);
    }
  }
}
