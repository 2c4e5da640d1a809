package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.read.Pseudonyms;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.Stored;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.grammar.Excerpt;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses a run that would mix a folder's rows with those of another database, file or pseudonym key, or empty a table. */
record FolderRules(Run run, OutputFolder folder) {
    /** Settles the names of a run's files, and keeps values out of its messages if the folder has pseudonyms. */
    static FolderRules enter(Run run, OutputFolder folder) {
        folder.reserve(run.tables().stream().map(TablePlan::name).toList());
        if (folder.outputs().stream().anyMatch(output -> !output.pseudonymized().isEmpty())) {
            run.database().keepValuesOutOfErrors();
        }
        return new FolderRules(run, folder);
    }

    /** How the state will know a file. */
    static TableState.Owner ownerOf(ExtractionFile file) {
        String name = file.source().name();
        return new TableState.Owner(
                asPath(name)
                        .map(path -> path.toAbsolutePath().normalize().toString())
                        .orElse(name),
                Digest.of(file.source().text()));
    }

    /** The format in which a table is written. */
    FileFormat formatOf(TablePlan table) {
        return Objects.requireNonNullElse(run.options().format(), folder.formatOf(table.name()));
    }

    /** Checks the run's tables. With those that are loaded beside them, they have some names. */
    void checkLoad(Set<String> loaded) throws InvalidInput, ExtractorFailure {
        var findings = new ArrayList<Finding>();
        for (TablePlan table : run.tables()) {
            TableState output = folder.output(table.name());
            Optional<Finding> conflict = output == null ? Optional.empty() : conflict(table, output);
            Layout layout =
                    Projection.ofRows(table, formatOf(table), Stamp.NONE).layout();
            (conflict.isPresent() ? conflict : new KeptRowRules(run, table, output, layout).refusal(folder))
                    .ifPresent(findings::add);
        }
        InvalidInput.ifAnyError(findings);
        checkPseudonymKey(run.tables(), loaded);
    }

    /** Discards the work of earlier runs that this one cannot use, or that may show what a table now hides. */
    void checkSavedWork() throws ExtractorFailure {
        folder.keepSavedWork(saved -> {
            for (TablePlan table : run.tables()) {
                if (table.name().equals(saved.name())) {
                    return owns(table.file(), saved.owner())
                            && saved.definition().equals(new DeltaRules(run, table, formatOf(table)).definition());
                }
            }
            List<ExtractionFile> owners = run.files().stream()
                    .filter(file -> owns(file, saved.owner()))
                    .toList();
            return (owners.isEmpty()
                            || owners.stream()
                                    .flatMap(file -> file.tables().stream())
                                    .anyMatch(table -> table.name().equals(saved.name())))
                    && run.tables().stream()
                            .noneMatch(table -> table.table().equals(saved.table())
                                    && !table.pseudonymized().isEmpty());
        });
    }

    /** The key of some tables may differ only from that of the outputs that are loaded with them in a full load. */
    void checkPseudonymKey(List<TablePlan> tables, Set<String> loaded) throws InvalidInput {
        Set<String> replaced = run.options().load() == Load.FULL ? loaded : Set.of();
        TablePlan hiding = tables.stream()
                .filter(table -> !table.pseudonymized().isEmpty())
                .findFirst()
                .orElse(null);
        for (TableState output : folder.outputs()) {
            String key = output.pseudonymKey();
            if (hiding != null
                    && key != null
                    && !key.equals(pseudonymKeyCheck(run, hiding))
                    && !replaced.contains(output.name())) {
                String message =
                        Excerpt.of(output.name()) + " in this folder was written with another pseudonym key, so the"
                                + " pseudonyms would not match. Use that key, or change it with one full load of all tables that have pseudonyms.";
                throw new InvalidInput(List.of(hiding.finding("pseudonymize", Code.CHANGED_PSEUDONYM_KEY, message)));
            }
        }
        if (hiding != null) {
            boolean inUse = folder.outputs().stream()
                    .map(TableState::pseudonymKey)
                    .anyMatch(requireNonNull(pseudonymKeyCheck(run, hiding))::equals);
            PseudonymKeys.require(
                    List.of(new LoadOrder.Step(hiding.file(), hiding.entry())),
                    run.options().pseudonymKey(),
                    inUse);
        }
    }

    /** Refuses a delta load that would remove most of a table. */
    Optional<Finding> shrinking(TablePlan table, Stored stored) {
        long deleted = stored.changes() == null ? 0 : stored.changes().deleted();
        return new DeltaRules(run, table, formatOf(table))
                .shrinking(stored.rowsBefore(), stored.rows(), deleted)
                .filter(refusal -> run.options().load() == Load.DELTA);
    }

    /** Whether an output is that of the same table of the same file. */
    static boolean isOutputOf(Run run, TablePlan table, TableState output) {
        return output.schema().equals(run.schemaOf(table))
                && output.table().equals(table.table())
                && (output.owner() == null || owns(table.file(), output.owner()));
    }

    /** What the state keeps of the key of a table's pseudonyms, if it has any. */
    static @Nullable String pseudonymKeyCheck(Run run, TablePlan table) {
        return table.pseudonymized().isEmpty()
                ? null
                : Digest.of(new Pseudonyms(requireNonNull(run.options().pseudonymKey())).keyCheck());
    }

    private Optional<Finding> conflict(TablePlan table, TableState output) {
        String name = Excerpt.of(table.name());
        String source = run.snapshot().source();
        FileFormat format = run.options().format();
        if (!isOutputOf(run, table, output) && !run.options().replace()) {
            boolean sameTable = output.schema().equals(run.schemaOf(table))
                    && output.table().equals(table.table());
            String message = "In this folder, " + name + " is "
                    + (sameTable
                            ? "written by " + requireNonNull(output.owner()).file()
                            : "the output of " + Excerpt.of(output.schema() + "." + output.table()))
                    + ". Give this table a `target` of its own, or pass --replace if it takes that one's place.";
            return Optional.of(table.finding("table", Code.DUPLICATE_TARGET, message));
        } else if (run.options().load() == Load.DELTA
                && output.source() != null
                && !run.snapshot().isOf(output.source())) {
            String message = name + " was loaded from the database \"" + output.source() + "\", and this is \"" + source
                    + "\". Check the URL, or run a full load to change the source.";
            return Optional.of(table.finding("table", Code.CHANGED_SOURCE, message));
        } else if (run.options().load() == Load.DELTA && format != null && format != output.format()) {
            String message = "This folder holds " + name + " as " + (format == FileFormat.CSV ? "Parquet" : "CSV")
                    + ", and a delta load cannot change that. Run a full load, or leave out --format.";
            return Optional.of(table.finding("table", Code.UNSUPPORTED_SETTING, message));
        }
        return Optional.empty();
    }

    static boolean owns(ExtractionFile file, TableState.Owner before) {
        return ownerOf(file).continues(before);
    }

    /** A file that was parsed from a text can have any name. */
    private static Optional<Path> asPath(String name) {
        try {
            return Optional.of(Path.of(name));
        } catch (InvalidPathException other) {
            return Optional.empty();
        }
    }
}
