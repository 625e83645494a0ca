package zklab.kit.util;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition on the calling thread: a sweep has hundreds of waits going at once. */
public final class Await {
  private static final long LONGEST_PAUSE_MS = 32;

  private Await() {}

  /** Returns whether the condition came to hold within the limit. */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    for (long ms = 2; !condition.getAsBoolean(); ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
      if (since(start).compareTo(limit) > 0) {
        return false;
      }
      LockSupport.parkNanos(Duration.ofMillis(ms).toNanos());
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("interrupted while waiting");
      }
    }
    return true;
  }

  public static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }
}
