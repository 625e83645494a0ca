/** The proxy behind a link. */
@NullMarked
package zklab.kit.wire;

import org.jspecify.annotations.NullMarked;
