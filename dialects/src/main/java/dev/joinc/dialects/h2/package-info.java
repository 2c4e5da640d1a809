/** H2. */
@NullMarked
package dev.joinc.dialects.h2;

import org.jspecify.annotations.NullMarked;
