package zklab.recipes;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Makes the tree that masters and workers need. An implementation has the constructor {@code (zk)}.
 */
public interface Bootstrap {
  List<String> PARENTS = List.of("/workers", "/assign", "/tasks", "/status");

  /** Returns at once. Completes when all the parents exist, or fails with a KeeperException. */
  CompletableFuture<Void> bootstrap();
}
