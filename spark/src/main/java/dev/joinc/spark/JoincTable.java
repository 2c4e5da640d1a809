package dev.joinc.spark;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.config.ParameterFile;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.run.PseudonymKeys;
import dev.joinc.extractor.run.Run;
import dev.joinc.extractor.run.Streams;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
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
        this.access = options.access()
                .keepingValuesOutOfErrors(file.tables().stream()
                        .anyMatch(each -> !each.extraction().pseudonymized().isEmpty()));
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
            ExtractionFile filled = withParameters(ExtractionFile.read(options.file()), options.parameters());
            ExtractionFile file = options.schema() == null ? filled : filled.withSchema(options.schema());
            ExtractionFile.Table table = choose(file, options.table());
            if (options.schema() != null && table.hasOwnSchema()) {
                throw new SourceFailure(
                        "The option `schema` does not apply to a table that has a `schema` of its own.");
            }
            String key = options.access().pseudonymKey();
            if (!table.extraction().pseudonymized().isEmpty() && (key == null || key.isBlank())) {
                throw new SourceFailure("Pseudonyms need a secret key. Set the option `pseudonymSecret`, or "
                        + Options.KEY_VARIABLE + " in the driver's environment.");
            }
            PseudonymKeys.require(List.of(new LoadOrder.Step(file, table)), key, false);
            Streams.requireNoKeptRows(List.of(new LoadOrder.Step(file, table)));
            file.selectingParameters(table).forEach((name, origin) -> {
                throw new SourceFailure("The parameter " + Excerpt.of(name) + " takes " + origin
                        + " from an output folder, and Spark has none. Give its value with the option `param." + name
                        + "`.");
            });
            return new JoincTable(options, file, table);
        } catch (IOException error) {
            throw new SourceFailure(ExtractorFailure.describe(error));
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

    /** An option has one text, so a list is written as it would be in a file. */
    private static ExtractionFile withParameters(ExtractionFile original, Map<String, String> values)
            throws InvalidInput {
        ExtractionFile file = original;
        var declared = new Names<>(file.parameters().keySet(), name -> name);
        for (Map.Entry<String, String> given : values.entrySet()) {
            String name = declared.find(given.getKey())
                    .orElseThrow(() -> new SourceFailure("The file declares no parameter " + Excerpt.of(given.getKey())
                            + "." + Spelling.didYouMean(declared.closestTo(given.getKey()))));
            file = requireNonNull(file.parameters().get(name)).list()
                    ? ParameterFile.parse("param." + name, "'" + name.replace("'", "''") + "': " + given.getValue())
                            .applyTo(List.of(file))
                            .get(0)
                    : file.withValue(name, given.getValue());
        }
        return file;
    }

    private static ExtractionFile.Table choose(ExtractionFile file, @Nullable String name) {
        List<ExtractionFile.Table> found = name == null
                ? file.tables()
                : Names.byEither(
                        name,
                        file.tables(),
                        ExtractionFile.Table::name,
                        table -> table.extraction().table());
        if (found.size() != 1) {
            throw new SourceFailure("Set the option `table` to one of the file's outputs: "
                    + file.tables().stream()
                            .map(table -> Excerpt.of(table.name()))
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        return found.get(0);
    }
}
