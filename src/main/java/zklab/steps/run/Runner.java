package zklab.steps.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.cucumber.core.gherkin.Feature;
import io.cucumber.core.gherkin.Pickle;
import io.cucumber.core.options.RuntimeOptionsBuilder;
import io.cucumber.core.runtime.Runtime;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.Plugin;
import io.cucumber.plugin.event.StepDefinedEvent;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs features with Cucumber, without Maven or JUnit. */
@SuppressWarnings("JavaLangClash")
public final class Runner {
  /** Scenarios mostly wait for a client to reconnect, so many run at once. */
  public static final int AT_ONCE = 96;

  private Runner() {}

  /** Hands over each outcome as it comes, one at a time. */
  public static void run(List<FeatureFile> files, int atOnce, Consumer<Outcome> outcomes) {
    launch(files, new RuntimeOptionsBuilder().setThreads(atOnce), new Recorder(outcomes));
  }

  /** Runs nothing, and refuses the first step that no glue matches. */
  public static void requireKnownSteps(List<FeatureFile> files) {
    List<Outcome> outcomes = new ArrayList<>();
    List<String> known = new ArrayList<>();
    ConcurrentEventListener glue =
        events ->
            events.registerHandlerFor(
                StepDefinedEvent.class, event -> known.add(event.getStepDefinition().getPattern()));
    launch(files, new RuntimeOptionsBuilder().setDryRun(), new Recorder(outcomes::add), glue);
    for (Outcome outcome : outcomes) {
      for (Outcome.Step step : outcome.steps()) {
        if (step.status() == Outcome.Status.UNDEFINED) {
          throw new BadInputException(
              "%s:%d: unknown step: %s\nThe nearest known steps are:\n  %s"
                  .formatted(
                      fileOf(files, outcome.uri()).path(),
                      step.line(),
                      step.text(),
                      String.join("\n  ", nearest(step.text(), known))));
        }
      }
    }
  }

  private static void launch(
      List<FeatureFile> files, RuntimeOptionsBuilder options, Plugin... plugins) {
    List<Feature> features = files.stream().flatMap(file -> file.parse().stream()).toList();
    Map<URI, FeatureFile> byUri = new HashMap<>();
    files.forEach(file -> byUri.put(file.uri(), file));
    options.addGlue(URI.create("classpath:/zklab/steps")).setGlueHintEnabled(false);
    options.addGlueIncludedClassNamePattern(Pattern.compile(".*Steps"));
    options.setPickleOrder(
        pickles ->
            pickles.stream()
                .filter(pickle -> requireNonNull(byUri.get(pickle.getUri())).wants(pickle))
                .sorted(comparing(Runner::isQuick))
                .toList());
    Runtime.builder()
        .withRuntimeOptions(options.build())
        .withFeatureSupplier(() -> features)
        .withAdditionalPlugins(plugins)
        .build()
        .run();
  }

  /** The slow ones start first, so that the quick ones fill their waits. */
  private static boolean isQuick(Pickle pickle) {
    return Collections.disjoint(pickle.getTags(), List.of("@slow", "@sweep"));
  }

  public static FeatureFile fileOf(List<FeatureFile> files, URI uri) {
    return files.stream().filter(file -> file.uri().equals(uri)).findAny().orElseThrow();
  }

  /** The three patterns that share the most triples of letters with the text. */
  static List<String> nearest(String text, List<String> patterns) {
    Set<String> typed = triples(text.replaceAll("\"[^\"]*\"|\\d+", "_"));
    return patterns.stream()
        .distinct()
        .sorted(
            comparing(pattern -> -likeness(typed, triples(pattern.replaceAll("\\{\\w+}", "_")))))
        .limit(3)
        .toList();
  }

  private static double likeness(Set<String> one, Set<String> other) {
    return one.stream().filter(other::contains).count() / (double) (one.size() + other.size());
  }

  private static Set<String> triples(String text) {
    String padded = " " + text.toLowerCase(Locale.ROOT) + " ";
    return IntStream.range(0, padded.length() - 2)
        .mapToObj(i -> padded.substring(i, i + 3))
        .collect(Collectors.toSet());
  }
}
