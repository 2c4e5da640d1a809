package dev.joinc.extractor;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Selection;
import java.util.List;

/** Sizes fetches by the width of a row, so that narrow rows come fast and wide ones fit in memory. */
final class FetchSize {
    private static final long BYTES_PER_FETCH = 8 << 20;
    private static final int MOST_ROWS = 10_000;
    private static final int FEW_ROWS = 1001;

    /** What a driver prefetches of a large object whose locator it holds. */
    private static final int BYTES_PER_LOCATOR = 64 << 10;

    private static final int BYTES_PER_CELL = 32;
    private static final int LONGEST_BOUNDED = 8000;

    private FetchSize() {}

    static int choose(Job job, CompiledTable table, Selection selection, List<Expression.Column> columns)
            throws ExtractorFailure {
        Integer chosen = job.options.fetchSize();
        if (chosen != null) {
            return chosen;
        } else if (selection.limit() != null && selection.limit() <= FEW_ROWS) {
            return forFewRows(columns);
        }
        List<Expression.Column> unbounded =
                columns.stream().filter(FetchSize::isUnbounded).toList();
        long bytes = columns.stream()
                .mapToLong(column -> BYTES_PER_CELL
                        + (isUnbounded(column)
                                ? 0
                                : 2L * Math.max(0, column.type().size())))
                .sum();
        if (!unbounded.isEmpty() && job.database.dialect().server().fetchesLargeValuesWhole()) {
            // The first rows say nothing of later ones, so the server is asked. Binary values travel as two digits a
            // byte.
            var widest = new Selection(new Selection.WidestRow(unbounded), selection.from(), selection.where(), null);
            bytes += 2 * job.database.number(table.doing("Reading"), table.query(widest));
        } else {
            bytes += (long) BYTES_PER_LOCATOR * unbounded.size();
        }
        return (int) Math.max(1, Math.min(MOST_ROWS, BYTES_PER_FETCH / bytes));
    }

    /** For a result so short that measuring it would cost more than small fetches do. */
    static int forFewRows(List<Expression.Column> columns) {
        return columns.stream().anyMatch(FetchSize::isUnbounded) ? 4 : 100;
    }

    private static boolean isUnbounded(Expression.Column column) {
        ColumnType type = column.type();
        boolean variable = type.isText()
                || type.kind() == Kind.BINARY
                || (type.kind() == Kind.OTHER && !type.name().matches("TIME.*|INTERVAL.*"));
        return variable && (type.size() == ColumnType.UNSTATED || type.size() > LONGEST_BOUNDED);
    }
}
