package dev.joinc.spark;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.run.Run;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One table of an extraction file, compiled against the database when it is loaded. Relative dates count from then. */
final class JoincTable implements Table, SupportsRead {
    private static final Logger LOG = LoggerFactory.getLogger(JoincSource.class);

    private final SourceOptions options;
    private final Access access;
    private final Catalog catalog;
    private final TablePlan plan;
    private final Queries queries;

    private JoincTable(SourceOptions options, ExtractionFile file, ExtractionFile.Table table)
            throws InvalidInput, ExtractorFailure {
        this.options = options;
        this.access = options.access().forFile(file);
        Options how = Options.of(Load.FULL)
                .withVisibleRows(options.visibleRows())
                .withListener(new Listener() {
                    @Override
                    public void warning(Finding finding) {
                        LOG.warn("{}", finding);
                    }

                    @Override
                    public void note(String message) {
                        LOG.warn(message);
                    }
                });
        try (Database database = access.connect();
                Run run = Run.toLook(List.of(file), List.of(new LoadOrder.Step(file, table)), database, how)) {
            run.sampleCasts();
            this.catalog = run.snapshot().catalog();
            this.plan = run.tables().get(0);
            this.queries = new Queries(plan, Map.of(), finding -> {});
        }
        plan.types().note(plan.name()).ifPresent(LOG::warn);
    }

    static JoincTable open(SourceOptions options) {
        try {
            SourceFile source = SourceFile.read(options);
            ExtractionFile file = source.parse();
            List<ExtractionFile.Table> found = SourceFile.find(file, options.table());
            if (found.size() != 1) {
                throw SourceFile.noSuchTable(file);
            }
            source.check(
                    new LoadOrder.Step(file, found.get(0)), options.access().pseudonymKey());
            return new JoincTable(options, file, found.get(0));
        } catch (InvalidInput | ExtractorFailure failure) {
            throw new SourceFailure(failure.getMessage());
        }
    }

    @Override
    public String name() {
        return "joinc " + plan.name();
    }

    @Override
    @SuppressWarnings("deprecation") // Spark derives the newer form from this one.
    public StructType schema() {
        return SparkTypes.schema(plan.types().conversions());
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
        return new JoincScanBuilder(this);
    }

    SourceOptions options() {
        return options;
    }

    Access access() {
        return access;
    }

    TablePlan plan() {
        return plan;
    }

    Queries queries() {
        return queries;
    }

    /** A new snapshot, in which the tables must still be what they were when this one was loaded. */
    Snapshot snapshotOn(Database database) throws ExtractorFailure {
        var snapshot = new Snapshot(database, List.of(plan.entry().extraction()), options.visibleRows(), true);
        if (!snapshot.catalog().equals(catalog)) {
            throw new ExtractorFailure(
                    FailureCode.TABLE_ALTERED,
                    Excerpt.of(plan.name()) + " was altered after it was loaded. Load it again.");
        }
        plan.requireUnmasked(snapshot);
        return snapshot;
    }
}
