package zklab.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import zklab.support.Program;

/** The report in a real browser. */
class ReportCheck {
  @Test
  void itDrawsTheRunAndKeepsMarkupAsText(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("my.feature"),
        """
        Feature: F
          Scenario: <img src=x onerror=alert(1)>
            Given the client "<i>A"
            And the node "/n" holding "</svg><script>x</script>"
            And the reply to the next read from "<i>A" will be lost
            When "<i>A" calls getData on "/n"
            Then "<i>A" gets CONNECTIONLOSS
        """);
    assertThat(Program.lab(folder, "run", "my.feature").finish().status()).isZero();
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(folder.resolve("zklab-report/index.html").toUri().toString());
    assertThat(new Program(folder, Map.of(), command).finish().output())
        .contains(
            "1 passed, 0 failed", "<svg", "(reply lost)</text>", "&lt;img src=x", "&lt;script&gt;")
        .doesNotContain("<img", "<script", "<i>", " src=\"", "href=\"http");
  }
}
