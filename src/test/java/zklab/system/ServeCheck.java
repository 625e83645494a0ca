package zklab.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import zklab.support.Program;

/** Clients that we did not write, through lab serve. */
class ServeCheck {
  private static final String KAZOO =
      """
      import sys
      from kazoo.client import KazooClient
      from kazoo.exceptions import ConnectionLoss
      zk = KazooClient(sys.argv[1])
      zk.start()
      zk.create('/plain', b'data')
      print('read', zk.get('/plain')[0])
      try:
          zk.create('/lost')
      except ConnectionLoss:
          print('lost, and there:', zk.retry(zk.exists, '/lost') is not None)
      zk.stop()
      """;

  @TempDir Path folder;

  @Test
  void kazooMeetsAFaultThatWasArmedByFlag() throws Exception {
    try (Program serve =
        Program.lab(folder, "serve", "--port", "0", "--fault", "lose-reply:create:/lost")) {
      String address = serve.await("127\\.0\\.0\\.1:\\d+");
      assertThat(Program.of(folder, "/usr/bin/python3", "-c", KAZOO, address).finish().output())
          .contains("read b'data'", "lost, and there: True");
      serve.await("A  ── create /lost ──▶  ok\nA  ✕─ reply lost");
      serve.interrupt();
    }
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void zkCliMeetsFaultsThatAreTyped() throws Exception {
    try (Program serve = Program.lab(folder, "serve", "--port", "0")) {
      String address = serve.await("127\\.0\\.0\\.1:\\d+");
      assertThat(zkCli(address, "create", "/plain", "data")).contains("Created /plain");
      serve.type("nonsense");
      serve.type("lose-reply:create:/lost");
      serve.await("(?s)Not done.*Armed");
      assertThat(zkCli(address, "create", "/lost")).contains("ConnectionLoss");
      assertThat(zkCli(address, "ls", "/")).contains("[lost, plain, zookeeper]");
      serve.type("quit");
      assertThat(serve.finish().status()).isZero();
    }
  }

  private String zkCli(String address, String... command) throws Exception {
    Stream<String> start = Stream.of("/usr/share/zookeeper/bin/zkCli.sh", "-server", address);
    return Program.of(folder, Stream.concat(start, Stream.of(command)).toArray(String[]::new))
        .finish()
        .output();
  }
}
