package zklab.kit.wire;

import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.List;
import zklab.kit.fault.Traps;
import zklab.kit.timeline.Timeline;

/** What the links of one stage have in common. */
public record Wiring(
    Network network,
    EventLoop loop,
    List<InetSocketAddress> servers,
    Root root,
    Traps traps,
    Timeline timeline) {

  public Wiring(Network network, List<InetSocketAddress> servers, Root root) {
    this(network, network.nextLoop(), servers, root, new Traps(), new Timeline());
  }
}
