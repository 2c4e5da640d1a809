package dev.joinc.extractor.store.folder;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.csv.CsvTable;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.parquet.ParquetWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The delta and deleted files of one output: those that the folder has, and the next two. */
final class ChangeFiles {
    private final Path folder;
    private final Path staged;
    private final String stem;
    private final @Nullable TableState before;
    private final List<FileNames.ChangeFile> existing;

    /** The greatest number that one has had, whether or not the state knows of it. */
    private final int lastNumber;

    ChangeFiles(
            Path folder, Path staged, String stem, @Nullable TableState before, List<FileNames.ChangeFile> existing) {
        this.folder = folder;
        this.staged = staged;
        this.stem = stem;
        this.before = before;
        this.existing = existing;
        this.lastNumber = existing.stream()
                .mapToInt(FileNames.ChangeFile::number)
                .reduce(before == null ? 0 : before.deltas().last(), Math::max);
    }

    /** Whether there are some that the state does not know. A reader may have applied them. */
    boolean hasStrays() {
        return before != null && lastNumber > before.deltas().last();
    }

    /**
     * Stages the next delta file and, if any row was removed, the next deleted file.
     *
     * @param onlyKeys whether a removed row is named by its key, or written whole
     */
    Stored.Changes write(Comparison rows, BitSet removed, boolean onlyKeys, Permissions permissions)
            throws IOException {
        IndexedRows fresh = rows.fresh().rows();
        BitSet added = rows.fresh().with(Comparison.Mark.UNMATCHED, Comparison.Mark.CHANGED);
        String delta =
                FileNames.changes(stem, "delta", lastNumber + 1, fresh.header().format());
        String deleted = FileNames.changes(
                stem, "deleted", lastNumber + 1, fresh.header().format());
        write(delta, fresh, added, false, permissions);
        if (!removed.isEmpty()) {
            write(deleted, rows.held().rows(), removed, onlyKeys, permissions);
        }
        return new Stored.Changes(
                folder.resolve(delta),
                added.cardinality(),
                removed.isEmpty() ? null : folder.resolve(deleted),
                removed.cardinality());
    }

    /** The numbers once the next files are there. A reader cannot apply other columns or another key to its copy. */
    TableState.Deltas continued(Header header, List<String> key) {
        TableState.Deltas deltas = requireNonNull(before).deltas();
        boolean fits = before.header().equals(header) && before.key().equals(key);
        return new TableState.Deltas(fits ? deltas.series() : Instant.now().toString(), deltas.first(), lastNumber + 1);
    }

    /** Starts a new series, with the next files or without them. */
    TableState.Deltas restart(boolean withNext) {
        return new TableState.Deltas(Instant.now().toString(), lastNumber + 1, withNext ? lastNumber + 1 : lastNumber);
    }

    /** Has those removed that come before some numbers. */
    void removeBefore(TableState.Deltas kept) throws IOException {
        for (FileNames.ChangeFile file : existing) {
            if (file.number() < kept.first()) {
                Publication.stageRemoval(staged, file.name());
            }
        }
    }

    private void write(String name, IndexedRows rows, BitSet positions, boolean onlyKeys, Permissions permissions)
            throws IOException {
        Header header = onlyKeys ? rows.header().select(rows.key()) : rows.header();
        try (var file = new NewFile(staged.resolve(name), permissions);
                var parquet = header.format() == FileFormat.PARQUET ? new ParquetWriter(file, header) : null;
                IndexedRows.Cursor row = rows.cursor(positions)) {
            CellWriter writer = parquet != null ? parquet : CsvTable.withHeader(file, header);
            while (row.next()) {
                writer.write(onlyKeys ? row.key() : row.cells());
            }
            if (parquet != null) {
                parquet.finish();
            } else {
                file.finish();
            }
        }
    }
}
