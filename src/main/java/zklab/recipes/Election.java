package zklab.recipes;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;

/**
 * One candidate, for the life of one session. An implementation has the constructor {@code
 * (ZooKeeper zk, String serverId)}, and {@link #process} is handed the session's events.
 */
public interface Election extends Watcher {
  String MASTER = "/master";

  /** Tries to become the master. An asynchronous election returns before it knows. */
  void runForMaster() throws KeeperException, InterruptedException;

  /** Whether this session has won, and is connected just now. */
  boolean isMaster();
}
