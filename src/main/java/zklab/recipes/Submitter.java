package zklab.recipes;

import org.apache.zookeeper.KeeperException;

/** Hands tasks in. An implementation has the constructor {@code (zk)}. */
public interface Submitter {
  /**
   * Returns once the task is accepted: it is at /tasks/ID, or it is done and its result is at
   * /status/ID. Goes on through CONNECTIONLOSS. An id that was accepted before changes nothing.
   */
  void submit(String id, byte[] data) throws KeeperException, InterruptedException;
}
