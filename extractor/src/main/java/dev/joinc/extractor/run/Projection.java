package dev.joinc.extractor.run;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.index.Layout;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/** What a statement reads of each row of a table, and where the parts of a stored row stand among that. */
record Projection(List<Expression> values, Stamp stamp, Layout layout) {
    /** The written columns, and then the other watched and tracked ones and the stamp. */
    static Projection ofRows(TablePlan table, FileFormat format, Stamp stamp) {
        return of(table, format, stamp, table.written(), table.written().size());
    }

    /** The same with the key alone in place of the written columns. */
    static Projection ofKeys(TablePlan table, FileFormat format, Stamp stamp) {
        return of(table, format, stamp, table.key(), 0);
    }

    /** A writer of rows as they are read. It makes room for the mark of a deleted row, if the table has one. */
    CellWriter storing(CellWriter to) {
        if (!layout.header().marksDeleted() || layout.written() == 0) {
            return to;
        }
        int mark = layout.written() - 1;
        return row -> to.write(row.withNullAt(mark));
    }

    private static Projection of(
            TablePlan table, FileFormat format, Stamp stamp, List<Expression.Column> first, int written) {
        var distinct = new LinkedHashSet<Expression>(first);
        distinct.addAll(table.watched());
        table.tracked().forEach(each -> distinct.add(each.column()));
        distinct.addAll(stamp.values());
        List<Expression> values = List.copyOf(distinct);
        List<Conversion> typed = format == FileFormat.PARQUET ? table.types().conversions() : List.of();
        var header = new Header(
                table.written().stream().map(Expression.Column::name).toList(),
                typed.stream().map(Conversion::type).toList());
        int marks = table.keepsDeleted() && written > 0 ? 1 : 0;
        Function<Expression, Integer> position =
                value -> values.indexOf(value) + (values.indexOf(value) < written ? 0 : marks);
        return new Projection(
                values,
                stamp,
                new Layout(
                        table.keepsDeleted() ? header.markingDeleted() : header,
                        written + marks,
                        table.keyNames(),
                        table.key().stream().map(position).toList(),
                        table.watched().stream().map(position).toList(),
                        stamp.values().stream().map(position).toList(),
                        typed.isEmpty()
                                ? typed
                                : first.stream()
                                        .map(table.written()::indexOf)
                                        .map(typed::get)
                                        .toList()));
    }
}
