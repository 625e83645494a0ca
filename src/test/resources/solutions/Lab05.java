import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.KeeperException.NoNodeException;
import org.apache.zookeeper.KeeperException.NodeExistsException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Blocking;
import zklab.recipes.Connected;
import zklab.recipes.Election;

/** Returns at once, works on a thread of its own, and backs off and looks after each loss. */
public class Lab05 implements Election {
  private final ZooKeeper zk;
  private final byte[] id;
  private final Connected connected = new Connected();
  private volatile boolean won;

  public Lab05(ZooKeeper zk, String id) {
    this.zk = zk;
    this.id = id.getBytes(UTF_8);
  }

  public void runForMaster() {
    CompletableFuture.runAsync(() -> step(false));
  }

  private void step(boolean look) {
    try {
      if (look) {
        Blocking.sync(zk, MASTER);
        Stat stat = new Stat();
        zk.getData(MASTER, false, stat);
        won = stat.getEphemeralOwner() == zk.getSessionId();
      } else {
        zk.create(MASTER, id, OPEN_ACL_UNSAFE, EPHEMERAL);
        won = true;
      }
    } catch (NodeExistsException | NoNodeException e) {
      step(!look);
    } catch (ConnectionLossException e) {
      CompletableFuture.delayedExecutor(300, MILLISECONDS).execute(() -> step(true));
    } catch (KeeperException | InterruptedException e) {
      won = false;
    }
  }

  public boolean isMaster() {
    return won && connected.get();
  }

  public void process(WatchedEvent event) {
    connected.process(event);
  }
}
