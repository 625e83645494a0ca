package zklab.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import zklab.kit.Check;
import zklab.kit.util.Await;
import zklab.kit.util.Lull;
import zklab.support.Program;

/** The commands as a user types them, in a copy of the project. */
final class CommandBench {
  private CommandBench() {}

  private static double time(Path folder, String... command) throws Exception {
    return Benchmark.seconds(() -> Benchmark.succeed(Program.of(folder, command)));
  }

  static void watch(Path project) throws Exception {
    Program.copyOfProject(project);
    time(project, "./lab", "init");
    for (String lab : List.of("02", "05")) {
      Path file = project.resolve("workshop/Lab" + lab + ".java");
      Map<String, String> texts =
          new TreeMap<>(
              Map.of(
                  "wrong",
                  Files.readString(file),
                  "right",
                  Files.readString(Path.of("src/test/resources/solutions/Lab" + lab + ".java"))));
      for (Map.Entry<String, String> text : texts.entrySet()) {
        Check save = () -> Files.writeString(file, text.getValue() + "// " + System.nanoTime());
        double maven =
            Benchmark.median(
                3,
                () -> {
                  save.run();
                  return Benchmark.seconds(
                      () ->
                          Program.maven(project, "-o", "test", "-Pworkshop", "-Dgroups=lab" + lab)
                              .finish());
                });
        try (Program watch = Program.of(project, "./lab", "check", lab, "--watch")) {
          AtomicInteger verdicts = new AtomicInteger(1);
          double saved =
              Benchmark.median(
                  3,
                  () -> {
                    watch.await("Watching", verdicts.get());
                    awaitIdle(watch);
                    save.run();
                    return Benchmark.seconds(
                        () -> watch.await("\\d+ passed, ", verdicts.incrementAndGet()));
                  });
          watch.interrupt();
          System.out.printf(
              "lab %s, %s: Maven %.1f s, --watch %.1f s, %.1f x%n",
              lab, text.getKey(), maven, saved, maven / saved);
        }
      }
    }
  }

  /** A learner takes longer over an edit than the spare JVM takes to warm up. */
  private static void awaitIdle(Program watch) {
    Lull lull =
        new Lull(
            () -> false,
            () ->
                watch
                    .handle()
                    .descendants()
                    .mapToLong(
                        child ->
                            child.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 100)
                    .sum());
    Await.until(Duration.ofSeconds(30), () -> lull.hasLasted(Duration.ofSeconds(2)));
  }

  static void maven(Path project) throws Exception {
    Program.copyOfProject(project);
    Files.writeString(
        project.resolve("features/trivial.feature"),
        "@trivial\nFeature: F\nScenario: S\nThen \"/\" exists\n");
    double cold = time(project, "mvn", "-o", "test");
    double one = Benchmark.median(3, () -> time(project, "mvn", "-o", "test", "-Dgroups=trivial"));
    double all = Benchmark.median(3, () -> time(project, "mvn", "-o", "test"));
    System.out.printf(
        "mvn test: cold %.1f s; warm %.1f s; one trivial scenario %.1f s; %.1f x%n",
        cold, all, one, all / one);
    writeScenarios(project.resolve("features/many.feature"), 1_000);
    System.out.printf(
        "mvn test on 1000 new scenarios: %.1f s%n",
        time(project, "mvn", "-o", "test", "-Dgroups=many"));
  }

  static void commands(Path project) throws Exception {
    Program.copyOfProject(project);
    System.out.printf("./lab --help, with the build: %.1f s%n", time(project, "./lab", "--help"));
    for (String command :
        List.of("./lab --help", "./lab hint 05", "./lab init", "./lab run 05", "./lab run")) {
      System.out.printf(
          "%s: %.2f s%n", command, Benchmark.median(3, () -> time(project, command.split(" "))));
    }
    for (int count : List.of(1, 100, 1_000)) {
      writeScenarios(project.resolve("many.feature"), count);
      AtomicLong peak = new AtomicLong();
      double seconds =
          Benchmark.seconds(
              () -> {
                Program run = Program.of(project, "./lab", "run", "many.feature");
                Await.until(
                    Duration.ofMinutes(5),
                    () ->
                        peak.accumulateAndGet(Benchmark.peakMib(run.handle()), Math::max) >= 0
                            && !run.handle().isAlive());
                Benchmark.succeed(run);
              });
      System.out.printf(
          "./lab run on %d new scenarios: %.1f s, %.0f ms each, %d MiB%n",
          count, seconds, 1000 * seconds / count, peak.get());
    }
  }

  private static void writeScenarios(Path file, int count) throws IOException {
    String scenario =
        """
        Scenario: Number %1$d
          Given the candidates "A%1$d" and "B"
          And the reply to the next create of "/master" from "A%1$d" will be lost
          When "A%1$d" runs for master
          And "B" runs for master
          Then "A%1$d" is the master
        """;
    Files.writeString(
        file,
        IntStream.rangeClosed(1, count)
            .mapToObj(scenario::formatted)
            .collect(joining("", "@many\nFeature: Many\n", "")));
  }
}
