package zklab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;
import org.pitest.mutationtest.engine.gregor.config.Mutator;
import zklab.kit.util.Crew;
import zklab.steps.run.Lab;
import zklab.steps.run.Runner;
import zklab.support.Program;

/**
 * Mutates zklab.recipes with PIT's engine and default mutators, and runs the features against each
 * mutant. PIT's own runner takes tests one by one, and these only finish quickly side by side.
 */
public final class Mutants {
  private static final Path EQUIVALENT = Path.of("src/test/resources/equivalent-mutants.txt");
  private static final int AT_ONCE = 5;

  /** Each recipe, and the labs that run it. */
  private static final String LABS =
      """
      TrackedSession 01 09 12, Connected 02 10, SyncElection 02 05, StoppableElection 03, AsyncElection 04 05,
      CarefulRetries 05, Blocking 07 05 12, AsyncBootstrap 06, ProtectedMember 07, PatientRegistration 07,
      Standby 08, WatchedRoster 08, EnsembleSession 09, GuardedElection 10, EpochFence 11, FencedStore 11,
      FairElection 11, LatchElection 11, TaskSubmitter 12, Assignment 12, Doorbell 12, Supervisor 12,
      Master 12, Worker 12
      """;

  private Mutants() {}

  static void hunt(Path scratch, String only) throws IOException {
    Mutater mutater =
        new GregorMutater(
            ClassloaderByteArraySource.fromContext(),
            method -> !List.of("toString", "hashCode", "equals").contains(method.getName()),
            Mutator.newDefaults());
    String excused = Files.readString(EQUIVALENT);
    AtomicInteger all = new AtomicInteger();
    AtomicInteger equivalent = new AtomicInteger();
    AtomicInteger killed = new AtomicInteger();
    try (Crew crew = new Crew(AT_ONCE)) {
      for (String row : LABS.strip().split(",\\s+", -1)) {
        List<String> words = List.of(row.split(" "));
        String recipe = words.get(0);
        if (!only.isEmpty() && !List.of(only.split(",")).contains(recipe)) {
          continue;
        }
        List<String> source =
            Files.readAllLines(Path.of("src/main/java/zklab/recipes", recipe + ".java"));
        for (MutationDetails mutant :
            mutater.findMutations(ClassName.fromString("zklab.recipes." + recipe))) {
          String line = source.get(mutant.getLineNumber() - 1).replaceAll(" //.*", "").strip();
          String name =
              "%s | %s | %s"
                  .formatted(
                      recipe, line, mutant.getDescription().replaceAll("(\\w+/)+| for .*", ""));
          if (name.contains("removed call to Logger")) {
            continue; // as PIT itself leaves logging alone
          }
          Path folder = scratch.resolve("mutant-" + all.incrementAndGet());
          byte[] bytes = mutater.getMutation(mutant.getId()).getBytes();
          if (excused.contains(name)) {
            equivalent.incrementAndGet();
            continue;
          }
          crew.add(
              () -> {
                if (words.stream().skip(1).allMatch(lab -> passes(folder, recipe, bytes, lab))) {
                  System.out.println("survived: " + name);
                } else {
                  killed.incrementAndGet();
                }
              });
        }
      }
      crew.finish(Duration.ofMinutes(1), () -> System.out.println(killed + " killed so far"));
    }
    System.out.printf(
        "%s mutants: %s listed as equivalent, %s killed, %d survived%n",
        all, equivalent, killed, all.get() - equivalent.get() - killed.get());
  }

  private static boolean passes(Path folder, String recipe, byte[] mutant, String lab) {
    try {
      Files.write(
          Files.createDirectories(folder.resolve("zklab/recipes")).resolve(recipe + ".class"),
          mutant);
      Program.Result result =
          Program.of(
                  folder,
                  Program.JAVA,
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-Xmx512m",
                  "-Djava.io.tmpdir=" + folder,
                  "-Dlogback.configurationFile=zklab/logback.xml",
                  "-cp",
                  folder + File.pathSeparator + System.getProperty("java.class.path"),
                  Mutants.class.getName(),
                  lab)
              .finish();
      assertThat(result.output())
          .as("a verdict on a mutant of " + recipe)
          .containsPattern("KILLED|SURVIVED|OutOfMemory");
      return result.output().contains("SURVIVED");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs one lab, its written scenarios first, and stops at the first failure. */
  public static void main(String[] args) {
    for (boolean sweeps : List.of(false, true)) {
      Runner.run(
          Lab.named(args[0]).feature().where(tags -> tags.contains("@sweep") == sweeps).stream()
              .toList(),
          Runner.AT_ONCE,
          outcome -> {
            if (outcome.failed()) {
              exit("KILLED by " + outcome.name());
            }
          });
    }
    exit("SURVIVED");
  }

  private static void exit(String verdict) {
    System.out.println(verdict);
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }
}
