package zklab.steps.world;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import zklab.kit.Check;

/** The named invariants that a feature asks of a sweep. A workload offers more than one may ask. */
public final class Promises {
  /** What each trial of a sweep does, and the promises that it can check on the way. */
  public interface Workload {
    void run(Cast cast, Promises promises) throws Exception;
  }

  private final List<String> asked;
  private final Set<String> offered = ConcurrentHashMap.newKeySet();

  Promises(List<String> asked) {
    this.asked = asked;
  }

  /** If the feature asks for this promise, it must come to hold. */
  public void keep(Cast cast, String name, Check check) {
    offered.add(name);
    try {
      if (asked.contains(name)) {
        cast.eventually(check);
      }
    } catch (AssertionError e) {
      throw new Verdict(broken(name) + "\n" + e.getMessage());
    }
  }

  public static String broken(String name) {
    return "Broken promise: " + name;
  }

  /** A promise with a slip in its name would otherwise be kept by anything. */
  void requireAllOffered() {
    for (String name : asked) {
      Verdict.require(
          offered.contains(name),
          "one of " + new TreeSet<>(offered),
          "the promise \"" + name + "\"");
    }
  }
}
