import java.io.IOException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.ReadOnlyAware;

/** Lab 09, ensemble. The lesson is lab-notes/09-ensemble.md. */
public class Lab09 implements ReadOnlyAware {
  private final String connectString;
  private final int timeoutMs;
  private final Watcher listener;
  private volatile ZooKeeper zk;
  private volatile KeeperState state = KeeperState.Disconnected;

  /** The connect string names three servers, and ends in a chroot. */
  public Lab09(String connectString, int timeoutMs, Watcher listener) {
    this.connectString = connectString;
    this.timeoutMs = timeoutMs;
    this.listener = listener;
  }

  // TODO: Keep one session through the death of any server. A handle that is opened while there is
  // no quorum must take a read-only server: isReadOnly() is then true, and isConnected() is false.
  @Override
  public void open() throws IOException {
    state = KeeperState.Disconnected;
    zk = new ZooKeeper(connectString.replaceFirst(",[^/]*", ""), timeoutMs, this::hear);
  }

  private void hear(WatchedEvent event) {
    state = event.getState();
    listener.process(event);
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public boolean isConnected() {
    return zk.getState().isConnected();
  }

  @Override
  public boolean isExpired() {
    return state == KeeperState.Expired;
  }

  @Override
  public ZooKeeper handle() {
    return zk;
  }

  @Override
  public void close() throws InterruptedException {
    zk.close();
  }
}
