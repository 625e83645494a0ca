package zklab.steps.world;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import zklab.kit.util.Threads;

/**
 * Whether the code under test has threads of its own. If it has none, it has no timer either, and a
 * verdict on it need not wait. Any thread that is not known counts as its own, which is the safe
 * side.
 */
final class ForeignThreads {
  private static final Pattern OURS =
      Pattern.compile("(zklab-|cucumber-runner-|junit-).*|.*-(Send|Event)Thread.*");

  /** The JDK's shared threads may have been there first, and still work for anyone. */
  private static final Pattern SHARED = Pattern.compile("ForkJoinPool.*|.*Delay.*|Virtual.*");

  private final Set<Thread> before =
      new HashSet<>(Threads.named(SHARED.asMatchPredicate().negate()));

  boolean exist() {
    return !before.containsAll(Threads.named(OURS.asMatchPredicate().negate()));
  }
}
