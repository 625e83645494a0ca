import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Fence;

/** Lab 11, fencing. The lesson is lab-notes/11-fencing.md. Keep no state in this class. */
public class Lab11 implements Fence {
  @Override
  public int raise(ZooKeeper zk) throws KeeperException, InterruptedException {
    // TODO: This session has just won the election. Return an epoch that is higher than every
    // earlier one. You may make any node that you need. Go on through CONNECTIONLOSS.
    return 0;
  }

  @Override
  public void write(ZooKeeper zk, int epoch, List<Op> ops)
      throws KeeperException, InterruptedException {
    // TODO: Apply the operations only if no later epoch has been raised; else throw a
    // KeeperException. The session may be a new one. You may let CONNECTIONLOSS through.
    zk.multi(ops);
  }
}
