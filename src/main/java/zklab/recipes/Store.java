package zklab.recipes;

/** A store outside ZooKeeper, such as a disk or a database. */
public interface Store {
  /** Returns whether the write was taken. */
  boolean write(int epoch, String value);

  String read();
}
