package zklab.recipes;

import java.io.IOException;
import org.apache.zookeeper.ZooKeeper;

/**
 * A ZooKeeper handle, and what is known of its session. An implementation has the constructor
 * {@code (String connectString, int timeoutMs, Watcher listener)}, and passes its handle's events
 * on to the listener.
 */
public interface Session {
  /** Makes a new handle, and returns without waiting for it to connect. Call again after expiry. */
  void open() throws IOException, InterruptedException;

  ZooKeeper handle();

  /** Whether the handle is connected to a server that takes writes. */
  boolean isConnected();

  /** Whether the handle has been told Expired. */
  boolean isExpired();

  void close() throws InterruptedException;
}
