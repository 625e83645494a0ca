package zklab.kit;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import zklab.kit.fault.Shot;
import zklab.kit.server.Hosts;
import zklab.kit.server.Observer;
import zklab.kit.server.UnusableServerException;
import zklab.kit.timeline.Timeline;
import zklab.kit.wire.Door;
import zklab.kit.wire.Line;
import zklab.kit.wire.Network;
import zklab.kit.wire.Root;
import zklab.kit.wire.Wiring;

/**
 * One port through which any outside clients reach a server. Each new session is a new client,
 * named A, B, C and so on. It has no root of its own: clients see the server's whole tree.
 */
public final class Gateway implements AutoCloseable {
  private final List<Line> clients = new CopyOnWriteArrayList<>();
  private final Wiring wiring;
  private final Door door;

  public Gateway(Hosts hosts, int port) throws InterruptedException {
    if (!hosts.chroot().isEmpty()) {
      throw new UnusableServerException(
          "a gateway takes no chroot; put " + hosts.chroot() + " in the client's connect string");
    }
    Observer.connect(hosts, "", false, Duration.ofSeconds(5)).close();
    this.wiring = new Wiring(new Network(), hosts.servers(), Root.NONE);
    try {
      this.door = new Door(wiring, port, hosts.servers(), this::clientOf);
    } catch (RuntimeException e) {
      wiring.network().close();
      throw e;
    }
  }

  private Line clientOf(long session) {
    for (Line client : clients) {
      if (client.sessions().ids().contains(session)) {
        return client;
      }
    }
    int number = clients.size();
    String name = (char) ('A' + number % 26) + (number < 26 ? "" : "" + number / 26);
    Line client = new Line(name, wiring);
    clients.add(client);
    return client;
  }

  public String address() {
    return door.address();
  }

  public Timeline timeline() {
    return wiring.timeline();
  }

  public void arm(Shot shot) {
    wiring.traps().arm(shot);
  }

  public List<Shot> unfired() {
    return wiring.traps().unfired();
  }

  public List<Line> clients() {
    return List.copyOf(clients);
  }

  /** The clients' sessions are theirs, so they are left to time out. */
  @Override
  public void close() {
    door.close();
    wiring.network().close();
  }
}
