package dev.joinc.extractor.store.folder;

import dev.joinc.extractor.store.DataFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a load has staged for one output.
 *
 * @param file where the current table will be
 * @param key the columns that identify its rows; empty if they turned out not to be unique
 * @param changes null if the table starts a new series without any
 * @param rowsBefore the live rows that the folder has, as far as that is known
 * @param kept how many rows of the table the source no longer has
 * @param nulled how many of its values have become NULL because they do not fit their types
 * @param staged the folders that hold its new files until they are published
 */
public record Stored(
        String stem,
        Path file,
        List<String> key,
        TableState.Deltas deltas,
        List<DataFile> dataFiles,
        @Nullable Changes changes,
        long rowsBefore,
        long kept,
        long nulled,
        List<Path> staged) {
    /** The live rows of the table. */
    public long rows() {
        return dataFiles.stream().mapToLong(DataFile::rows).sum() - kept;
    }

    /** The files that say what a delta load changed, and how many rows it added or changed, and removed or marked as deleted. */
    public record Changes(
            Path deltaFile, long added, @Nullable Path deletedFile, long deleted) {}
}
