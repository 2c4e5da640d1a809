package dev.joinc.extractor.run;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.read.UnitReader;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads rows of a table by their keys, in batches that the run's readers share, for as long as its patience lasts. */
record KeyFetch(
        TableSource source, Projection rows, TableWriter to, AtomicLong patienceNanos, AtomicBoolean incomplete) {
    KeyFetch(TableSource source, Projection rows, TableWriter to, int readers, Duration keyScan) {
        this(source, rows, to, new AtomicLong(DeltaRules.patience(keyScan).toNanos() * readers), new AtomicBoolean());
    }

    /**
     * Reads the rows whose keys stand at some positions.
     *
     * @param mustExist whether it is a doubt if a key brings no row
     */
    void fetch(IndexedRows keys, BitSet positions, boolean mustExist) throws IOException, ExtractorFailure, Doubt {
        int batches = (positions.cardinality() + DeltaRules.KEYS_PER_BATCH - 1) / DeltaRules.KEYS_PER_BATCH;
        try (IndexedRows.Cursor cursor = keys.cursor(positions)) {
            source.inParallel(rows, to, batches, (reader, writer, files) -> {
                for (Set<List<@Nullable String>> batch = next(cursor); !batch.isEmpty(); batch = next(cursor)) {
                    if (!read(batch, reader, writer) || (mustExist && !batch.isEmpty())) {
                        incomplete.set(true);
                    }
                }
            });
        }
        Doubt.raiseIf(incomplete.get() && patienceNanos.get() < 0, Doubt.SLOW_FETCH);
        Doubt.raiseIf(incomplete.get(), Doubt.INCOMPLETE_FETCH);
    }

    private synchronized Set<List<@Nullable String>> next(IndexedRows.Cursor cursor) throws IOException {
        var batch = new LinkedHashSet<List<@Nullable String>>();
        while (!incomplete.get() && batch.size() < DeltaRules.KEYS_PER_BATCH && cursor.next()) {
            batch.add(cursor.key().texts());
        }
        return batch;
    }

    /** Removes from the set the keys whose rows came. False if they were not asked for. */
    private boolean read(Set<List<@Nullable String>> keys, UnitReader reader, CellWriter writer)
            throws IOException, ExtractorFailure {
        Optional<ReadUnit> unit = source.queries().withKeys(rows.values(), keys);
        if (unit.isEmpty() || patienceNanos.get() < 0) {
            return false;
        }
        long start = System.nanoTime();
        reader.read(
                unit.get(),
                row -> {
                    // A database may ignore letter case or trailing blanks, and so bring rows of other keys too.
                    if (keys.remove(rows.layout().keyOf(row))) {
                        writer.write(row);
                    }
                },
                count -> {});
        patienceNanos.addAndGet(start - System.nanoTime());
        return true;
    }
}
