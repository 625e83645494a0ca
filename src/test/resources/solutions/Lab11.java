import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Fence;

/** A term is a sequential node, which the next term deletes. */
public class Lab11 implements Fence {
  public int raise(ZooKeeper zk) throws KeeperException, InterruptedException {
    try {
      String mine = zk.create("/term-", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_SEQUENTIAL);
      for (String name : zk.getChildren("/", false)) {
        if (name.startsWith("term-") && ("/" + name).compareTo(mine) < 0) {
          zk.delete("/" + name, -1);
        }
      }
      return Integer.parseInt(mine.substring("/term-".length()));
    } catch (ConnectionLossException e) {
      return raise(zk);
    }
  }

  public void write(ZooKeeper zk, int epoch, List<Op> ops) throws KeeperException, InterruptedException {
    Op stillMine = Op.check(String.format(Locale.ROOT, "/term-%010d", epoch), -1);
    zk.multi(Stream.concat(Stream.of(stillMine), ops.stream()).toList());
  }
}
