package zklab.recipes;

import org.apache.zookeeper.KeeperException;

/**
 * A member of a group. An implementation has the constructor {@code (ZooKeeper zk, String guid)}.
 * No other member has that GUID, but this one may have had it in an earlier session.
 */
public interface Member {
  /** Makes exactly one ephemeral sequential child of the group, and returns its path. */
  String join(String group) throws KeeperException, InterruptedException;
}
