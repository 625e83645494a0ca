import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import zklab.recipes.Stoppable;
import zklab.recipes.SyncElection;

/** Lab 03, interruption. The lesson is lab-notes/03-interruption.md. */
public class Lab03 extends SyncElection implements Stoppable {
  public Lab03(ZooKeeper zk, String serverId) {
    super(zk, serverId);
  }

  @Override
  public void runForMaster() throws KeeperException {
    // TODO: An interrupt must reach the caller, as InterruptedException.
    try {
      super.runForMaster();
    } catch (InterruptedException e) {
      // Ignored.
    }
  }

  @Override
  public void stop() {
    // TODO: Close the session so that the server hears of it, even if this thread's interrupt flag
    // is set. Leave the flag as you found it.
    try {
      zk.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
