package zklab.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.apache.zookeeper.KeeperException.SessionExpiredException;
import org.apache.zookeeper.ZooKeeper;
import zklab.kit.Link;
import zklab.kit.Trial;
import zklab.recipes.Election;

/** Trials that tests and the benchmark share. They use the kit as any other project would. */
public final class Trials {
  private Trials() {}

  /** Each candidate runs once. At rest, each one's belief must match the server. */
  public static Trial election(BiFunction<ZooKeeper, String, Election> elections, String... names) {
    return stage -> {
      Map<String, AtomicReference<Election>> candidates = new LinkedHashMap<>();
      for (String name : names) {
        AtomicReference<Election> election = new AtomicReference<>();
        ZooKeeper zk =
            stage
                .link(name)
                .connect(
                    event -> Optional.ofNullable(election.get()).ifPresent(e -> e.process(event)));
        election.set(elections.apply(zk, name));
        candidates.put(name, election);
        try {
          election.get().runForMaster();
        } catch (SessionExpiredException e) {
          stage.note(name, "is out of the running");
        }
      }
      stage.settle();
      stage.eventually(
          () ->
              assertThat(
                      candidates.keySet().stream()
                          .filter(name -> candidates.get(name).get().isMaster())
                          .toList())
                  .as("those who claim to lead")
                  .isEqualTo(stage.ownerOf(Election.MASTER).map(Link::name).stream().toList()));
    };
  }
}
