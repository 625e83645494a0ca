import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Connected;
import zklab.recipes.Election;

/** Lab 05, connection-loss. The lesson is lab-notes/05-connection-loss.md. */
public class Lab05 implements Election {
  private final ZooKeeper zk;
  private final byte[] serverId;
  private final Connected connected = new Connected();
  private volatile boolean owner;

  /** Other candidates may have the same id. */
  public Lab05(ZooKeeper zk, String serverId) {
    this.zk = zk;
    this.serverId = serverId.getBytes(UTF_8);
  }

  // TODO: Any request or reply may be lost, also during the recovery from a loss. Go on until you
  // have read whose the node is, or have made it. If it is gone when you look, run again. Only the
  // end of the session is a reason to give up. You may use callbacks if you prefer them.
  @Override
  public void runForMaster() throws KeeperException, InterruptedException {
    try {
      zk.create(MASTER, serverId, OPEN_ACL_UNSAFE, EPHEMERAL);
      owner = true;
    } catch (KeeperException.NodeExistsException e) {
      owner = false;
    } catch (KeeperException.ConnectionLossException e) {
      runForMaster();
    }
  }

  @Override
  public boolean isMaster() {
    return owner && connected.get();
  }

  @Override
  public void process(WatchedEvent event) {
    connected.process(event);
  }
}
