/** Faults on the wire, for any ZooKeeper client. Start at {@link zklab.kit.Stage}. */
@NullMarked
package zklab.kit;

import org.jspecify.annotations.NullMarked;
