import static org.apache.zookeeper.CreateMode.EPHEMERAL_SEQUENTIAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import zklab.recipes.Blocking;
import zklab.recipes.Member;

/** Needs no GUID: it looks first, and goes by the owning session alone. */
public class Lab07 implements Member {
  private final ZooKeeper zk;

  public Lab07(ZooKeeper zk, String guid) {
    this.zk = zk;
  }

  public String join(String group) throws KeeperException, InterruptedException {
    try {
      Blocking.sync(zk, group);
      for (String name : zk.getChildren(group, false)) {
        Stat stat = zk.exists(group + "/" + name, false);
        if (stat != null && stat.getEphemeralOwner() == zk.getSessionId()) {
          return group + "/" + name;
        }
      }
      return zk.create(group + "/n", null, OPEN_ACL_UNSAFE, EPHEMERAL_SEQUENTIAL);
    } catch (ConnectionLossException e) {
      return join(group);
    }
  }
}
