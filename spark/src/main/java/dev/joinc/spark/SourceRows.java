package dev.joinc.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.xxhash64;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Source;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.read.Splitter;
import dev.joinc.extractor.run.DeltaRules;
import dev.joinc.extractor.run.Run;
import dev.joinc.extractor.run.Stamp;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The rows of one table as data sets, which the executors read in the run's snapshot. Their columns are named by their
 * positions in the table, so that no name of the user's has to be parsed. A stamp and a mark follow.
 */
record SourceRows(SparkSession spark, SourceOptions options, Access access, Run run, Queries queries) {
    /** The stamp, salted with the epoch of its table's state. */
    static final String STAMP = "stamp";

    /** In a scan, 1 for a row with the stamp of the row before it. In a fetch, the mark that its key had. */
    static final String MARK = "mark";

    static String name(int position) {
        return "c" + position;
    }

    /** The positions of all written columns. */
    List<Integer> written() {
        return IntStream.range(0, queries.table().written().size()).boxed().toList();
    }

    List<Integer> key() {
        return queries.table().key().stream()
                .map(queries.table().written()::indexOf)
                .toList();
    }

    /** Some columns of all rows. */
    Dataset<Row> scan(List<Integer> columns, Stamp stamp, String epoch) throws ExtractorFailure {
        Source source = queries.table().plan().source();
        List<Expression> values = Stream.concat(
                        columns.stream().map(queries.table().written()::get), stamp.values().stream())
                .toList();
        List<ReadUnit> units = new Splitter(queries, run.snapshot().sizeOf(source.schema(), source.table()))
                .byKey(run.database(), partitions(), options.rowsPerPartition()).stream()
                        .map(range -> queries.within(range, values).orElseThrow())
                        .toList();
        var tasks = tasks(columns);
        return frame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .parallelize(units, units.size())
                        .flatMap(tasks::scan),
                columns,
                epoch);
    }

    /** The rows with some keys, each of which has a mark after it. One that cannot be fetched in time is left out. */
    Dataset<Row> fetch(Dataset<Row> keys, long count, PortablePlan plan, Duration patience, String epoch) {
        var tasks = tasks(written());
        List<Integer> key = key();
        return frame(
                keys.repartition((int) Math.min(partitions(), count / DeltaRules.KEYS_PER_BATCH + 1))
                        .sortWithinPartitions(key.stream()
                                .map(position -> col(name(position)))
                                .toArray(Column[]::new))
                        .javaRDD()
                        .mapPartitions(rows -> new KeyedRows(tasks, plan, key, rows, patience)),
                written(),
                epoch);
    }

    private int partitions() {
        return Objects.requireNonNullElse(options.partitions(), run.snapshot().usualReaders());
    }

    private RowTasks tasks(List<Integer> columns) {
        List<Conversion> conversions =
                columns.stream().map(queries.table().types().conversions()::get).toList();
        return new RowTasks(
                access,
                run.snapshot().entry(),
                new RowFitter(queries.table().name(), conversions, access.confidential()));
    }

    private Dataset<Row> frame(JavaRDD<Row> rows, List<Integer> columns, String epoch) {
        var schema = new StructType();
        for (int position : columns) {
            schema = schema.add(
                    name(position),
                    SparkTypes.of(
                            queries.table().types().conversions().get(position).type()));
        }
        return spark.createDataFrame(
                        rows, schema.add(STAMP, DataTypes.StringType).add(MARK, DataTypes.IntegerType))
                .withColumn(STAMP, when(col(STAMP).isNotNull(), xxhash64(lit(epoch), col(STAMP))));
    }
}
