package zklab.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.SessionExpiredException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.kit.Server;
import zklab.kit.Sweep;
import zklab.kit.SweepReport;
import zklab.kit.Trial;
import zklab.kit.server.Embedded;
import zklab.recipes.Election;
import zklab.recipes.SyncElection;

/**
 * An election on plain handles, swept from a cold JVM with default flags, as a user's test would.
 */
public final class SweepBench {
  private static final String BASELINE = "baseline";

  private SweepBench() {}

  static void compare(Path scratch) throws Exception {
    double baseline = 0;
    for (String size : List.of(BASELINE, "2", "4", "13")) {
      String[] figures =
          Benchmark.inJvm(scratch, List.of(), SweepBench.class, size)
              .strip()
              .replaceAll("(?s).*\n", "")
              .split(" ", -1);
      double rate = Integer.parseInt(figures[0]) / Double.parseDouble(figures[1]);
      baseline = size.equals(BASELINE) ? rate : baseline;
      System.out.printf(
          "%-14s %6s schedules %6.1f s %7.2f a second %5.0f x baseline %5s MiB%n",
          size.equals(BASELINE) ? size : size + " candidates",
          figures[0],
          Double.parseDouble(figures[1]),
          rate,
          rate / baseline,
          figures[2]);
    }
  }

  public static void main(String[] args) throws Exception {
    AtomicInteger schedules = new AtomicInteger();
    double seconds =
        Benchmark.seconds(
            () -> {
              if (args[0].equals(BASELINE)) {
                schedules.set(oneAfterAnother());
              } else {
                SweepReport report =
                    Sweep.of(election(Integer.parseInt(args[0]), hosts -> hosts)).depth(2).run();
                report.assertClean();
                schedules.set(report.schedules());
              }
            });
    System.out.println(
        schedules + " " + seconds + " " + Benchmark.peakMib(ProcessHandle.current()));
  }

  /** The usual way: a fresh server with fsync for each schedule, and its address named once. */
  private static int oneAfterAnother() {
    int ran = 0;
    for (String fault : List.of("lose-request", "lose-reply", "expire", "linger")) {
      for (String point : List.of("C1:%s:1", "C2:%s:1", "C2:%s:2")) {
        try (Server server =
            Server.on(Embedded.single(Map.of("tickTime", "3000", "forceSync", "yes")))) {
          Sweep.of(election(2, hosts -> hosts.replaceFirst("^[^,]*,", "")))
              .on(server)
              .only(point.formatted(fault))
              .run()
              .assertClean();
          ran++;
        }
      }
    }
    return ran;
  }

  private static Trial election(int candidates, UnaryOperator<String> hosts) {
    return stage -> {
      Map<ZooKeeper, Boolean> won = new LinkedHashMap<>();
      try {
        for (int i = 1; i <= candidates; i++) {
          ZooKeeper zk =
              new ZooKeeper(
                  hosts.apply(stage.link("C" + i).connectString()), 60_000, stage.watcher("C" + i));
          won.put(zk, wins(zk));
        }
        stage.settle();
        Stat master = stage.observer().exists(Election.MASTER, false);
        won.forEach(
            (zk, believes) -> {
              if ((believes && zk.getState().isAlive())
                  != (master != null && master.getEphemeralOwner() == zk.getSessionId())) {
                throw new AssertionError("belief does not match the server");
              }
            });
      } finally {
        for (ZooKeeper zk : won.keySet()) {
          zk.close();
        }
      }
    };
  }

  private static boolean wins(ZooKeeper zk) throws KeeperException, InterruptedException {
    try {
      Election election = new SyncElection(zk, "id");
      election.runForMaster();
      return election.isMaster();
    } catch (SessionExpiredException e) {
      return false;
    }
  }
}
