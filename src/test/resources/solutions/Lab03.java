import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Connected;
import zklab.recipes.Stoppable;

/** Waits on a future, and closes on a thread that nobody interrupts. */
public class Lab03 implements Stoppable {
  private final ZooKeeper zk;
  private final byte[] id;
  private final Connected connected = new Connected();
  private volatile boolean won;

  public Lab03(ZooKeeper zk, String id) {
    this.zk = zk;
    this.id = id.getBytes(UTF_8);
  }

  public void runForMaster() throws InterruptedException {
    CountDownLatch looked = new CountDownLatch(1);
    zk.create(MASTER, id, OPEN_ACL_UNSAFE, EPHEMERAL, (rc, path, ctx, name) -> {}, null);
    zk.exists(MASTER, false, (rc, path, ctx, stat) -> {
      won = stat != null && stat.getEphemeralOwner() == zk.getSessionId();
      looked.countDown();
    }, null);
    looked.await();
  }

  public void stop() {
    CompletableFuture.runAsync(() -> {
      try {
        zk.close();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }).join();
  }

  public boolean isMaster() {
    return won && connected.get();
  }

  public void process(WatchedEvent event) {
    connected.process(event);
  }
}
