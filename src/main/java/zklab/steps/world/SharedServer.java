package zklab.steps.world;

import org.jspecify.annotations.Nullable;
import zklab.kit.Server;

/** The server that all scenarios of a run share, unless they must control their own. */
public final class SharedServer {
  private static @Nullable Server server;

  private SharedServer() {}

  public static synchronized Server get() {
    if (server == null) {
      server = Server.start();
    }
    return server;
  }

  public static synchronized void close() {
    Server closing = server;
    server = null;
    if (closing != null) {
      closing.close();
    }
  }
}
