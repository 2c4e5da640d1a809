package dev.joinc.extractor;

import dev.joinc.Joinc;
import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.jdbc.CatalogReader;
import dev.joinc.extractor.jdbc.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Some tables of an extraction file on a database: their preview, their check, or their extraction into a folder. */
public final class Job {
    final ExtractionFile file;
    final List<ExtractionFile.Table> tables;
    final Database database;
    final Options options;

    /** The first rows of a table, as they would be written. A null cell is NULL. */
    public record Preview(String table, List<String> columns, List<List<@Nullable String>> rows, boolean hasMore) {}

    /**
     * A file that a run has written.
     *
     * @param cutShort whether {@code limit} kept rows out of it
     */
    public record Output(String table, Path file, long rows, boolean cutShort) {}

    /** A job for the given tables of a file. */
    public Job(ExtractionFile file, List<ExtractionFile.Table> tables, Database database, Options options) {
        this.file = file;
        this.tables = List.copyOf(tables);
        this.database = database;
        this.options = options;
        if (file.tables().stream()
                .anyMatch(table -> !table.extraction().pseudonymized().isEmpty())) {
            database.keepValuesOutOfErrors();
        }
    }

    /** Reads the first rows of each table. It neither reads nor changes any state. */
    public List<Preview> preview(int rows) throws InvalidInput, ExtractorFailure {
        Pseudonyms pseudonyms = Pseudonyms.of(this);
        List<CompiledTable> compiled = compile(readCatalog(), table -> CompiledTable.Inputs.NONE);
        new CastSampler(this).sample(compiled);
        var previews = new ArrayList<Preview>();
        for (CompiledTable table : compiled) {
            var reader = new RowReader(this, table, pseudonyms, List.of());
            var read = new ArrayList<List<@Nullable String>>();
            long limit = Objects.requireNonNullElse(table.plan().limit(), Long.MAX_VALUE);
            RowReader.Result result = reader.read(Math.min(rows, limit), row -> read.add(Arrays.asList(row)));
            previews.add(new Preview(table.name(), reader.header(), read, result.cutShort() && rows < limit));
        }
        return previews;
    }

    /** Writes each table as a CSV file, tells of each when it is whole, and then advances the folder's state. */
    public void extract(Path folder, Consumer<Output> written) throws InvalidInput, ExtractorFailure {
        Pseudonyms pseudonyms = Pseudonyms.of(this);
        try (OutputFolder locked = OutputFolder.lock(folder)) {
            new FolderRun(this, locked, pseudonyms).run(written);
        }
    }

    /** Counts what the filters, joins and casts do to the data. */
    public List<DataReport> check(boolean withPlan) throws InvalidInput, ExtractorFailure {
        var reports = new ArrayList<DataReport>();
        for (CompiledTable table : compile(readCatalog(), table -> CompiledTable.Inputs.NONE)) {
            Counter counter = selection -> database.number(table.doing("Checking"), table.query(selection));
            List<String> plan =
                    withPlan ? database.plan(table.doing("Explaining"), table.query(options.load())) : List.of();
            reports.add(DataReport.count(table.name(), table.plan(), options.load(), counter, plan));
        }
        return reports;
    }

    Catalog readCatalog() throws ExtractorFailure {
        return CatalogReader.read(
                database, tables.stream().map(ExtractionFile.Table::extraction).toList(), false);
    }

    List<CompiledTable> compile(Catalog catalog, Function<ExtractionFile.Table, CompiledTable.Inputs> inputs)
            throws InvalidInput {
        return CompiledTable.all(
                file, tables, Joinc.forDialect(database.dialect()).withCatalog(catalog), options, inputs);
    }

    Finding finding(ExtractionFile.Table table, String field, Code code, String message) {
        return file.place(table, List.of(Diagnostic.about(field, code, message)))
                .get(0);
    }
}
