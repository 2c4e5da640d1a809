package dev.joinc.extractor.run;

import dev.joinc.compiler.Extraction;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Readers;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.plan.TablePlans;
import dev.joinc.extractor.read.CastSampler;
import dev.joinc.extractor.read.ClientCheck;
import dev.joinc.extractor.track.SourceClock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One snapshot of a database, the connections that read it, and the tables that have been compiled against it.
 *
 * @param files all its files, also those whose tables it leaves out
 * @param tables in the order of loading
 * @param started when its first attempt started
 */
public record Run(
        List<ExtractionFile> files,
        Database database,
        Options options,
        Reporter reporter,
        Snapshot snapshot,
        Readers readers,
        List<TablePlan> tables,
        Instant started)
        implements AutoCloseable {
    /** A run whose parameters take their values from extracted rows. */
    public static Run toLoad(List<ExtractionFile> files, List<LoadOrder.Step> steps, Database database, Options options)
            throws InvalidInput, ExtractorFailure {
        return start(
                files, LoadOrder.of(steps), database, options, true, new Reporter(options.listener()), Instant.now());
    }

    /** A run on one connection that has no extracted rows, so that each parameter takes its {@code value}. */
    public static Run toLook(List<ExtractionFile> files, List<LoadOrder.Step> steps, Database database, Options options)
            throws InvalidInput, ExtractorFailure {
        return start(
                files, steps, database, options.withReaders(1), false, new Reporter(options.listener()), Instant.now());
    }

    /** Tries each cast on some values, before any row is read. */
    public void sampleCasts() throws InvalidInput, ExtractorFailure {
        new CastSampler(database).sample(tables).forEach(reporter::warn);
    }

    @Override
    public void close() {
        readers.close();
    }

    void note(String message) {
        reporter.note(message);
    }

    SourceClock clock() {
        return new SourceClock(
                LocalDateTime.now(snapshot.clock()),
                LocalDateTime.now(snapshot.clock().withZone(ZoneOffset.UTC)),
                snapshot.openRowVersion());
    }

    /** The schema in which a table was found. */
    public String schemaOf(TablePlan table) {
        return snapshot.schemaOf(table.plan().source().schema());
    }

    static Run start(
            List<ExtractionFile> files,
            List<LoadOrder.Step> steps,
            Database database,
            Options options,
            boolean loads,
            Reporter reporter,
            Instant started)
            throws InvalidInput, ExtractorFailure {
        if (files.stream()
                .flatMap(file -> file.tables().stream())
                .anyMatch(table -> !table.extraction().pseudonymized().isEmpty())) {
            database.keepValuesOutOfErrors();
        }

        List<Extraction> extractions =
                steps.stream().map(step -> step.table().extraction()).toList();
        var snapshot =
                new Snapshot(database, extractions, options.visibleRows(), !Objects.equals(options.readers(), 1));
        snapshot.notes().forEach(reporter::note);
        var warnings = new ArrayList<Finding>();
        List<TablePlan> compiled = TablePlans.compile(
                steps,
                SqlDialect.of(database.dialect().rules(), snapshot.catalog())
                        .throughIndexes(source -> snapshot.keyIndexOf(source.schema(), source.table())),
                snapshot.catalog(),
                Objects.requireNonNullElse(options.clock(), snapshot.clock()),
                options.load(),
                loads,
                warnings::add);
        List<TablePlan> tables = loads ? TablePlans.asOutputs(compiled, files) : compiled;
        for (TablePlan table : tables) {
            table.requireUnmasked(snapshot);
            if (options.clock() == null) {
                table.requireKnownZone(snapshot, options.load());
            }
        }
        // Its error takes the place of a warning.
        new ClientCheck(database).require(tables);
        warnings.forEach(reporter::warn);
        return new Run(
                files,
                database,
                options,
                reporter,
                snapshot,
                new Readers(database, snapshot, options.readers(), reporter::note),
                tables,
                started);
    }
}
