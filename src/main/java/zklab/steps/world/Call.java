package zklab.steps.world;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import zklab.kit.util.Text;
import zklab.kit.util.Threads;

/** One call into a client's code, on a thread of its own, where it can block or be interrupted. */
public final class Call {
  /** A right call waits for the server nearly all of the time. */
  private static final Duration CPU_OF_A_SPIN = Duration.ofSeconds(1);

  /** Work that reports its own answer, perhaps after it has returned. */
  public interface Action {
    void run(Consumer<Answer> reply) throws Exception;
  }

  private final String what;
  private final Thread thread;
  private final CompletableFuture<Answer> answer = new CompletableFuture<>();
  private volatile @Nullable Throwable bug;
  private volatile boolean flagAfterwards;
  private volatile boolean examined;

  Call(String threadName, String what, Consumer<String> note, Action action) {
    this.what = what;
    this.thread = Threads.daemon(threadName, () -> perform(action, note));
    thread.start();
  }

  private void perform(Action action, Consumer<String> note) {
    try {
      action.run(answer::complete);
    } catch (Throwable e) {
      boolean partOfTheApi =
          e instanceof KeeperException
              || e instanceof InterruptedException
              || e instanceof IllegalArgumentException;
      bug = partOfTheApi ? null : e;
      note.accept(what + " threw " + Answer.of(e).result());
      answer.complete(Answer.of(e));
    }
    flagAfterwards = Thread.interrupted();
  }

  public boolean isWaiting() {
    return thread.getState() == Thread.State.WAITING
        || thread.getState() == Thread.State.TIMED_WAITING;
  }

  public Thread thread() {
    return thread;
  }

  /** Waits a moment for the return, so that a poll of this adds no delay. */
  public boolean hasReturned() {
    try {
      thread.join(20);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }

  public boolean isAnswered() {
    return answer.isDone();
  }

  public Answer answer() {
    requireNoBug();
    return answer.join();
  }

  public boolean flagAfterwards() {
    return flagAfterwards;
  }

  /** Says that the scenario has looked at the answer, or takes any. */
  public Call examined() {
    examined = true;
    return this;
  }

  /** An error that no step asks about must not pass unseen. */
  void requireNoSurprise(String client) {
    requireNoBug();
    if (!examined && answer.isDone() && !answer().isOk()) {
      String message = answer().details().getOrDefault("message", "");
      throw Verdict.of(
          "Expected",
          client + "'s " + what + " to succeed",
          "Found",
          answer().result() + " " + message);
    }
  }

  void requireNoBug() {
    Throwable thrown = bug;
    if (thrown instanceof AssertionError verdict) {
      throw verdict;
    }
    if (thrown != null) {
      LoggerFactory.getLogger(Call.class).warn("{} threw", what, thrown);
      throw Verdict.of(
          what + " threw", Text.describe(thrown) + "\n" + where(thrown.getStackTrace()));
    }
  }

  public Duration cpuTime() {
    @SuppressWarnings("deprecation") // threadId() needs Java 19
    long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    return Duration.ofNanos(nanos);
  }

  boolean spins() {
    return cpuTime().compareTo(CPU_OF_A_SPIN) > 0;
  }

  Verdict stuck(String client) {
    boolean busy = thread.getState() == Thread.State.RUNNABLE || spins();
    return Verdict.of(
        "Awaited",
        client + "'s " + what + " to return",
        "Instead",
        (busy ? "it spins" : "it is blocked") + "\n" + where(thread.getStackTrace()));
  }

  private static String where(StackTraceElement[] stack) {
    return Threads.ownFrames(stack, 4).replaceAll("(?m)^at zklab\\.steps.*\n?", "");
  }
}
