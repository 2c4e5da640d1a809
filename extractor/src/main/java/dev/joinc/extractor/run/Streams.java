package dev.joinc.extractor.run;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.ValueText;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.Column;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.rows.Row;
import dev.joinc.extractor.rows.RowWriter;
import dev.joinc.extractor.rows.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads rows for the caller, and not for a folder. */
public record Streams(Run run) {
    /** A row for a sink of the caller's. Its Java values are made only when they are asked for. */
    private record TypedRow(List<Column> columns, Cells cells) implements Row {
        @Override
        public @Nullable Object get(int column) {
            String text = text(column);
            Column described = columns.get(column);
            return text == null || described.pseudonymized() ? text : ValueText.parse(text, described.type());
        }

        @Override
        public @Nullable String text(int column) {
            return cells.text(column);
        }
    }

    /**
     * Gives the first rows of a table, as they would be written.
     *
     * @return whether a load would bring more
     */
    public boolean preview(TablePlan table, int rows, Consumer<List<@Nullable String>> to)
            throws InvalidInput, ExtractorFailure {
        long limit = Objects.requireNonNullElse(table.plan().limit(), Long.MAX_VALUE);
        var source = new TableSource(run, new Queries(table, Map.of(), run.reporter()::warn));
        Projection what = Projection.ofRows(table, FileFormat.CSV, Stamp.NONE);
        long most = Math.min(rows, limit);
        Queries queries = source.queries();
        ReadUnit unit = run.options().load() == Load.FULL
                ? queries.all(what.values(), most)
                : queries.changed(what.values(), Map.of(), Map.of(), most).orElseThrow();
        CellWriter writer =
                row -> to.accept(row.texts().subList(0, table.written().size()));
        try {
            return source.readHere(unit, what, writer).cutShort() && rows < limit;
        } catch (IOException error) {
            throw source.failure(error);
        }
    }

    /** Refuses a table that would have to give rows which only a folder can hold. */
    public static void requireNoKeptRows(List<LoadOrder.Step> steps) throws InvalidInput {
        for (LoadOrder.Step step : steps) {
            if (step.table().keepsDeleted()) {
                String message =
                        "Only an output folder can keep deleted rows. Read the folder that `joinc run` writes, or remove `keepDeleted`.";
                throw new InvalidInput(step.file()
                        .place(
                                step.table(),
                                List.of(Diagnostic.about("keepDeleted", Code.UNSUPPORTED_SETTING, message))));
            }
        }
    }

    /** Gives every row of a run's tables to a sink, on this thread. */
    public void read(Sink sink) throws InvalidInput, ExtractorFailure {
        var parameters = new ParameterValues(run, null);
        for (TablePlan table : run.tables()) {
            var source = new TableSource(run, parameters.queries(table));
            Projection what = Projection.ofRows(table, FileFormat.CSV, Stamp.NONE);
            ReadUnit unit = source.queries().all(what.values(), table.plan().limit());
            try {
                RowWriter writer = sink.start(
                        table.name(), unit.columns().subList(0, table.written().size()));
                source.readHere(unit, what, row -> writer.write(new TypedRow(unit.columns(), row)));
                sink.finish(table.name());
            } catch (IOException error) {
                throw source.failure(error);
            }
            parameters.add(table, source.tracked());
        }
    }
}
