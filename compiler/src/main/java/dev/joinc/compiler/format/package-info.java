/** Date and number formats, parsed into elements so that no database ever sees one as typed. */
@NullMarked
package dev.joinc.compiler.format;

import org.jspecify.annotations.NullMarked;
