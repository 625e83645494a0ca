package zklab.steps.world;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import zklab.recipes.SyncElection;

/**
 * Which implementation the clients of a scenario run. Features name a class in words: the mistake
 * "blind retry" is zklab.mistakes.BlindRetry.
 */
public final class Choices {
  private static final Map<String, ClassLoader> EXERCISE_LOADERS = new ConcurrentHashMap<>();

  private final Deque<Class<?>> chosen = new ArrayDeque<>(List.of(SyncElection.class));
  private @Nullable String exerciseName;
  private volatile boolean exerciseUsed;

  public void choose(String kind, String words) {
    String name =
        Pattern.compile("(?:^|[\\s-]+)(.)")
            .matcher(words.strip().toLowerCase(Locale.ROOT))
            .replaceAll(first -> Matcher.quoteReplacement(first.group(1).toUpperCase(Locale.ROOT)));
    try {
      chosen.addFirst(Class.forName("zklab." + kind + "s." + name));
    } catch (ClassNotFoundException e) {
      throw new Verdict(
          "There is no %s \"%s\": it would be the class zklab.%ss.%s."
              .formatted(kind, words, kind, name));
    }
  }

  /** Has the learner's class, such as Lab05, stand in wherever it fits. */
  public void grade(String className) {
    exerciseName = className;
  }

  public boolean isGrading() {
    return exerciseName != null;
  }

  /** The tags that have another JVM grade the same exercise. */
  public String gradingTags() {
    return exerciseName == null ? "" : "@graded " + exerciseName.replace("Lab", "@lab");
  }

  /** A scenario that never ran the learner's code must not count for it. */
  public void requireExerciseUsed() {
    if (isGrading() && !exerciseUsed) {
      throw new Verdict(exerciseName + " does not implement the interface that its starter does.");
    }
  }

  /** The exercise ran in another JVM. */
  public void usedElsewhere() {
    exerciseUsed = true;
  }

  /** Calls the constructor, asking for each argument by its type. */
  <T> T make(Class<T> type, Function<Class<?>, @Nullable Object> arguments) throws Exception {
    Class<?> implementation = pick(type);
    if (implementation.getConstructors().length != 1) {
      throw unfit(implementation);
    }
    Constructor<?> constructor = implementation.getConstructors()[0];
    List<Object> values = new ArrayList<>();
    for (Class<?> parameter : constructor.getParameterTypes()) {
      Object value = arguments.apply(parameter);
      if (value == null) {
        throw unfit(implementation);
      }
      values.add(value);
    }
    try {
      return type.cast(constructor.newInstance(values.toArray()));
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private static Verdict unfit(Class<?> implementation) {
    return new Verdict(
        implementation.getName() + " must have one public constructor, as in its starter.");
  }

  private Class<?> pick(Class<?> type) {
    if (exerciseName != null && type.isAssignableFrom(exercise(exerciseName))) {
      exerciseUsed = true;
      return exercise(exerciseName);
    }
    return chosen.stream()
        .filter(type::isAssignableFrom)
        .findFirst()
        .orElseThrow(
            () ->
                new Verdict(
                    "This step needs a recipe or a mistake that is a %s: name one first."
                        .formatted(type.getSimpleName())));
  }

  private static Class<?> exercise(String name) {
    String folder = Settings.get(Settings.EXERCISES).orElseThrow();
    try {
      return Class.forName(name, false, EXERCISE_LOADERS.computeIfAbsent(folder, Choices::loader));
    } catch (ClassNotFoundException e) {
      throw new Verdict("There is no public class " + name + " outside of any package.");
    }
  }

  private static ClassLoader loader(String folder) {
    try {
      return new URLClassLoader(
          new URL[] {Path.of(folder).toUri().toURL()}, Choices.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
