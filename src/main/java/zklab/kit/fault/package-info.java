/** Faults, and how they are aimed and written. */
@NullMarked
package zklab.kit.fault;

import org.jspecify.annotations.NullMarked;
