package zklab.recipes;

/** A session that stays with an ensemble through the loss of a server, and even of the quorum. */
public interface ReadOnlyAware extends Session {
  /** Whether it is connected to a server that has no quorum, and whose data may be stale. */
  boolean isReadOnly();
}
