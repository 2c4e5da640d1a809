package dev.joinc.spark;

import dev.joinc.compiler.Spelling;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.grammar.Excerpt;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The Spark table that holds one output: its columns, and then a stamp. */
final class SparkTable {
    private static final String STAMP = "_joinc_stamp";

    private final SparkSession spark;
    private final String label;
    private final String name;
    private final List<String> columns;
    private final StructType schema;
    private @Nullable SyncState state;

    /** Reads the table's state, and refuses a table that Sync did not create. */
    SparkTable(SparkSession spark, String database, TablePlan table) {
        this.spark = spark;
        this.label = database + "." + table.name();
        this.name = Stream.of(label.split("\\.", -1)).map(SparkTable::quote).collect(Collectors.joining("."));
        this.schema = SparkTypes.schema(table.types().conversions()).add(STAMP, DataTypes.LongType);
        this.columns = List.of(schema.fieldNames());
        if (!table.name().matches("\\w+")) {
            throw new SourceFailure("The name of a Spark table has only letters, digits and underscores. Give "
                    + Excerpt.of(table.name()) + " a `target`.");
        }
        requireDistinct(columns, "Name one of them under `excludeColumns`.");
        if (spark.catalog().tableExists(name)) {
            this.state = spark.sql("SHOW TBLPROPERTIES " + name).collectAsList().stream()
                    .filter(property -> property.getString(0).equals(SyncState.PROPERTY))
                    .findFirst()
                    .flatMap(property -> SyncState.parse(property.getString(1)))
                    .orElseThrow(
                            () -> new SourceFailure(
                                    label
                                            + " is not a table that this version of Sync has created. Choose another database or `target`, or drop it."));
        }
    }

    static void requireDistinct(List<String> names, String advice) {
        Spelling.caseClash(names).ifPresent(both -> {
            throw new SourceFailure("To Spark, " + both + " are one name. " + advice);
        });
    }

    String label() {
        return label;
    }

    /** Null if the table does not exist. */
    @Nullable
    SyncState state() {
        return state;
    }

    boolean hasTheOutputsColumns() {
        return Arrays.equals(
                spark.table(name).dtypes(),
                spark.createDataFrame(List.<Row>of(), schema).dtypes());
    }

    long count() {
        return spark.table(name).count();
    }

    /** Its rows, with the names of {@link SourceRows}. It must have the output's columns. */
    Dataset<Row> rows() {
        return spark.table(name)
                .toDF(IntStream.range(0, columns.size())
                        .mapToObj(this::inSource)
                        .toArray(String[]::new));
    }

    /** Makes some rows its only ones, and creates it if it is missing. */
    void overwrite(Dataset<Row> source, SyncState next) {
        Dataset<Row> rows = source.drop(SourceRows.MARK).toDF(columns.toArray(String[]::new));
        if (state != null) {
            boolean changed = !hasTheOutputsColumns();
            if (changed
                    && Stream.of(schema.fields())
                            .anyMatch(field -> field.dataType().equals(DataTypes.TimestampNTZType))) {
                // Delta allows this type by itself only in a new table.
                set("delta.feature.timestampNtz", "supported");
            }
            save(next);
            rows.write()
                    .format("delta")
                    .mode("overwrite")
                    .option("overwriteSchema", changed)
                    .saveAsTable(name);
            return;
        }
        try {
            // Only a table that maps its columns can have names such as "Posting Date".
            rows.writeTo(name)
                    .using("delta")
                    .tableProperty("delta.columnMapping.mode", "name")
                    .tableProperty(SyncState.PROPERTY, next.text())
                    .create();
            state = next;
        } catch (TableAlreadyExistsException rival) {
            throw new SourceFailure("Another job has just created " + label + ". Run one Sync at a time.");
        }
    }

    /** Applies some rows in one commit. Those with a mark are deleted, and the others take the place of those with their keys. */
    void merge(Dataset<Row> changes, List<Integer> key, int deleted) {
        Function<Integer, String> source = position -> "s." + inSource(position);
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        changes.createOrReplaceTempView("joinc_changes");
        spark.sql("""
                MERGE INTO %s t USING joinc_changes s ON %s
                WHEN MATCHED AND s.%s = %s THEN DELETE
                WHEN MATCHED THEN UPDATE SET %s
                WHEN NOT MATCHED AND s.%3$s <> %4$s THEN INSERT (%s) VALUES (%s)""".formatted(
                name,
                join(key, position -> "t." + quote(columns.get(position)) + " <=> " + source.apply(position), " AND "),
                SourceRows.MARK,
                deleted,
                join(all, position -> "t." + quote(columns.get(position)) + " = " + source.apply(position), ", "),
                join(all, position -> quote(columns.get(position)), ", "),
                join(all, source, ", ")));
    }

    void save(SyncState next) {
        if (!next.equals(state)) {
            set(SyncState.PROPERTY, next.text());
            state = next;
        }
    }

    private void set(String property, String value) {
        spark.sql("ALTER TABLE " + name + " SET TBLPROPERTIES ('" + property + "' = '" + value + "')");
    }

    private String inSource(int position) {
        return position == columns.size() - 1 ? SourceRows.STAMP : SourceRows.name(position);
    }

    private static String join(List<Integer> positions, Function<Integer, String> part, String separator) {
        return positions.stream().map(part).collect(Collectors.joining(separator));
    }

    private static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
