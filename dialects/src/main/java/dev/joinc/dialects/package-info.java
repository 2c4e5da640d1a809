/** What all dialects share, and what each must supply. Not a stable API. */
@NullMarked
package dev.joinc.dialects;

import org.jspecify.annotations.NullMarked;
