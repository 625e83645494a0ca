package zklab.recipes;

/** A session that outlives its server, and can be opened for reading while there is no quorum. */
public interface ReadOnlyAware extends Session {
  /** Whether it is connected to a server that has no quorum, and whose data may be stale. */
  boolean isReadOnly();
}
