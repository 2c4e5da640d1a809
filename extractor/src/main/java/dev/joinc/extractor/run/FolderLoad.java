package dev.joinc.extractor.run;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Spelling;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.config.NamedCatalogs;
import dev.joinc.config.SourceText;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Report;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.folder.HeldTable;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.Stored;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One attempt at a load into a folder. All tables are staged first, and then published together. */
public final class FolderLoad {
    private final Run run;
    private final Attempts attempts;
    private final Outcomes outcomes;
    private final OutputFolder folder;
    private final FolderRules rules;
    private final ParameterValues parameters;
    private final CatalogDescriptions descriptions;

    /** A table that has been published. It was cut short if its limit kept rows out. */
    public record Loaded(String name, Stored stored, boolean cutShort) {}

    private record Staged(TablePlan table, TableLoad load, Stored stored) {}

    /** Takes a snapshot, and makes every check of some tables that needs none of their rows. */
    private FolderLoad(Attempts attempts, List<LoadOrder.Step> steps, OutputFolder folder)
            throws InvalidInput, ExtractorFailure {
        this.run = attempts.start(steps);
        this.attempts = attempts;
        this.outcomes = attempts.outcomes();
        this.folder = folder;
        this.rules = FolderRules.enter(run, folder);
        this.parameters = new ParameterValues(run, folder);
        this.descriptions = new CatalogDescriptions(run, new NamedCatalogs());
        rules.checkLoad(namesOf(outcomes.remaining()));
        new FormerOutputs(run, folder).check();
        run.sampleCasts();
    }

    /** Loads a run's tables, in as many attempts as it takes and may have. */
    public static List<Loaded> load(Attempts attempts, OutputFolder folder) throws InvalidInput, ExtractorFailure {
        requireKnown(attempts, folder);
        return attempts.repeat(() -> {
            folder.clearWork();
            FolderLoad load = start(attempts, folder);
            try (Run run = load.run) {
                return load.publish(load.stageAll());
            }
        });
    }

    /** The checks concern all tables at once. To find those that they refuse, each table is tried alone. */
    private static FolderLoad start(Attempts attempts, OutputFolder folder) throws InvalidInput, ExtractorFailure {
        Outcomes outcomes = attempts.outcomes();
        try {
            return new FolderLoad(attempts, outcomes.remaining(), folder);
        } catch (InvalidInput | ExtractorFailure failure) {
            if (!attempts.options().keepGoing() || isPassing(failure)) {
                throw failure;
            }
        }
        for (LoadOrder.Step step : outcomes.remaining()) {
            attempts.database().recover();
            try {
                if (outcomes.goesOn(step.table().name())) {
                    new FolderLoad(attempts, List.of(step), folder).run.close();
                }
            } catch (InvalidInput | ExtractorFailure failure) {
                if (isPassing(failure)) {
                    throw failure;
                }
                outcomes.leaveOut(step.table().name(), failure);
            }
        }
        if (outcomes.remaining().isEmpty()) {
            outcomes.throwFirst();
        }
        attempts.database().recover();
        return new FolderLoad(attempts, outcomes.remaining(), folder);
    }

    private static boolean isPassing(Exception failure) {
        return failure instanceof ExtractorFailure known && known.code().isRetryable();
    }

    /** A mistyped name must not pass for rows that are gone. */
    private static void requireKnown(Attempts attempts, OutputFolder folder) throws InvalidInput {
        var known = new TreeSet<>(namesOf(attempts.outcomes().remaining()));
        if (attempts.options().replace()) {
            folder.outputs().forEach(output -> known.add(output.name()));
        }
        for (String name : attempts.options().dropKept()) {
            if (!known.contains(name)) {
                String message = "This run writes no output " + Excerpt.of(name) + "."
                        + Spelling.didYouMean(Spelling.closest(name, known));
                throw new InvalidInput(List.of(Finding.of(
                        Diagnostic.about("", Code.UNKNOWN_TABLE, message), new SourceText("--drop-kept", name))));
            }
        }
    }

    private static Set<String> namesOf(List<LoadOrder.Step> steps) {
        return steps.stream().map(step -> step.table().name()).collect(Collectors.toSet());
    }

    private List<Staged> stageAll() throws InvalidInput, ExtractorFailure {
        rules.checkSavedWork();
        for (TablePlan table : run.tables()) {
            if (rules.formatOf(table) == FileFormat.PARQUET) {
                table.types().note(table.name()).ifPresent(run::note);
            }
        }
        var stamps = new Stamps(
                run,
                table -> Stamps.distrusted(run, folder.output(table.name())),
                table -> run.options().load() == Load.DELTA && !Stamps.isQuick(run, table));
        List<Staged> all = new Schedule<>(run, attempts, parameters, source -> stage(source, stamps))
                .read(staged -> staged.load.isResumable());
        var shrinking = new ArrayList<Finding>();
        for (Staged staged : all) {
            Finding refusal = rules.shrinking(staged.table, staged.stored).orElse(null);
            if (refusal != null && !run.options().keepGoing()) {
                outcomes.blame(staged.table.name(), new InvalidInput(List.of(refusal)));
                shrinking.add(refusal);
            } else if (refusal != null && outcomes.goesOn(staged.table.name())) {
                outcomes.leaveOut(staged.table.name(), new InvalidInput(List.of(refusal)));
            }
        }
        InvalidInput.ifAnyError(shrinking);
        return all.stream()
                .filter(staged -> outcomes.goesOn(staged.table.name()))
                .toList();
    }

    private Staged stage(TableSource source, Stamps stamps) throws ExtractorFailure {
        TablePlan table = source.table();
        source.onRefusal(refusal -> stamps.giveUp(table, refusal));
        try (HeldTable held = folder.held(table.name())) {
            FileFormat format = rules.formatOf(table);
            var load = new TableLoad(run, source, folder.stage(table.name(), held, format), format, stamps.of(table));
            return new Staged(table, load, load.stage());
        } catch (IOException error) {
            throw source.failure(error);
        }
    }

    private List<Loaded> publish(List<Staged> succeeded) throws InvalidInput, ExtractorFailure {
        if (succeeded.isEmpty()) {
            outcomes.throwFirst();
        }
        List<TablePlan> tables = succeeded.stream().map(Staged::table).toList();
        // A table that has failed keeps the pseudonyms of its old key.
        rules.checkPseudonymKey(tables, namesOf(outcomes.remaining()));
        var states = new LinkedHashMap<TableState, Stored>();
        for (Staged staged : succeeded) {
            states.put(describe(staged), staged.stored);
        }
        run.database().requireNotCancelled("Publishing", Duration.ZERO);
        new FormerOutputs(run, folder).removeClearCopies(tables);
        folder.publish(states);
        succeeded.forEach(staged -> outcomes.add(
                new Report.Table(staged.table.name(), Report.Status.OK, staged.load.figures(staged.stored), null)));
        return succeeded.stream()
                .map(staged -> new Loaded(
                        staged.table.name(), staged.stored, staged.load.source().isCutShort()))
                .toList();
    }

    private TableState describe(Staged staged) throws ExtractorFailure {
        TablePlan table = staged.table;
        Stored stored = staged.stored;
        return new TableState(
                table.name(),
                run.schemaOf(table),
                table.table(),
                stored.stem(),
                run.snapshot().source(),
                FolderRules.ownerOf(table.file()),
                List.of(stored.file().getFileName().toString()),
                stored.key(),
                table.storedColumns(),
                TableState.typesOf(staged.load.layout().header()),
                table.pseudonymized(),
                FolderRules.pseudonymKeyCheck(run, table),
                table.textDates(),
                stored.deltas(),
                staged.load.index(stored),
                staged.load.source().tracked(),
                parameters.cursors(table, staged.load.earlierCursors()),
                staged.load.layout().orNull(),
                table.keepsDeleted() ? stored.kept() : null,
                run.started().toString(),
                staged.load.layout().header().format() == FileFormat.PARQUET ? descriptions.of(table) : null);
    }
}
