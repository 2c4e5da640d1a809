package dev.joinc.compiler.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query.
 *
 * @param from the tables; more than one only where pairs of rows are counted
 * @param limit the most rows to return, or null
 */
public record Selection(
        Output output,
        List<Source> from,
        Condition where,
        @Nullable Long limit) {
    /** A query that counts rows. */
    public static Selection count(Condition where, Source... from) {
        return new Selection(new Count(), List.of(from), where, null);
    }

    /** What a query returns. */
    public sealed interface Output {}

    /** These values of each row, or all columns if the list is empty. */
    public record Values(List<? extends Expression> expressions) implements Output {}

    /** The number of rows. */
    public record Count() implements Output {}

    /** The most bytes that these columns take together in one row. */
    public record WidestRow(List<Expression.Column> columns) implements Output {}
}
