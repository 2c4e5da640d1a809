/** Runs extraction files over JDBC. Start at {@link Job}. */
@NullMarked
package dev.joinc.extractor;

import org.jspecify.annotations.NullMarked;
