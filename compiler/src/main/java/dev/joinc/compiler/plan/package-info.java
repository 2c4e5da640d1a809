/** The typed, database-neutral form of an extraction. Dialects and the extractor use it; it is not a stable API. */
@NullMarked
package dev.joinc.compiler.plan;

import org.jspecify.annotations.NullMarked;
