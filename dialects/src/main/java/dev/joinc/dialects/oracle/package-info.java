/** Oracle Database. */
@NullMarked
package dev.joinc.dialects.oracle;

import org.jspecify.annotations.NullMarked;
