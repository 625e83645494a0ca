package zklab.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import zklab.kit.util.Await;
import zklab.kit.util.Crew;
import zklab.steps.run.ChildJvm;
import zklab.steps.run.HtmlReport;
import zklab.steps.run.Lab;
import zklab.steps.run.Outcome;
import zklab.steps.workshop.Workshop;

@Command(
    name = "check",
    description = "Grade your exercises. With no lab, show your progress and what to do next.")
final class CheckCommand implements Callable<Integer> {
  private static final int CHILDREN_AT_ONCE = 3;

  @Parameters(paramLabel = "LAB")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "The folder to grade (default: workshop).")
  String folder = Workshop.USUAL;

  @Option(
      names = "--watch",
      description = "Check again each time that a file is saved, until Ctrl-C.")
  boolean watch;

  @Mixin SweepOptions sweeps = new SweepOptions();

  @Override
  public Integer call() {
    Workshop workshop = new Workshop(Path.of(folder));
    List<Lab> labs = words.stream().map(Lab::named).distinct().toList();
    labs.forEach(workshop::require);
    Map<Path, String> stamps = workshop.stamps();
    boolean solved =
        labs.isEmpty() ? showProgress(workshop) : show(workshop, gradeAll(workshop, labs));
    if (watch) {
      watch(workshop, labs, stamps);
    }
    return solved ? 0 : Main.FAILED;
  }

  private List<Grade> gradeAll(Workshop workshop, List<Lab> labs) {
    Map<Lab, Grade> grades = new ConcurrentHashMap<>();
    try (Crew crew = new Crew(CHILDREN_AT_ONCE)) {
      labs.forEach(
          lab -> crew.add(() -> grades.put(lab, grade(workshop, lab, new ChildJvm(Map.of())))));
      crew.finish(
          Duration.ofSeconds(20),
          () -> Terminal.error("(" + grades.size() + " of " + labs.size() + " checked)"));
    }
    return labs.stream().map(grades::get).toList();
  }

  private Grade grade(Workshop workshop, Lab lab, ChildJvm child) {
    try (child) {
      return Grade.of(workshop, lab, child, sweeps.asProperties(), watch && !words.isEmpty());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  private static boolean show(Workshop workshop, List<Grade> grades) {
    grades.forEach(
        grade -> Terminal.print(grade.inFull(workshop.checkCommand(grade.lab().number()))));
    report(grades);
    Terminal.print(
        Outcome.tally(
            grades.stream().mapToLong(Grade::passed).sum(),
            grades.stream().mapToLong(Grade::failed).sum(),
            grades.stream().mapToLong(Grade::skipped).sum()));
    return grades.stream().allMatch(Grade::isSolved);
  }

  /** Here the closing line counts exercises. One that is still the starter is not run. */
  private boolean showProgress(Workshop workshop) {
    List<Lab> labs = Workshop.exercises();
    List<Grade> grades = gradeAll(workshop, labs.stream().filter(workshop::isStarted).toList());
    List<Lab> open = new ArrayList<>();
    for (Lab lab : labs) {
      Optional<Grade> grade =
          grades.stream().filter(candidate -> candidate.lab().equals(lab)).findAny();
      String untouched = Files.exists(workshop.fileOf(lab)) ? "not started" : "missing";
      Terminal.print("  %-22s  %s".formatted(lab, grade.map(Grade::inBrief).orElse(untouched)));
      if (grade.filter(Grade::isSolved).isEmpty()) {
        open.add(lab);
      }
    }
    Terminal.print(
        open.isEmpty()
            ? "\nAll solved.\n"
            : "\nNext: edit %s, then: %s\n"
                .formatted(
                    workshop.fileOf(open.get(0)), workshop.checkCommand(open.get(0).number())));
    report(grades);
    Terminal.print(Outcome.tally(labs.size() - open.size(), open.size(), 0));
    return open.isEmpty();
  }

  private static void report(List<Grade> grades) {
    List<Outcome> outcomes = grades.stream().flatMap(grade -> grade.outcomes().stream()).toList();
    if (!outcomes.isEmpty()) {
      Terminal.print(HtmlReport.write(outcomes));
    }
  }

  /** While the learner types, a spare JVM runs the lab with its recipe, to be warm for the save. */
  private void watch(Workshop workshop, List<Lab> named, Map<Path, String> first) {
    Map<Path, String> stamps = first;
    Lab current = named.isEmpty() ? Workshop.exercises().get(0) : named.get(0);
    while (true) {
      ChildJvm spare = new ChildJvm(Map.of());
      spare.warmUp(Grade.scenariosOf(current));
      Terminal.print("\nWatching " + workshop.folder() + " for saves. Ctrl-C ends this.");
      Map<Path, String> before = stamps;
      stamps = awaitSave(workshop, before);
      List<Lab> due = due(workshop, named, before, stamps, current);
      current = due.get(0);
      Terminal.print(
          "\n──── Checking " + due.stream().map(Lab::toString).collect(joining(", ")) + "\n");
      List<Grade> grades = new ArrayList<>(List.of(grade(workshop, current, spare)));
      grades.addAll(gradeAll(workshop, due.subList(1, due.size())));
      show(workshop, grades);
    }
  }

  /** Editors save in several steps, so this waits for two looks that agree. */
  private static Map<Path, String> awaitSave(Workshop workshop, Map<Path, String> before) {
    AtomicReference<Map<Path, String>> last = new AtomicReference<>(before);
    Await.until(
        Duration.ofDays(365),
        () -> {
          Map<Path, String> now = workshop.stamps();
          return now.equals(last.getAndSet(now)) && !before.entrySet().containsAll(now.entrySet());
        });
    return requireNonNull(last.get());
  }

  /** The labs whose files were saved; for a helper class, the named labs or the latest one. */
  private static List<Lab> due(
      Workshop workshop,
      List<Lab> named,
      Map<Path, String> before,
      Map<Path, String> now,
      Lab latest) {
    List<Lab> saved =
        (named.isEmpty() ? Workshop.exercises() : named)
            .stream()
                .filter(lab -> now.containsKey(workshop.fileOf(lab)))
                .filter(
                    lab ->
                        !Objects.equals(
                            before.get(workshop.fileOf(lab)), now.get(workshop.fileOf(lab))))
                .toList();
    return !saved.isEmpty() ? saved : named.isEmpty() ? List.of(latest) : named;
  }
}
