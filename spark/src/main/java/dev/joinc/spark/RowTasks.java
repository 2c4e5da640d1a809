package dev.joinc.spark;

import static org.apache.spark.sql.functions.count;

import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.ReadUnit;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What an executor needs to turn a table's cells into rows: their values, their stamp as text, and a mark. */
record RowTasks(Access access, Snapshot.Entry snapshot, RowFitter fitter) implements Serializable {
    /** The rows of a unit. One is marked if it has the stamp of the row before it. */
    Iterator<Row> scan(ReadUnit unit) {
        var stream = new CellStream(access, snapshot, unit);
        closeWithTask(stream::close);
        return new Iterator<>() {
            private @Nullable String last;

            @Override
            public boolean hasNext() {
                return stream.hasNext();
            }

            @Override
            public Row next() {
                Cells cells = stream.next();
                String before = last;
                last = stampOf(cells);
                return row(cells, last, last != null && last.equals(before) ? 1 : 0);
            }
        };
    }

    Row row(Cells cells, int mark) {
        return row(cells, stampOf(cells), mark);
    }

    private Row row(Cells cells, @Nullable String stamp, int mark) {
        int count = fitter.columns().size();
        var values = new Object[count + 2];
        for (int i = 0; i < count; i++) {
            values[i] = SparkTypes.value(fitter.fit(cells, i), fitter.columns().get(i));
        }
        values[count] = stamp;
        values[count + 1] = mark;
        return RowFactory.create(values);
    }

    static void closeWithTask(Runnable closing) {
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> closing.run());
    }

    private @Nullable String stampOf(Cells cells) {
        List<@Nullable String> parts = IntStream.range(fitter.columns().size(), cells.size())
                .mapToObj(cells::text)
                .toList();
        return parts.isEmpty() || parts.stream().anyMatch(Objects::isNull) ? null : String.join(" ", parts);
    }
}
