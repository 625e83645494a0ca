package zklab.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import zklab.steps.run.BadInputException;
import zklab.steps.run.Lab;

/** A learner's folder: one Java file for each lab, and any helper classes beside them. */
record Workshop(Path folder) {
  static final String USUAL = "workshop";

  private static final long LARGEST_FILE = 1 << 20;

  static List<Lab> exercises() {
    return Lab.all().stream().filter(lab -> lab.starter().isPresent()).toList();
  }

  List<Path> javaFiles() {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.java"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BadInputException(
          "There is no folder %s. Make one with: %s init%s"
              .formatted(
                  folder, Terminal.LAB, isUsual() ? "" : " " + Terminal.quoted(folder.toString())));
    }
  }

  /** The lab's file in any letter case, or where it would be. */
  Path fileOf(Lab lab) {
    String name = lab.exercise() + ".java";
    List<Path> found =
        javaFiles().stream()
            .filter(file -> file.getFileName().toString().equalsIgnoreCase(name))
            .toList();
    if (found.size() > 1) {
      throw new BadInputException("These differ only in letter case; keep one: " + found);
    }
    return found.isEmpty() ? folder.resolve(name) : found.get(0);
  }

  /** The text without a byte order mark, which javac refuses. */
  static String read(Path file) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw new IOException(file + ": a source file may have at most 1 MiB");
    }
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": this is not UTF-8 text; save it as UTF-8", e);
    }
  }

  boolean isStarted(Lab lab) {
    try {
      return !read(fileOf(lab))
          .lines()
          .toList()
          .equals(lab.starter().orElseThrow().lines().toList());
    } catch (IOException unreadable) {
      return Files.exists(fileOf(lab));
    }
  }

  /** Changes when a file is saved. */
  Map<Path, String> stamps() {
    Map<Path, String> stamps = new HashMap<>();
    javaFiles()
        .forEach(
            file -> stamps.put(file, file.toFile().lastModified() + " " + file.toFile().length()));
    return stamps;
  }

  String checkCommand(String lab) {
    String from = isUsual() ? "" : " --from " + Terminal.quoted(folder.toString());
    return (Terminal.LAB + " check " + lab).strip() + from;
  }

  private boolean isUsual() {
    return folder.equals(Path.of(USUAL));
  }
}
