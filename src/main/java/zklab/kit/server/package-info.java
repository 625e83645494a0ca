/** The servers that stages run on, and their upkeep. */
@NullMarked
package zklab.kit.server;

import org.jspecify.annotations.NullMarked;
