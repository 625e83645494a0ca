import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Connected;
import zklab.recipes.Election;

/** Lab 04, async-election. The lesson is lab-notes/04-async-election.md. */
public class Lab04 implements Election {
  private final ZooKeeper zk;
  private final byte[] serverId;
  private final Connected connected = new Connected();
  private volatile boolean owner;

  /** Other candidates may have the same id. */
  public Lab04(ZooKeeper zk, String serverId) {
    this.zk = zk;
    this.serverId = serverId.getBytes(UTF_8);
  }

  @Override
  public void runForMaster() {
    // TODO: Lab 02 again, but return before the server answers. Create the ephemeral node MASTER,
    // holding serverId, and set owner in a callback. NODEEXISTS may be this session's own node,
    // from an earlier call. No callback may block.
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
