import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Bootstrap;

/** Lab 06, bootstrap. The lesson is lab-notes/06-bootstrap.md. */
public class Lab06 implements Bootstrap {
  private final ZooKeeper zk;

  public Lab06(ZooKeeper zk) {
    this.zk = zk;
  }

  @Override
  public CompletableFuture<Void> bootstrap() {
    // TODO: Create each of PARENTS, persistent and empty, and return without waiting. Complete the
    // future when all four exist, whoever made them. Go on through CONNECTIONLOSS. On any other
    // error, complete it exceptionally with that KeeperException.
    return CompletableFuture.completedFuture(null);
  }
}
