package dev.joinc.extractor.read;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.KeySample;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Splits the rows that a table's full load selects into ranges. */
public record Splitter(Queries queries, Snapshot.Size size) {
    private static final int KEYS_PER_FETCH = 5000;

    /**
     * What is known of where a table's rows lie.
     *
     * @param position the pseudocolumn that was sampled, or null for the key
     * @param keys null if the table is read in one piece
     * @param rows about how many there are, or null if that is not known
     */
    public record Sample(
            @Nullable String position,
            @Nullable KeySample keys,
            @Nullable Long rows) {
        /** See {@link KeySample#boundaries}. */
        public List<List<String>> boundaries(int most, boolean tapering) {
            return keys == null
                    ? List.of()
                    : keys.boundaries(most, tapering).stream()
                            .map(boundary ->
                                    boundary.stream().map(String::valueOf).toList())
                            .toList();
        }
    }

    /** At most so many ranges of the key, each with about so many rows or more. */
    public List<Condition> byKey(Database database, int most, long fewestRows) throws ExtractorFailure {
        Sample sample = most == 1 ? none() : sample(database, false, fewestRows);
        long worth = Objects.requireNonNullElse(sample.rows, 0L) / fewestRows;
        return ranges(null, sample.boundaries((int) Math.max(1, Math.min(most, worth)), false));
    }

    /** The conditions of the ranges between some boundaries. Each row meets exactly one, whatever the boundaries are. */
    public List<Condition> ranges(@Nullable String position, List<List<String>> boundaries) {
        return boundaries.isEmpty()
                ? List.of(Condition.always(true))
                : new KeySample(
                                queries.selected(),
                                columns(position),
                                0,
                                false,
                                queries.table().compiled().rules())
                        .rangesAt(boundaries);
    }

    /** For a table that is read in one piece. */
    public Sample none() {
        boolean all = queries.selected().condition().isTrue()
                && queries.table().plan().limit() == null;
        return new Sample(null, null, all ? size.rows() : null);
    }

    /**
     * Asks the database, unless the table is too small for two ranges of so many rows.
     *
     * @param oneSnapshot whether all ranges will be read in the snapshot of this connection. An update moves a row, so
     *     only then can they go by where the rows are stored, which needs neither a key nor an index
     */
    public Sample sample(Database database, boolean oneSnapshot, long fewestRows) throws ExtractorFailure {
        Plan plan = queries.table().plan();
        Scan all = queries.selected();
        String position = oneSnapshot && KeySample.isSplittable(plan) ? size.positionColumn() : null;
        List<Expression.Column> columns = columns(position);
        Long stored = size.rows();
        if (columns.isEmpty() || (stored != null && stored < 2 * fewestRows)) {
            return none();
        }
        String doing = "Splitting " + Excerpt.of(plan.source().table());
        long about = stored != null ? stored : database.number(doing, queries.sql(all.count()));
        if (about < 2 * fewestRows) {
            return new Sample(null, null, about);
        }
        var sample = new KeySample(
                all, columns, about, stored != null, database.dialect().rules());
        JdbcDialect server = JdbcDialect.of(database.dialect().rules());
        List<ColumnMapping> mappings = columns.stream()
                .map(column -> ColumnMapping.of(column.type(), server))
                .toList();
        database.query(doing, queries.sql(sample.scan()), KEYS_PER_FETCH, rows -> {
            while (rows.next()) {
                var key = new ArrayList<@Nullable String>();
                for (ColumnMapping mapping : mappings) {
                    key.add(mapping.readText(rows, key.size() + 1));
                }
                sample.add(key);
            }
            return sample;
        });
        return new Sample(position, sample, sample.estimate());
    }

    private List<Expression.Column> columns(@Nullable String position) {
        Plan plan = queries.table().plan();
        return position == null
                ? KeySample.columnsOf(plan)
                : List.of(
                        new Expression.Column(plan.source(), position, ColumnType.ROW_POSITION, false, Place.NOWHERE));
    }
}
