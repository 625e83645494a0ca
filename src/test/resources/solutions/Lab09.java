import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.ReadOnlyAware;

/** Keeps the events, and answers from the last one. */
public class Lab09 implements ReadOnlyAware {
  private final Callable<ZooKeeper> opener;
  private final List<KeeperState> heard = new CopyOnWriteArrayList<>();
  private volatile ZooKeeper zk;

  public Lab09(String hosts, int timeout, Watcher next) {
    Watcher recorder = event -> {
      heard.add(event.getState());
      next.process(event);
    };
    opener = () -> new ZooKeeper(hosts, timeout, recorder, true);
  }

  public void open() throws IOException {
    heard.add(KeeperState.Disconnected);
    try {
      zk = opener.call();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private boolean is(KeeperState state) {
    return heard.get(heard.size() - 1) == state;
  }

  public boolean isReadOnly() {
    return is(KeeperState.ConnectedReadOnly);
  }

  public boolean isConnected() {
    return is(KeeperState.SyncConnected);
  }

  public boolean isExpired() {
    return is(KeeperState.Expired);
  }

  public ZooKeeper handle() {
    return zk;
  }

  public void close() throws InterruptedException {
    zk.close();
  }
}
