package zklab.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import zklab.support.Program;
import zklab.support.Program.Result;

/** The labs on someone else's ensemble. */
class ConnectCheck {
  @Test
  void theLabsPassAndLeaveTheTreeAsItWas(@TempDir Path folder) throws Exception {
    try (DebianEnsemble ensemble = DebianEnsemble.start(folder);
        ZooKeeper zk = ensemble.connect()) {
      Stat before = new Stat();
      zk.create("/master", "theirs".getBytes(UTF_8), OPEN_ACL_UNSAFE, PERSISTENT, before);

      Result all = Program.lab(folder, "run", "--connect", ensemble.hosts()).finish();
      assertThat(all.lastLine()).as(all.output()).matches("\\d+ passed, 0 failed, \\d+ skipped");
      assertThat(all.output())
          .containsPattern("SKIPPED  09 ensemble: .*it stops and starts servers");
      System.out.println("On Debian's ensemble: " + all.lastLine());

      try (Program cutShort =
          Program.lab(folder, "run", "10", "12", "--connect", ensemble.hosts())) {
        cutShort.await("\\.{3}");
        cutShort.interrupt();
      }
      assertThat(zk.getChildren("/", false)).containsExactlyInAnyOrder("master", "zookeeper");
      assertThat(zk.exists("/master", false)).isEqualTo(before);
      assertThat(ensemble.logs()).doesNotContain("Too many connections");
    }
  }
}
