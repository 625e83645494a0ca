import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Election;

/** Sends the create and the look together, and reads only the look's answer. */
public class Lab04 implements Election {
  private final ZooKeeper zk;
  private final byte[] id;
  private volatile boolean won;
  private volatile boolean away;

  public Lab04(ZooKeeper zk, String id) {
    this.zk = zk;
    this.id = id.getBytes(UTF_8);
  }

  public void runForMaster() {
    zk.create(MASTER, id, OPEN_ACL_UNSAFE, EPHEMERAL, (rc, path, ctx, name) -> {}, null);
    zk.exists(MASTER, false, (rc, path, ctx, stat) -> {
      if (Code.get(rc) == Code.OK) {
        won = stat.getEphemeralOwner() == zk.getSessionId();
      } else if (Code.get(rc) == Code.NONODE) {
        runForMaster();
      }
    }, null);
  }

  public boolean isMaster() {
    return won && !away;
  }

  public void process(WatchedEvent event) {
    away = event.getState() != KeeperState.SyncConnected;
  }
}
