package zklab.recipes;

import org.apache.zookeeper.KeeperException;

/** A service's entry at a fixed path. An implementation has the constructor {@code (zk)}. */
public interface Registration {
  /** Returns once this session owns an ephemeral node at the path. */
  void register(String path) throws KeeperException, InterruptedException;
}
