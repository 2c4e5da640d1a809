/** Turns the text of a join condition or filter into an immutable syntax tree. Start at {@link Syntax}. */
@NullMarked
package dev.joinc.grammar;

import org.jspecify.annotations.NullMarked;
