/** The small right implementations. They need only ZooKeeper, Curator and SLF4J. */
@NullMarked
package zklab.recipes;

import org.jspecify.annotations.NullMarked;
