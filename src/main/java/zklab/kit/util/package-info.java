/** Waiting, threads and text. */
@NullMarked
package zklab.kit.util;

import org.jspecify.annotations.NullMarked;
