/** Reads values and converts them to their column's type, so that columns stay bare. Not a stable API. */
@NullMarked
package dev.joinc.compiler.values;

import org.jspecify.annotations.NullMarked;
