import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Election;

/** One loop, driven by the session's watcher and by getData. */
public class Lab08 implements Election {
  private final ZooKeeper zk;
  private final byte[] id;
  private final Runnable elected;
  private final AtomicBoolean won = new AtomicBoolean();
  private volatile boolean away;

  public Lab08(ZooKeeper zk, String id, Runnable elected) {
    this.zk = zk;
    this.id = id.getBytes(UTF_8);
    this.elected = elected;
  }

  public void runForMaster() {
    zk.getData(MASTER, true, this::read, null);
  }

  private void read(int rc, String path, Object ctx, byte[] data, Stat stat) {
    if (Code.get(rc) == Code.NONODE) {
      zk.create(MASTER, id, OPEN_ACL_UNSAFE, EPHEMERAL, (r, p, c, n) -> runForMaster(), null);
    } else if (stat != null && stat.getEphemeralOwner() == zk.getSessionId() && !won.getAndSet(true)) {
      elected.run();
    }
  }

  public boolean isMaster() {
    return won.get() && !away;
  }

  public void process(WatchedEvent event) {
    away = event.getState() != KeeperState.SyncConnected;
    if (!away) {
      runForMaster();
    }
  }
}
