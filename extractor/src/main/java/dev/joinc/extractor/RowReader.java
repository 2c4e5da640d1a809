package dev.joinc.extractor;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.extractor.jdbc.CellReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams a table's rows as the texts that are written, and shows the trackers their columns on the way. */
final class RowReader {
    private static final int ROWS_PER_PROGRESS = 256;

    private final Job job;
    private final CompiledTable table;
    private final Pseudonyms pseudonyms;
    private final List<Tracker> trackers;

    /** The written columns, then those that only trackers need. */
    private final List<Expression.Column> columns;

    /** Takes one row. */
    @FunctionalInterface
    interface Sink {
        void accept(@Nullable String[] row) throws ExtractorFailure;
    }

    record Result(long rows, boolean cutShort) {}

    RowReader(Job job, CompiledTable table, Pseudonyms pseudonyms, List<Tracker> trackers) {
        this.job = job;
        this.table = table;
        this.pseudonyms = pseudonyms;
        this.trackers = trackers;
        this.columns = Stream.concat(
                        table.plan().columns().stream(), trackers.stream().map(Tracker::column))
                .distinct()
                .toList();
    }

    List<String> header() {
        return table.plan().columns().stream().map(Expression.Column::name).toList();
    }

    /** One row more than the limit is asked for, which tells whether the limit kept any out. */
    Result read(@Nullable Long limit, Sink sink) throws ExtractorFailure {
        Selection load = table.plan().selection(job.options.load(), table.cursor() != null);
        var selection = new Selection(
                new Selection.Values(columns), load.from(), load.where(), limit == null ? null : limit + 1);
        job.options.listener().progress(table.name(), 0);
        int fetchSize = FetchSize.choose(job, table, selection, columns);
        return job.database.query(
                table.doing("Reading"),
                table.query(selection),
                fetchSize,
                rows -> copy(rows, limit == null ? Long.MAX_VALUE : limit, sink));
    }

    private Result copy(ResultSet rows, long limit, Sink sink) throws SQLException, ExtractorFailure {
        CellReader[] readers = columns.stream().map(this::reader).toArray(CellReader[]::new);
        int[] tracked = trackers.stream()
                .mapToInt(tracker -> columns.indexOf(tracker.column()))
                .toArray();
        @Nullable String[] cells = new String[readers.length];
        int written = table.plan().columns().size();
        String doing = table.doing("Reading");
        long count = 0;
        while (rows.next()) {
            if (count == limit) {
                return new Result(count, true);
            }
            for (int i = 0; i < cells.length; i++) {
                cells[i] = readers[i].read(rows, i + 1);
            }
            for (int i = 0; i < tracked.length; i++) {
                trackers.get(i).see(cells[tracked[i]]);
            }
            sink.accept(Arrays.copyOf(cells, written));
            job.database.requireRunning(doing);
            if (++count % ROWS_PER_PROGRESS == 0) {
                job.options.listener().progress(table.name(), count);
            }
        }
        // A driver may end a cancelled result as if it were complete.
        job.database.requireRunning(doing);
        return new Result(count, false);
    }

    private CellReader reader(Expression.Column column) {
        CellReader clear = CellReader.of(column.type(), job.database.dialect().server());
        if (!table.plan().pseudonymized().contains(column)) {
            return clear;
        }
        return (row, index) -> {
            String text = clear.read(row, index);
            return text == null ? null : pseudonyms.hash(text, column.type());
        };
    }
}
