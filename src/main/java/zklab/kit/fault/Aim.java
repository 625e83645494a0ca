package zklab.kit.fault;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which request a fault strikes.
 *
 * @param operation one of {@link #OPERATIONS}
 * @param path a node's path, a prefix that ends in {@code *}, or null for any
 * @param occurrence 1 for the next request that matches, 2 for the one after it, and so on
 */
public record Aim(String operation, @Nullable String path, int occurrence) {
  public static final List<String> OPERATIONS =
      List.of(
          "request read write create delete setData setACL multi exists getData getChildren getACL sync addWatch removeWatches close settle"
              .split(" "));

  private static final Pattern SHORT_FORM =
      Pattern.compile("(\\d{1,9})|([a-zA-Z]+)(?:#(\\d{1,9}))?(?::(.*))?");

  public Aim {
    String typed = operation;
    operation =
        OPERATIONS.stream()
            .filter(typed::equalsIgnoreCase)
            .findAny()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "unknown operation \"%s\"; the operations are %s"
                            .formatted(typed, String.join(", ", OPERATIONS))));
    if (path != null && !path.startsWith("/")) {
      throw new IllegalArgumentException("the path \"" + path + "\" must start with /");
    }
    if (occurrence < 1) {
      throw new IllegalArgumentException("occurrences are counted from 1");
    }
  }

  public static Aim next(String operation, @Nullable String path) {
    return new Aim(operation, path, 1);
  }

  public static Aim request(int ordinal) {
    return new Aim("request", null, ordinal);
  }

  public static Aim settle(int ordinal) {
    return new Aim("settle", null, ordinal);
  }

  /** Reads {@code 3}, {@code settle#2}, {@code write} or {@code create#2:/tasks/*}. */
  public static Aim parse(String text) {
    Matcher parts = SHORT_FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "cannot aim at \"" + text + "\"; write 3, write, create:/master or create#2:/tasks/*");
    }
    if (parts.group(1) != null) {
      return request(Integer.parseInt(parts.group(1)));
    }
    int occurrence = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
    return new Aim(parts.group(2), parts.group(4), occurrence);
  }

  public boolean isSettle() {
    return operation.equals("settle");
  }

  /** Whether a step of a request (a multi has several) is one of those that this aim counts. */
  public boolean matches(Access access) {
    return access.answersTo().contains(operation) && covers(access.path());
  }

  private boolean covers(String node) {
    if (path == null) {
      return true;
    }
    return path.endsWith("*")
        ? node.startsWith(path.substring(0, path.length() - 1))
        : node.equals(path);
  }

  String inWords() {
    if (isSettle() || isOrdinal()) {
      return operation + " " + occurrence;
    }
    String which = occurrence == 1 ? "the next " + operation : operation + " " + occurrence;
    return path == null ? which : which + " of \"" + path + "\"";
  }

  private boolean isOrdinal() {
    return operation.equals("request") && path == null;
  }

  @Override
  public String toString() {
    if (isOrdinal()) {
      return String.valueOf(occurrence);
    }
    return operation
        + (occurrence > 1 || isSettle() ? "#" + occurrence : "")
        + (path == null ? "" : ":" + path);
  }
}
