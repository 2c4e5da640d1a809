package dev.joinc.extractor.store.folder;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.store.csv.CsvRecords;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.track.TrackedValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An output in a state of version 1, which kept a full file and deltas that the reader had to apply. All that joinc
 * knows of that format is here.
 *
 * @param loaded null if its files are not a whole load
 */
record VersionOne(
        String name,
        String schema,
        String table,
        String stem,
        @Nullable Loaded loaded) {
    /** What a killed run of that version has left in a folder. */
    static final List<String> WORKING_FILES = List.of(".joinc-data.partial", ".joinc-state.partial");

    /** The parts of an output's record that still matter. */
    record Loaded(
            Map<String, String> fingerprint,
            List<String> files,
            Map<String, String> columns,
            @Nullable String textDates,
            Map<String, List<String>> tracked,
            int deltas) {}

    /** Its cursors may have skipped rows, so they are dropped. Without an index, its next load reads it whole. */
    TableState broughtForward() {
        Loaded load = loaded != null ? loaded : new Loaded(Map.of(), List.of(), Map.of(), null, Map.of(), 0);
        int first = load.files.stream()
                .flatMap(file -> FileNames.asChangeFile(file).stream())
                .mapToInt(FileNames.ChangeFile::number)
                .min()
                .orElse(load.deltas + 1);
        var tracked = new TreeMap<>(load.tracked);
        tracked.remove("changeDate");
        return new TableState(
                name,
                schema,
                table,
                stem,
                null,
                null,
                load.files,
                List.of(),
                load.columns,
                null,
                load.columns.keySet().stream()
                        .filter(column -> "pseudonym".equals(load.columns.get(column)))
                        .sorted()
                        .toList(),
                load.fingerprint.get("pseudonym key"),
                load.textDates,
                new TableState.Deltas("version 1", first, load.deltas),
                null,
                new TrackedValues(tracked),
                TrackedValues.NONE,
                null,
                null,
                null,
                null);
    }

    /** Gives the rows of an output that has been brought forward: of those with one key, that of the latest file. */
    static void read(Path folder, TableState state, List<String> key, Scratch scratch, CellWriter writer)
            throws IOException {
        var superseded = new BitSet();
        if (!key.isEmpty()) {
            IndexedRows all =
                    scratch.index(Layout.of(state.header(), key), false, rows -> readLatestFirst(folder, state, rows));
            superseded.or(
                    scratch.compare(all, all, RowHashes.Identity.KEY).fresh().with(Comparison.Mark.REPEATED));
        }
        var position = new AtomicInteger();
        readLatestFirst(folder, state, row -> {
            if (superseded.isEmpty() || !superseded.get(position.getAndIncrement())) {
                writer.write(row);
            }
        });
    }

    private static void readLatestFirst(Path folder, TableState state, CellWriter writer) throws IOException {
        for (int i = state.files().size() - 1; i >= 0; i--) {
            CsvRecords.read(folder.resolve(state.files().get(i)), state.header().names(), writer);
        }
    }
}
