package zklab.recipes;

import java.util.List;

/** A node's children, kept up to date. An implementation has the constructor {@code (zk, path)}. */
public interface Roster {
  void follow();

  List<String> members();
}
