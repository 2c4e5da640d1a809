/** The extraction model and its validation. Start at {@link Validator}. Nothing here knows SQL or JDBC. */
@NullMarked
package dev.joinc.compiler;

import org.jspecify.annotations.NullMarked;
