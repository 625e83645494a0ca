package zklab.recipes;

import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.Watcher.Event.KeeperState;

/** Whether a session can vouch for its ephemeral nodes: a client that is cut off cannot. */
public final class Connected implements Watcher {
  private volatile boolean connected = true;

  @Override
  public void process(WatchedEvent event) {
    if (event.getType() == EventType.None && event.getState() != KeeperState.SaslAuthenticated) {
      connected = event.getState() == KeeperState.SyncConnected;
    }
  }

  public boolean get() {
    return connected;
  }
}
