package dev.joinc.extractor;

import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.Sink;
import dev.joinc.extractor.run.Attempts;
import dev.joinc.extractor.run.DataCheck;
import dev.joinc.extractor.run.FolderCheck;
import dev.joinc.extractor.run.FolderLoad;
import dev.joinc.extractor.run.PseudonymKeys;
import dev.joinc.extractor.run.Run;
import dev.joinc.extractor.run.Streams;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.Stored;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tables of extraction files on a database. Each call of a method is one run, which reads one snapshot: a preview, a
 * check, a load into a folder or a sink, or the comparison of a folder with the source.
 */
public final class Job {
    private final List<ExtractionFile> files;
    private final List<LoadOrder.Step> steps;
    private final Database database;
    private final Options options;

    /** A file, and those of its tables that the job reads. */
    public record Part(ExtractionFile file, List<ExtractionFile.Table> tables) {
        /** Copies the list. */
        public Part {
            tables = List.copyOf(tables);
        }
    }

    /** The first rows of a table, as they would be written. A null cell is NULL. */
    public record Preview(String table, List<String> columns, List<List<@Nullable String>> rows, boolean hasMore) {}

    /**
     * A table that a run has published.
     *
     * @param file the current table, which in Parquet is a folder, after a delta load too
     * @param rows the rows in that file that the source has
     * @param kept those that it no longer has, under {@code keepDeleted}
     * @param cutShort whether {@code limit} kept rows out of it
     * @param changes null after a full load, and whenever the table starts a new series of delta files without one, as on its first load
     */
    public record Output(
            String table,
            Path file,
            long rows,
            long kept,
            boolean cutShort,
            @Nullable Changes changes) {}

    /**
     * What a delta load changed.
     *
     * @param written the rows that are new or changed
     * @param deletedFile null if no row was removed. Under {@code keepDeleted} a deleted row is in the delta file, with its mark
     */
    public record Changes(
            Path deltaFile, long written, @Nullable Path deletedFile, long deleted) {}

    /**
     * How a table's file differs from the source.
     *
     * @param rows the source's rows
     * @param different the rows that both have, with other values. Without a key they count as missing and as extra
     * @param unwatched the columns whose updates a quick delta load would miss, if the table's file has settings for one
     */
    public record Verification(
            String table, long rows, long missing, long extra, long different, List<String> unwatched) {
        /** Whether the file holds exactly the source's rows. */
        public boolean isExact() {
            return missing + extra + different == 0;
        }
    }

    /** A job for the given tables of a file. */
    public Job(ExtractionFile file, List<ExtractionFile.Table> tables, Database database, Options options) {
        this(List.of(new Part(file, tables)), database, options);
    }

    /** A job for tables of several files, in this order. */
    public Job(List<Part> parts, Database database, Options options) {
        this.files = parts.stream().map(Part::file).toList();
        this.steps = parts.stream()
                .flatMap(part -> part.tables().stream().map(table -> new LoadOrder.Step(part.file(), table)))
                .toList();
        this.database = database;
        this.options = options;
    }

    /** Reads the first rows of each table. It neither reads nor changes any state. */
    public List<Preview> preview(int rows) throws InvalidInput, ExtractorFailure {
        requirePseudonymKey(false);
        try (Run run = Run.toLook(files, steps, database, options)) {
            run.sampleCasts();
            var previews = new ArrayList<Preview>();
            for (TablePlan table : run.tables()) {
                var read = new ArrayList<List<@Nullable String>>();
                boolean hasMore = new Streams(run).preview(table, rows, read::add);
                List<String> columns =
                        table.written().stream().map(Expression.Column::name).toList();
                previews.add(new Preview(table.name(), columns, read, hasMore));
            }
            return previews;
        }
    }

    /**
     * Loads the tables into a folder, and then tells of each. Every table's file holds the rows of a full
     * load afterwards. If the run fails, it has changed nothing, unless {@link Options#keepGoing} is set. Then it tells of
     * the tables that have succeeded, and throws the first failure afterwards.
     */
    public void extract(Path folder, Consumer<Output> written) throws InvalidInput, ExtractorFailure {
        var attempts = new Attempts(files, steps, database, options);
        List<FolderLoad.Loaded> loaded = attempts.reporting(() -> {
            requirePseudonymKey(true);
            try (OutputFolder opened = OutputFolder.open(folder, true)) {
                return FolderLoad.load(attempts, opened);
            }
        });
        loaded.stream().map(Job::describe).forEach(written);
        attempts.outcomes().throwFirst();
    }

    /** Gives the rows of a full load to a sink of the caller's, on this thread and with their pseudonyms in place. */
    public void read(Sink sink) throws InvalidInput, ExtractorFailure {
        if (options.load() != Load.FULL) {
            throw new IllegalStateException("A delta load needs a folder to compare with. Use Load.FULL.");
        }
        requirePseudonymKey(false);
        Streams.requireNoKeptRows(steps);
        try (Run run = Run.toLoad(files, steps, database, options.withReaders(1))) {
            run.sampleCasts();
            new Streams(run).read(sink);
        }
    }

    /** Reads the tables whole, and compares them with their files in a folder, which it does not change. */
    public List<Verification> verify(Path folder) throws InvalidInput, ExtractorFailure {
        var attempts = new Attempts(files, steps, database, options.withKeepGoing(false));
        return attempts.reporting(() -> {
            requirePseudonymKey(true);
            try (OutputFolder opened = OutputFolder.open(folder, false)) {
                return FolderCheck.of(attempts, opened).stream()
                        .map(each -> new Verification(
                                each.name(),
                                each.rows(),
                                each.missing(),
                                each.extra(),
                                each.different(),
                                each.unwatched()))
                        .toList();
            }
        });
    }

    /** Counts what the filters, joins and casts do to the data. */
    public List<DataReport> check(boolean withPlan) throws InvalidInput, ExtractorFailure {
        var reports = new ArrayList<DataReport>();
        try (Run run = Run.toLook(files, steps, database, options)) {
            for (TablePlan table : run.tables()) {
                reports.add(DataCheck.of(run, table, withPlan));
            }
        }
        return reports;
    }

    private static Output describe(FolderLoad.Loaded table) {
        Stored stored = table.stored();
        Stored.Changes changes = stored.changes();
        return new Output(
                table.name(),
                stored.file(),
                stored.rows(),
                stored.kept(),
                table.cutShort(),
                changes == null
                        ? null
                        : new Changes(changes.deltaFile(), changes.added(), changes.deletedFile(), changes.deleted()));
    }

    /** Only a folder can tell whether a short key is one that it was written with. */
    private void requirePseudonymKey(boolean hasFolder) throws InvalidInput {
        PseudonymKeys.require(steps, options.pseudonymKey(), hasFolder);
    }
}
