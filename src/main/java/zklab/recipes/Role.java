package zklab.recipes;

import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;

/** What a process does with one session. {@link #process} is handed the session's events. */
public interface Role extends Watcher {
  /** Blocks until the job is done, the thread is interrupted or the session has expired. */
  void run() throws KeeperException, InterruptedException;

  @Override
  default void process(WatchedEvent event) {}
}
