/** The {@code joinc} command: options in, text out. */
@NullMarked
package dev.joinc.cli;

import org.jspecify.annotations.NullMarked;
