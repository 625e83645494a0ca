package zklab.examples;

import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.KeeperException.NodeExistsException;
import org.apache.zookeeper.KeeperException.SessionExpiredException;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import zklab.kit.Link;
import zklab.kit.Stage;
import zklab.kit.StageExtension;
import zklab.kit.Sweep;
import zklab.kit.SweepReport;
import zklab.kit.Trial;

/** The examples of lab-notes/kit.md. They need nothing but the one dependency. */
@ExtendWith(StageExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class FirstTest {
  /** The code under test. It is wrong: it takes NODEEXISTS for someone else's node. */
  static boolean tryLock(ZooKeeper zk) throws KeeperException, InterruptedException {
    try {
      zk.create("/lock", new byte[0], OPEN_ACL_UNSAFE, EPHEMERAL);
      return true;
    } catch (ConnectionLossException e) {
      return tryLock(zk);
    } catch (NodeExistsException | SessionExpiredException e) {
      return false;
    }
  }

  @Test
  void aLostReplyLeavesALockThatNobodyKnowsOf(Stage stage) throws Exception {
    Link link = stage.link("A");
    link.loseReply("create", "/lock");
    try (ZooKeeper zk = new ZooKeeper(link.connectString(), 60_000, stage.watcher("A"))) {
      assertFalse(tryLock(zk));
      assertNotNull(stage.observer().exists("/lock", false));
    }
  }

  @Test
  void aSweepFindsThatFaultByItself() {
    Trial trial =
        stage -> {
          try (ZooKeeper zk = stage.link("A").connect()) {
            boolean locked = tryLock(zk);
            stage.settle();
            if (stage.observer().exists("/lock", false) != null) {
              assertTrue(locked, "A owns the lock, and does not know");
            }
          }
        };
    SweepReport report = Sweep.of(trial).run(); // for right code: report.assertClean()
    assertEquals("A:lose-reply:1", report.failures().get(0).shortForm());
  }
}
