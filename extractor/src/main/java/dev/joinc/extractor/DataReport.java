package dev.joinc.extractor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an extraction's filters, joins and casts do to the real data.
 *
 * @param steps the rows left after each step, starting with all rows
 * @param plan the database's own plan, if it was asked for
 */
public record DataReport(
        String table,
        List<Step> steps,
        List<JoinFacts> joins,
        List<CastFacts> casts,
        List<UnmatchedValue> unmatched,
        List<TypeFacts> types,
        List<String> plan) {
    /** The extracted table's rows that are left after a step. */
    public record Step(String step, long rows) {}

    /**
     * One join, over the child rows that the joins above it reach. Each follows the join of its child.
     *
     * @param depth how many joins lie between its child and the extracted table
     * @param role {@code include}, {@code exclude} or {@code deltaOnly}
     * @param cardinality children to parents: 1:1, N:1, 1:N or N:M, or "none" if no row matches
     * @param duplicates the extra child rows that a plain inner join would have made
     * @param orphans the child rows without any parent, whatever the join's filter
     */
    public record JoinFacts(
            String child,
            String parent,
            int depth,
            String role,
            String cardinality,
            long childRows,
            long duplicates,
            long orphans) {}

    /**
     * One cast, over its whole table.
     *
     * @param values the values that are set
     * @param nulls how many of those the cast turns into NULL
     * @param unset the values that are not NULL but blank or an all-zero date, which it turns into NULL too
     */
    public record CastFacts(String table, String cast, long values, long nulls, long unset) {}

    /**
     * One column whose type the file has chosen, over the rows of a full load.
     *
     * @param values those that are not NULL
     * @param unfit how many of them have no exact form in the type
     * @param orNull whether those become NULL. If not, they stop a load into Parquet
     */
    public record TypeFacts(String column, String type, long values, long unfit, boolean orNull) {}

    /**
     * A typed value that no row of its table has. For a pseudonymized column, both texts are null.
     *
     * @param column the column, or the expression that the value is compared with
     * @param stored a value that the table has and that differs only in leading zeros, letter case or outer blanks, or null
     */
    public record UnmatchedValue(
            String table,
            String column,
            @Nullable String value,
            @Nullable String stored) {}
}
