/** The rules of the language: syntax trees in, diagnostics and a plan out. Not a stable API. */
@NullMarked
package dev.joinc.compiler.check;

import org.jspecify.annotations.NullMarked;
