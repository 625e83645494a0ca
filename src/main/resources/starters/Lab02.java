import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Election;

/** Lab 02, sync-election. The lesson is lab-notes/02-sync-election.md. */
public class Lab02 implements Election {
  private final ZooKeeper zk;
  private final String serverId;

  /** The handle is connected. Other candidates may have the same id. */
  public Lab02(ZooKeeper zk, String serverId) {
    this.zk = zk;
    this.serverId = serverId;
  }

  @Override
  public void runForMaster() throws KeeperException, InterruptedException {
    // TODO: Create the ephemeral node MASTER, holding serverId in UTF-8. On NODEEXISTS, read the
    // node to see whether this session owns it; if it is gone by then, run again. This method may
    // be called many times. It may let CONNECTIONLOSS and SESSIONEXPIRED through.
  }

  @Override
  public boolean isMaster() {
    // TODO: True while this session owns the node and is connected: false as soon as process() has
    // heard otherwise. Do not call the server here.
    return false;
  }

  /** Hears the session's events: Disconnected, SyncConnected, Expired and Closed. */
  @Override
  public void process(WatchedEvent event) {}
}
