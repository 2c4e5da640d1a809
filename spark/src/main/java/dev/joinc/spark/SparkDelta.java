package dev.joinc.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.xxhash64;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.run.DeltaRules;
import dev.joinc.extractor.run.Doubt;
import dev.joinc.extractor.run.Stamp;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Finds what has changed in a table, on the executors. It scans the keys and stamps, compares them with the Spark table's,
 * and fetches the rows that differ. The driver sees only counts.
 */
record SparkDelta(SourceRows source, SparkTable target, Stamp stamp, String epoch) {
    // Each key that needs a look gets one of these marks.
    static final int GONE = 1;
    private static final int CHANGED = 2;
    private static final int SPOT = 3;

    /** A hash of a held row's values, if the row was drawn for the spot check. */
    private static final String CONTENT = "content";

    /**
     * The rows to merge.
     *
     * @param rows those that the table then has
     */
    record Changes(Dataset<Row> marked, long rows, long written, long deleted, boolean missed) {}

    Changes find(long held, PortablePlan plan) throws ExtractorFailure, Doubt {
        Instant start = Instant.now();
        Dataset<Row> keys = compare(held).localCheckpoint();
        Duration patience = DeltaRules.patience(Duration.between(start, Instant.now()));
        Row counts = keys.agg(
                        marked(GONE),
                        marked(CHANGED),
                        marked(SPOT),
                        count_if(col("repeated")),
                        count_if(col("echo")),
                        count_if(col("held").equalTo(0)))
                .first();
        long gone = counts.getLong(0);
        long changed = counts.getLong(1);
        long spots = counts.getLong(2);
        long rows = held - gone + counts.getLong(5);
        Doubt.raiseIf(counts.getLong(3) > 0, Doubt.NOT_UNIQUE);
        Doubt.raiseIf(counts.getLong(4) > 0, Doubt.SAME_CHECKSUMS);
        // Without one snapshot a scan can miss a row that moves, so a key is asked for once more before it counts as
        // gone.
        boolean consistent = source.run().snapshot().isConsistent()
                && source.run().snapshot().usualReaders() > 1;
        long wanted = changed + (consistent ? 0 : gone);
        DeltaRules.requireFew(wanted, rows);

        Dataset<Row> asked = keys.where(col(SourceRows.MARK).notEqual(GONE).or(lit(!consistent)))
                .select(keyAnd(col(SourceRows.MARK)));
        Dataset<Row> fetched =
                source.fetch(asked, wanted + spots, plan, patience, epoch).localCheckpoint();
        Row found = fetched.agg(
                        marked(GONE),
                        marked(CHANGED),
                        marked(SPOT),
                        marked(KeyedRows.NOT_ASKED),
                        marked(KeyedRows.TOO_SLOW))
                .first();
        Doubt.raiseIf(found.getLong(4) > 0, Doubt.SLOW_FETCH);
        Doubt.raiseIf(
                found.getLong(3) > 0 || found.getLong(1) < changed || found.getLong(2) < spots, Doubt.INCOMPLETE_FETCH);

        long back = found.getLong(0);
        Dataset<Row> deleted = withMark(keys, GONE)
                .select(keyAnd(col(SourceRows.MARK)))
                .except(withMark(fetched, GONE).select(keyAnd(col(SourceRows.MARK))));
        Dataset<Row> written =
                fetched.where(col(SourceRows.MARK).notEqual(SPOT)).withColumn(SourceRows.MARK, lit(CHANGED));
        return new Changes(
                written.unionByName(deleted, true),
                rows + back,
                changed + back,
                gone - back,
                spots > 0 && hasMissed(keys, fetched));
    }

    /** One row for each key that is new, changed, gone, drawn for the spot check or in doubt. */
    private Dataset<Row> compare(long held) throws ExtractorFailure {
        Column drawn = pmod(xxhash64(keyAnd(lit(new SplittableRandom().nextLong()))), lit(Math.max(1, held)))
                .lt(source.run().options().spotChecks());
        Column fresh = col("fresh");
        Column stamped = col(SourceRows.STAMP);
        return source.scan(source.key(), stamp, epoch)
                .withColumn("fresh", lit(true))
                .unionByName(
                        target.rows()
                                .select(keyAnd(
                                        stamped,
                                        when(drawn, content()).as(CONTENT),
                                        lit(false).as("fresh"))),
                        true)
                .groupBy(keyAnd())
                .agg(
                        count_if(fresh).as("scanned"),
                        count_if(not(fresh)).as("held"),
                        max(when(fresh, stamped)).as(SourceRows.STAMP),
                        max(when(not(fresh), stamped)).as("before"),
                        max(CONTENT).as(CONTENT),
                        count_if(col(SourceRows.MARK).equalTo(1))
                                .gt(0)
                                .and(lit(stamp.isChecksum()))
                                .as("echo"))
                .withColumn("repeated", col("scanned").gt(1).or(col("held").gt(1)))
                .withColumn(
                        SourceRows.MARK,
                        when(col("scanned").equalTo(0), GONE)
                                .when(not(coalesce(stamped.equalTo(col("before")), lit(false))), CHANGED)
                                .when(col(CONTENT).isNotNull(), SPOT))
                .where(col(SourceRows.MARK).isNotNull().or(col("repeated")).or(col("echo")));
    }

    /** Whether a row has other values than the held one, and the same stamp. */
    private boolean hasMissed(Dataset<Row> keys, Dataset<Row> fetched) {
        Column stamped = col(SourceRows.STAMP);
        return withMark(keys, SPOT)
                        .select(keyAnd(stamped, col(CONTENT)))
                        .union(withMark(fetched, SPOT).select(keyAnd(stamped, content())))
                        .groupBy(keyAnd(stamped))
                        .agg(max(CONTENT).notEqual(min(CONTENT)).as("differs"))
                        .where(col("differs"))
                        .count()
                > 0;
    }

    /** Spark's hash passes over a NULL, so each column also says whether it is one. */
    private Column content() {
        return xxhash64(source.written().stream()
                .map(position -> col(SourceRows.name(position)))
                .flatMap(column -> Stream.of(column, column.isNull()))
                .toArray(Column[]::new));
    }

    private Column[] keyAnd(Column... more) {
        return Stream.concat(source.key().stream().map(position -> col(SourceRows.name(position))), Stream.of(more))
                .toArray(Column[]::new);
    }

    private static Column marked(int mark) {
        return count_if(col(SourceRows.MARK).equalTo(mark));
    }

    private static Dataset<Row> withMark(Dataset<Row> rows, int mark) {
        return rows.where(col(SourceRows.MARK).equalTo(mark));
    }
}
