package zklab.kit;

/** An assertion, which fails by throwing. */
@FunctionalInterface
public interface Check {
  void run() throws Exception;
}
