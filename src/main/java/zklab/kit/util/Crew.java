package zklab.kit.util;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Works through jobs that mostly sleep, on many threads at once. */
public final class Crew {
  private Crew() {}

  /** Returns when all jobs are done. The first one that throws stops the rest. */
  public static <T> void run(
      List<T> jobs, int threads, Consumer<T> work, Duration every, Runnable progress) {
    ExecutorService crew =
        Executors.newFixedThreadPool(threads, task -> Threads.daemon("zklab-crew", task));
    Queue<Throwable> errors = new ConcurrentLinkedQueue<>();
    for (T job : jobs) {
      crew.execute(
          () -> {
            try {
              if (errors.isEmpty()) {
                work.accept(job);
              }
            } catch (RuntimeException | Error e) {
              errors.add(e);
            }
          });
    }
    crew.shutdown();
    try {
      while (!crew.awaitTermination(every.toMillis(), MILLISECONDS)) {
        progress.run();
      }
    } catch (InterruptedException e) {
      crew.shutdownNow();
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    if (!errors.isEmpty()) {
      throw errors.element() instanceof RuntimeException error
          ? error
          : new IllegalStateException(errors.element());
    }
  }
}
