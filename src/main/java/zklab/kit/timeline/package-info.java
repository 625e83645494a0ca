/** The record of a run, as text and as a picture. */
@NullMarked
package zklab.kit.timeline;

import org.jspecify.annotations.NullMarked;
