/** An output folder, for programs that pass its tables on. Start at {@link Folder}. */
@NullMarked
package dev.joinc.extractor.folder;

import org.jspecify.annotations.NullMarked;
