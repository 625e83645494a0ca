import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.KeeperException.NodeExistsException;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Bootstrap;

/** One parent after another, with synchronous calls on a thread of its own. */
public class Lab06 implements Bootstrap {
  private final ZooKeeper zk;

  public Lab06(ZooKeeper zk) {
    this.zk = zk;
  }

  public CompletableFuture<Void> bootstrap() {
    return CompletableFuture.runAsync(() -> PARENTS.forEach(this::ensure));
  }

  private void ensure(String path) {
    try {
      if (zk.exists(path, false) == null) {
        zk.create(path, null, OPEN_ACL_UNSAFE, PERSISTENT);
      }
    } catch (NodeExistsException | ConnectionLossException e) {
      ensure(path);
    } catch (KeeperException | InterruptedException e) {
      throw new CompletionException(e);
    }
  }
}
