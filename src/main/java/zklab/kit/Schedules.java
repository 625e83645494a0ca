package zklab.kit;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import zklab.kit.fault.Fault;
import zklab.kit.fault.Shot;
import zklab.kit.fault.Traps.Point;

/** The schedules that extend a shorter one, in an order that is the same on every run. */
record Schedules(List<Shot> stem, List<Point> points, Set<Fault> faults) {
  private static final Comparator<Shot> EARLIEST =
      comparing((Shot shot) -> shot.aim().isSettle())
          .thenComparing(shot -> shot.aim().occurrence())
          .thenComparing(Shot::client)
          .thenComparing(Shot::fault);

  static final Comparator<List<Shot>> SHORTEST =
      Comparator.<List<Shot>>comparingInt(List::size)
          .thenComparing(schedule -> schedule.get(0), EARLIEST)
          .thenComparing(schedule -> schedule.get(schedule.size() - 1), EARLIEST);

  long count() {
    return shots().count();
  }

  Stream<List<Shot>> stream() {
    return shots()
        .sorted(EARLIEST)
        .map(shot -> Stream.concat(stem.stream(), Stream.of(shot)).toList());
  }

  private Stream<Shot> shots() {
    return points.stream()
        .flatMap(
            point ->
                faults.stream()
                    .filter(fault -> fault.suits(point.aim()))
                    .map(fault -> new Shot(point.client(), fault, point.aim())));
  }

  /** Reservoir sampling, so that the schedules left out are never held in memory. */
  static List<List<Shot>> sample(Collection<Schedules> all, int size, long seed) {
    Random random = new Random(seed);
    List<List<Shot>> chosen = new ArrayList<>();
    AtomicLong seen = new AtomicLong();
    all.stream()
        .sorted(comparing(Schedules::stem, SHORTEST))
        .flatMap(Schedules::stream)
        .forEachOrdered(
            schedule -> {
              long slot = random.nextLong(seen.incrementAndGet());
              if (chosen.size() < size) {
                chosen.add(schedule);
              } else if (slot < size) {
                chosen.set((int) slot, schedule);
              }
            });
    return chosen;
  }
}
