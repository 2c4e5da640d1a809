/** Compiles extractions to SQL. Start at {@link Joinc}. */
@NullMarked
package dev.joinc;

import org.jspecify.annotations.NullMarked;
