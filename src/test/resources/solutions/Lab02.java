import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.NodeExistsException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Election;

/** Looks first, creates only if there is no node, and lets CONNECTIONLOSS through. */
public class Lab02 implements Election {
  private final ZooKeeper zk;
  private final String id;
  private volatile long owner;
  private volatile boolean away;

  public Lab02(ZooKeeper zk, String id) {
    this.zk = zk;
    this.id = id;
  }

  public void runForMaster() throws KeeperException, InterruptedException {
    Stat stat;
    while ((stat = zk.exists(MASTER, false)) == null) {
      try {
        zk.multi(List.of(Op.create(MASTER, id.getBytes(UTF_8), OPEN_ACL_UNSAFE, EPHEMERAL)));
      } catch (NodeExistsException e) {
        // The next look says whose it is.
      }
    }
    owner = stat.getEphemeralOwner();
  }

  public boolean isMaster() {
    return !away && owner == zk.getSessionId();
  }

  public void process(WatchedEvent event) {
    away = event.getState() != KeeperState.SyncConnected;
  }
}
