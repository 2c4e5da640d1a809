package dev.joinc.spark;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Source;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.read.Splitter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a table, as one partition for each range of its key. Spark may compute a partition again much later,
 * in another snapshot, so the ranges never go by where rows are stored.
 */
final class JoincScan implements Scan, Batch {
    private final JoincTable table;
    private final List<Conversion> columns;
    private final Condition filter;
    private final List<Filter> pushed;
    private final HeldSnapshot snapshot;
    private InputPartition @Nullable [] partitions;

    /** A range, which reaches its executor as plain data. */
    private static final class Range implements InputPartition {
        private static final long serialVersionUID = 1;

        private final ReadUnit unit;
        private final transient Runnable onScheduled;

        Range(ReadUnit unit, Runnable onScheduled) {
            this.unit = unit;
            this.onScheduled = onScheduled;
        }

        /** The driver asks this of each partition that a stage will compute, before it sends the reader factory. */
        @Override
        public String[] preferredLocations() {
            onScheduled.run();
            return new String[0];
        }
    }

    JoincScan(JoincTable table, List<Conversion> columns, Condition filter, List<Filter> pushed) {
        this.table = table;
        this.columns = columns;
        this.filter = filter;
        this.pushed = pushed;
        this.snapshot = new HeldSnapshot(table, SparkSession.active().sparkContext());
    }

    @Override
    public StructType readSchema() {
        return SparkTypes.schema(columns);
    }

    @Override
    public String description() {
        return table.name() + ", PushedFilters: " + pushed;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public synchronized InputPartition[] planInputPartitions() {
        if (partitions == null) {
            Set<String> names = columns.stream().map(Conversion::column).collect(Collectors.toSet());
            // A count needs no column, but a query does.
            List<Expression.Column> read = names.isEmpty()
                    ? List.of(table.plan().written().get(0))
                    : table.plan().written().stream()
                            .filter(column -> names.contains(column.name()))
                            .toList();
            List<Condition> ranges = snapshot.use(this::split);
            partitions = IntStream.range(0, ranges.size())
                    .mapToObj(i -> new Range(
                            table.queries()
                                    .within(Condition.all(filter, ranges.get(i)), read)
                                    .orElseThrow(),
                            () -> snapshot.expect(i)))
                    .toArray(InputPartition[]::new);
        }
        return partitions;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new FactoryOnDriver(this);
    }

    private List<Condition> split(Database database, Snapshot held) throws ExtractorFailure {
        Source source = table.plan().plan().source();
        int most = Objects.requireNonNullElse(table.options().partitions(), held.usualReaders());
        return new Splitter(table.queries(), held.sizeOf(source.schema(), source.table()))
                .byKey(database, most, table.options().rowsPerPartition());
    }

    private Factory factory() {
        return new Factory(
                table.access(),
                snapshot.entryForStage(requireNonNull(partitions).length),
                table.plan().name(),
                columns);
    }

    /** What an executor gets. */
    private record Factory(Access access, Snapshot.Entry snapshot, String table, List<Conversion> columns)
            implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            return new RangeReader(
                    access, snapshot, ((Range) partition).unit, new RowFitter(table, columns, access.confidential()));
        }
    }

    /**
     * Spark keeps a plan's factory for as long as the plan, and sends it to the executors whenever it starts a stage.
     * That is the one moment at which a source learns of a new execution, so the snapshot is chosen then.
     */
    private static final class FactoryOnDriver implements PartitionReaderFactory {
        private static final long serialVersionUID = 1;

        private final transient JoincScan scan;

        FactoryOnDriver(JoincScan scan) {
            this.scan = scan;
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            return scan.factory().createReader(partition);
        }

        private Object writeReplace() {
            return scan.factory();
        }
    }
}
