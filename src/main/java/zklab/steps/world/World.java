package zklab.steps.world;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;
import zklab.kit.Check;
import zklab.kit.Failure;
import zklab.kit.Server;
import zklab.kit.Sweep;
import zklab.kit.SweepReport;
import zklab.kit.server.Embedded;
import zklab.kit.timeline.Diagram;
import zklab.kit.timeline.Entry;
import zklab.kit.timeline.Timeline;
import zklab.kit.util.Await;

/** The state of one scenario. Cucumber makes one, and hands it to each class of steps. */
public final class World {
  private static final long SAMPLE_SEED = 2181;

  /** Enough to keep two cores busy. More would only starve the scenarios beside the sweep. */
  private static final int TRIALS_AT_ONCE = 110;

  /** What a scenario has to show for itself. */
  public record Story(String timeline, String diagram) implements Serializable {
    public static Story of(List<Entry> entries) {
      return new Story(Timeline.print(entries), Diagram.svg(entries));
    }
  }

  private static long lastProgress = System.nanoTime();

  public final Choices choices = new Choices();

  private @Nullable Server ownServer;
  private @Nullable Cast cast;
  private Promises.@Nullable Workload workload;
  private @Nullable Story story;
  private final List<String> remarks = new ArrayList<>();

  /** The scenario's cast. Its stage opens on first use, since a sweep needs none. */
  public Cast cast() {
    if (cast == null) {
      cast = new Cast(server().stage(), choices);
    }
    return cast;
  }

  public Truth truth() {
    return cast().truth;
  }

  public void eventually(Check assertion) {
    cast().eventually(assertion);
  }

  private Server server() {
    if (ownServer == null && Settings.get(Settings.FRESH_SERVERS).isPresent()) {
      ownServer = Server.on(Embedded.single());
    }
    return ownServer == null ? SharedServer.get() : ownServer;
  }

  /** Runs this scenario on servers of its own, or skips it if the run is on the user's. */
  public Embedded startOwn(String why, Supplier<Embedded> servers) {
    skipOnUsersServer(why);
    if (cast != null || ownServer != null) {
      throw new Verdict("A scenario names its servers once, before its clients and nodes.");
    }
    Embedded started = servers.get();
    ownServer = Server.on(started);
    return started;
  }

  public void skipOnUsersServer(String why) {
    if (Settings.get(Server.CONNECT).isPresent()) {
      throw new TestAbortedException("it " + why + ", which it cannot do to yours");
    }
  }

  /** Sets what the trials of the next sweep do. */
  public void toSweep(Promises.Workload workload) {
    this.workload = workload;
  }

  public SweepReport sweep(Promises promises) {
    Promises.Workload work = workload;
    if (work == null) {
      throw new Verdict("Say first what the sweep runs: When a sweep runs ...");
    }

    Sweep sweep =
        Sweep.of(
                stage -> {
                  try (Cast trial = new Cast(stage, choices)) {
                    work.run(trial, promises);
                  }
                })
            .on(server())
            .depth(Integer.getInteger(Settings.DEPTH, 1))
            .sample(Integer.getInteger(Settings.SAMPLE, Integer.MAX_VALUE), SAMPLE_SEED)
            .limit(Integer.MAX_VALUE)
            .atOnce(TRIALS_AT_ONCE)
            .deadline(Duration.ofSeconds(choices.isGrading() ? 30 : 120));
    sweep.progress(World::showProgress);
    Settings.get(Settings.REPLAY).ifPresent(sweep::only);
    SweepReport report = sweep.run();
    List<Failure> failures = report.failures();
    tell(Story.of(failures.isEmpty() ? report.plainRun() : failures.get(0).timeline()));
    if (report.isClean()) {
      promises.requireAllOffered();
    }
    return report;
  }

  /** Many sweeps run at once, so only one in a while may speak. */
  private static synchronized void showProgress(String line) {
    if (Await.since(lastProgress).toSeconds() >= 30) {
      lastProgress = System.nanoTime();
      System.err.println(line);
    }
  }

  /** Shows this in place of the scenario's own timeline. */
  public void tell(Story other) {
    story = other;
  }

  /** Adds a line to the scenario's narration. */
  public void remark(String text) {
    remarks.add(text);
  }

  public List<String> remarks() {
    return remarks;
  }

  /** What must hold at the end of every scenario. */
  public void requireHonestEnd() {
    if (cast != null) {
      cast.requireNoSurprise();
      cast.eventually(cast.stage::assertFaultsFired);
    }
    choices.requireExerciseUsed();
  }

  public Story story() {
    if (story != null) {
      return story;
    }
    return Story.of(cast == null ? List.of() : cast.stage.timeline().digest());
  }

  public void close() {
    try {
      if (cast != null) {
        cast.close();
      }
    } finally {
      if (ownServer != null) {
        ownServer.close(); // and the stage with it
      } else if (cast != null) {
        cast.stage.close();
      }
    }
  }
}
