package zklab.recipes;

import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;

/**
 * Keeps out the writes of a master that has been replaced. It has a constructor with no arguments,
 * and keeps no state.
 */
public interface Fence {
  /**
   * Starts a term. Call it on the session that has just won the election. Returns an epoch that is
   * higher than all before it, and goes on through CONNECTIONLOSS.
   */
  int raise(ZooKeeper zk) throws KeeperException, InterruptedException;

  /** Applies the operations, on any session, unless a later term has started: then it throws. */
  void write(ZooKeeper zk, int epoch, List<Op> ops) throws KeeperException, InterruptedException;
}
