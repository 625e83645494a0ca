package zklab.kit;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import zklab.kit.TrialRun.Terms;
import zklab.kit.fault.Shot;
import zklab.kit.fault.Traps.Point;
import zklab.kit.timeline.Entry;
import zklab.kit.util.Crew;

/** Carries out one sweep: finds the schedules, runs them side by side, and replays the failures. */
final class Sweeper {
  private static final int MOST_LEAKS = 32;
  private static final int MOST_POINTS = 1_000_000;
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);

  /** The same order on every run, whichever client's thread was quicker. */
  private static final Comparator<Shot> EARLIEST =
      comparing((Shot shot) -> shot.aim().isSettle())
          .thenComparing(shot -> shot.aim().occurrence())
          .thenComparing(Shot::client)
          .thenComparing(Shot::fault);

  private static final Comparator<List<Shot>> SHORTEST =
      Comparator.<List<Shot>>comparingInt(List::size)
          .thenComparing(schedule -> schedule.get(0), EARLIEST)
          .thenComparing(schedule -> schedule.get(schedule.size() - 1), EARLIEST);

  /** A schedule that passed, and the points that the trial reached after its faults. */
  private record Stem(List<Shot> schedule, List<Point> points) {}

  private final Sweep sweep;
  private final Server server;
  private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
  private final Queue<List<Shot>> unreached = new ConcurrentLinkedQueue<>();
  private final AtomicInteger ran = new AtomicInteger();
  private final AtomicInteger leaks = new AtomicInteger();
  private volatile String cutShort = "";
  private int clients = 4;
  private List<Entry> plainRun = List.of();

  Sweeper(Sweep sweep, Server server) {
    this.sweep = sweep;
    this.server = server;
  }

  SweepReport sweep() {
    if (sweep.only != null) {
      runAll(List.of(sweep.only), false);
      return report("a replay");
    }
    TrialRun plain = run(List.of(), true);
    if (plain.failure() != null) {
      return new SweepReport(
          0, List.of(plain.failure()), List.of(), "no fault", cutShort, plain.timeline());
    }
    plainRun = plain.timeline();
    clients = Math.max(1, plain.clients());
    List<Stem> stems = List.of(new Stem(List.of(), plain.points()));
    requireWithinLimit(count(stems));
    stems = runAll(grow(stems).toList(), sweep.depth == 2);
    if (sweep.depth == 1) {
      return report("depth 1");
    }
    long pairs = count(stems);
    requireWithinLimit(ran.get() + Math.min(pairs, sweep.sampleSize));
    if (pairs <= sweep.sampleSize) {
      runAll(grow(stems).toList(), false);
      return report("depth 2");
    }
    runAll(sample(stems), false);
    return report(
        "depth 1, and a sample of %d of the %d at depth 2, seed %d"
            .formatted(sweep.sampleSize, pairs, sweep.seed));
  }

  private long count(List<Stem> stems) {
    return stems.stream().flatMap(stem -> stem.points().stream()).flatMap(this::shotsAt).count();
  }

  private Stream<List<Shot>> grow(List<Stem> stems) {
    return stems.stream()
        .sorted(comparing(stem -> Shot.shortForm(stem.schedule())))
        .flatMap(
            stem ->
                stem.points().stream()
                    .flatMap(this::shotsAt)
                    .sorted(EARLIEST)
                    .map(
                        shot -> Stream.concat(stem.schedule().stream(), Stream.of(shot)).toList()));
  }

  private Stream<Shot> shotsAt(Point point) {
    return sweep.faults.stream()
        .filter(fault -> fault.suits(point.aim()))
        .map(fault -> new Shot(point.client(), fault, point.aim()));
  }

  /** Reservoir sampling, so that the schedules left out are never held in memory. */
  private List<List<Shot>> sample(List<Stem> stems) {
    Random random = new Random(sweep.seed);
    List<List<Shot>> chosen = new ArrayList<>();
    long[] seen = {0};
    grow(stems)
        .forEachOrdered(
            schedule -> {
              long slot = random.nextLong(++seen[0]);
              if (chosen.size() < sweep.sampleSize) {
                chosen.add(schedule);
              } else if (slot < chosen.size()) {
                chosen.set((int) slot, schedule);
              }
            });
    return chosen;
  }

  private void requireWithinLimit(long schedules) {
    if (schedules > sweep.limit) {
      throw new IllegalStateException(
          "This sweep has %d schedules, and the limit is %d. Raise it with limit(), narrow it with faults(), or take a sample().%s"
              .formatted(
                  schedules, sweep.limit, failures.isEmpty() ? "" : "\n" + report("depth 1")));
    }
  }

  /** A schedule that fails is not extended: its longer forms would only say the same. */
  private List<Stem> runAll(List<List<Shot>> schedules, boolean keepStems) {
    List<Stem> stems = Collections.synchronizedList(new ArrayList<>());
    Queue<Failure> suspects = new ConcurrentLinkedQueue<>();
    int total = ran.get() + schedules.size();
    sideBySide(
        schedules,
        schedule -> {
          TrialRun run = run(schedule, keepStems);
          ran.incrementAndGet();
          if (!run.reached()) {
            unreached.add(schedule);
          }
          if (run.failure() != null) {
            suspects.add(run.failure());
          } else if (run.reached() && keepStems) {
            stems.add(new Stem(schedule, run.points()));
          }
        },
        () -> "%d of %d schedules, %d failing".formatted(ran.get(), total, suspects.size()));
    sideBySide(
        List.copyOf(suspects),
        suspect -> {
          boolean recurs = run(suspect.schedule(), false).failure() != null;
          failures.add(recurs ? suspect : suspect.notRecurring());
          suspects.remove(suspect);
        },
        () -> "replaying " + suspects.size() + " failures");
    failures.addAll(suspects); // not replayed, because the sweep was cut short
    return stems;
  }

  private <T> void sideBySide(List<T> jobs, Consumer<T> work, Supplier<String> progress) {
    Crew.run(
        jobs,
        Math.min(sweep.atOnce, server.budget.stagesOf(clients)),
        job -> {
          if (cutShort.isEmpty()) {
            work.accept(job);
          }
        },
        PROGRESS_EVERY,
        () -> sweep.progress.accept("sweep: " + progress.get()));
  }

  private TrialRun run(List<Shot> schedule, boolean withPoints) {
    Terms terms =
        new Terms(server, sweep.trial, sweep.deadline, clients, withPoints ? MOST_POINTS : 0);
    TrialRun run = TrialRun.of(terms, schedule);
    if (run.spins()) {
      cutShort = "a trial's thread goes on, and cannot be stopped";
    } else if (run.leaks() && leaks.incrementAndGet() >= MOST_LEAKS) {
      cutShort = MOST_LEAKS + " trials left clients open that cannot be stopped";
    }
    return run;
  }

  private SweepReport report(String scope) {
    return new SweepReport(
        ran.get(),
        failures.stream()
            .sorted(
                comparing((Failure failure) -> !failure.recurred())
                    .thenComparing(Failure::schedule, SHORTEST))
            .toList(),
        unreached.stream().sorted(SHORTEST).map(Shot::shortForm).toList(),
        scope,
        cutShort,
        plainRun);
  }
}
