/** Short wrong versions that people really write. Do not copy from here. */
@NullMarked
package zklab.mistakes;

import org.jspecify.annotations.NullMarked;
