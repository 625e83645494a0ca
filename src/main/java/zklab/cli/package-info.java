/** The {@code lab} command. */
@NullMarked
package zklab.cli;

import org.jspecify.annotations.NullMarked;
