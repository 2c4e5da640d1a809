package dev.joinc.spark;

import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.read.UnitReader;
import dev.joinc.extractor.run.DeltaRules;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the rows of some keys on an executor, in batches. A key that could not be asked for gives a row without values,
 * whose mark says why.
 */
final class KeyedRows implements Iterator<Row> {
    static final int NOT_ASKED = -1;
    static final int TOO_SLOW = -2;

    private final RowTasks tasks;
    private final PortablePlan.@Nullable Compiled plan;
    private final List<Integer> key;
    private final Iterator<Row> keys;
    private final Database database;
    private final UnitReader reader;
    private final Queue<Row> fetched = new ArrayDeque<>();
    private long patienceNanos;

    KeyedRows(RowTasks tasks, PortablePlan plan, List<Integer> key, Iterator<Row> keys, Duration patience)
            throws InvalidInput {
        this.tasks = tasks;
        this.plan = plan.compile().orElse(null);
        this.key = key;
        this.keys = keys;
        this.patienceNanos = patience.toNanos();
        try {
            this.database = tasks.access().connect();
            RowTasks.closeWithTask(database::close);
            tasks.snapshot().enter(database);
        } catch (ExtractorFailure failure) {
            throw new SourceFailure(failure);
        }
        this.reader = new UnitReader(
                database,
                tasks.access().confidential() ? tasks.access().pseudonymKey() : null,
                tasks.access().fetchSize());
    }

    @Override
    public boolean hasNext() {
        try {
            while (fetched.isEmpty() && keys.hasNext()) {
                fetchBatch();
            }
        } catch (ExtractorFailure failure) {
            throw new SourceFailure(failure);
        } catch (IOException impossible) {
            throw new IllegalStateException("Fetching writes no file", impossible);
        }
        return !fetched.isEmpty();
    }

    @Override
    public Row next() {
        return fetched.remove();
    }

    private void fetchBatch() throws ExtractorFailure, IOException {
        List<Conversion> columns = tasks.fitter().columns();
        var marks = new LinkedHashMap<List<@Nullable String>, Integer>();
        while (marks.size() < DeltaRules.KEYS_PER_BATCH && keys.hasNext()) {
            Row row = keys.next();
            marks.put(
                    IntStream.range(0, key.size())
                            .mapToObj(i -> SparkTypes.text(row.get(i), columns.get(key.get(i))))
                            .toList(),
                    row.getInt(key.size()));
        }
        Optional<ReadUnit> unit =
                plan == null ? Optional.empty() : plan.queries().withKeys(plan.values(), marks.keySet());
        if (unit.isEmpty() || patienceNanos < 0) {
            fetched.add(tasks.row(new Cells(columns.size()), unit.isEmpty() ? NOT_ASKED : TOO_SLOW));
            return;
        }
        long start = System.nanoTime();
        reader.read(
                unit.get(),
                cells -> {
                    // A database may ignore letter case or trailing blanks, and so bring rows of other keys too.
                    Integer mark = marks.remove(key.stream()
                            .map(position -> SparkTypes.text(
                                    SparkTypes.value(tasks.fitter().fit(cells, position), columns.get(position)),
                                    columns.get(position)))
                            .toList());
                    if (mark != null) {
                        fetched.add(tasks.row(cells, mark));
                    }
                },
                rows -> {});
        patienceNanos -= System.nanoTime() - start;
        tasks.snapshot().requireIntact(database);
    }
}
