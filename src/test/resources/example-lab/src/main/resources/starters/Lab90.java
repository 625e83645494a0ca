import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Counter;

public class Lab90 implements Counter {
  private final ZooKeeper zk;

  public Lab90(ZooKeeper zk) {
    this.zk = zk;
  }

  // TODO: Count once, even if a reply is lost.
  @Override
  public void addOne(String path) throws KeeperException, InterruptedException {
    try {
      int next = Integer.parseInt(new String(zk.getData(path, false, null), UTF_8)) + 1;
      zk.setData(path, String.valueOf(next).getBytes(UTF_8), -1);
    } catch (KeeperException.ConnectionLossException e) {
      addOne(path);
    }
  }
}
