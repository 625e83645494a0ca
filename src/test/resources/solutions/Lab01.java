import java.io.IOException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Session;

/** Two flags in place of one state, and the object as its own watcher. */
public class Lab01 implements Session, Watcher {
  private final String hosts;
  private final int timeout;
  private final Watcher next;
  private ZooKeeper zk;
  private boolean up;
  private boolean dead;

  public Lab01(String hosts, int timeout, Watcher next) {
    this.hosts = hosts;
    this.timeout = timeout;
    this.next = next;
  }

  public synchronized void open() throws IOException {
    up = false;
    dead = false;
    zk = new ZooKeeper(hosts, timeout, this);
  }

  public synchronized void process(WatchedEvent event) {
    up = event.getState() == KeeperState.SyncConnected;
    dead |= event.getState() == KeeperState.Expired;
    next.process(event);
  }

  public synchronized boolean isConnected() {
    return up;
  }

  public synchronized boolean isExpired() {
    return dead;
  }

  public synchronized ZooKeeper handle() {
    return zk;
  }

  public void close() throws InterruptedException {
    handle().close();
  }
}
