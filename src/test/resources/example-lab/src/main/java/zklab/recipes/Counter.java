package zklab.recipes;

import org.apache.zookeeper.KeeperException;

public interface Counter {
  void addOne(String path) throws KeeperException, InterruptedException;
}
