/** Cucumber glue, one class for each topic. */
@NullMarked
package zklab.steps;

import org.jspecify.annotations.NullMarked;
