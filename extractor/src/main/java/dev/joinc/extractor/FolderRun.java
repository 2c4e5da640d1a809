package dev.joinc.extractor;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One run into a folder. Everything is checked before the first file is written, and the state advances once, after the
 * last. A run that ends anywhere in between leaves the state behind the data, so the next one repeats rows.
 */
final class FolderRun {
    private final Job job;
    private final OutputFolder folder;
    private final Pseudonyms pseudonyms;
    private final State state;
    private final boolean delta;

    /** A table that is ready to be read. */
    private record Task(
            CompiledTable table, State.Output output, Map<String, String> fingerprint, List<Tracker> trackers) {}

    FolderRun(Job job, OutputFolder folder, Pseudonyms pseudonyms) throws ExtractorFailure {
        this.job = job;
        this.folder = folder;
        this.pseudonyms = pseudonyms;
        this.state = State.read(folder);
        this.delta = job.options.load() == Load.DELTA;
    }

    void run(Consumer<Job.Output> written) throws InvalidInput, ExtractorFailure {
        var dynamic = new DynamicValues(job, new History(folder, state));
        List<Task> tasks = prepare(dynamic);
        new CastSampler(job).sample(tasks.stream().map(Task::table).toList());
        // Each file's owner is on record before the file exists.
        if (tasks.stream().anyMatch(task -> state.get(task.output().name()) == null)) {
            tasks.forEach(task -> state.put(task.output()));
            state.save();
        }
        var finished = new LinkedHashMap<String, State.Output>();
        for (Task task : tasks) {
            Job.Output output = write(task);
            if (!output.cutShort()) {
                finished.put(output.table(), task.output().with(loaded(task, output.file())));
            }
            written.accept(output);
        }
        if (!finished.isEmpty()) {
            for (ExtractionFile.Table table : job.file.tables()) {
                State.Output output = state.get(table.name());
                if (output != null && output.loaded() != null) {
                    state.put(output.with(output.loaded().holding(dynamic.toHold(table, output.loaded()))));
                }
            }
            finished.values().forEach(state::put);
            state.save();
        }
    }

    private List<Task> prepare(DynamicValues dynamic) throws InvalidInput, ExtractorFailure {
        Catalog catalog = job.readCatalog();
        var stems =
                new ArrayList<>(state.outputs().stream().map(State.Output::stem).toList());
        var findings = new ArrayList<Finding>();
        var tasks = new ArrayList<Task>();
        for (CompiledTable table : job.compile(catalog, dynamic::inputs)) {
            Source source = table.plan().source();
            String schema = Objects.requireNonNullElse(
                    source.schema(), catalog.schemas().all().get(0).name());
            State.Output output = state.get(table.name());
            if (output == null) {
                output = new State.Output(
                        table.name(), schema, source.table(), OutputFolder.stem(table.name(), stems), null);
                stems.add(output.stem());
            }
            Map<String, String> fingerprint =
                    Fingerprint.of(table, job.file.origins().keySet(), pseudonyms);
            List<String> changes = changes(output, fingerprint);
            if (!output.schema().equals(schema) || !output.table().equals(source.table())) {
                findings.add(job.finding(
                        table.entry(),
                        "table",
                        Code.DUPLICATE_TARGET,
                        "In this folder, " + Excerpt.of(table.name()) + " is the output of "
                                + Excerpt.of(output.schema() + "." + output.table())
                                + ". Give this table a `target` of its own, or use another folder."));
            } else if (delta && !changes.isEmpty()) {
                findings.add(job.finding(
                        table.entry(),
                        "table",
                        Code.CHANGED_SELECTION,
                        "These settings of " + Excerpt.of(table.name()) + " have changed since it was loaded: "
                                + String.join(", ", changes)
                                + ". A delta would not fit the rows in the folder. Run a full load."));
            } else {
                tasks.add(new Task(table, output, fingerprint, dynamic.trackers(table, catalog)));
                noteDelta(table, output);
            }
        }
        InvalidInput.ifAnyError(findings);
        return tasks;
    }

    private void noteDelta(CompiledTable table, State.Output output) {
        Plan plan = table.plan();
        Listener listener = job.options.listener();
        if (delta && output.loaded() == null) {
            listener.note("The folder holds no whole load of " + Excerpt.of(table.name())
                    + ", so this delta starts without a cursor.");
        } else if (delta
                && plan.changeDate() == null
                && plan.deltaFilter().conjuncts().isEmpty()) {
            listener.note(Excerpt.of(table.name())
                    + " has no `changeDate` or `deltaFilter`, so its delta holds every row again.");
        } else if (table.cursor() instanceof String cursor
                && cursor.matches("[0-9]{4}-.*")
                && cursor.compareTo(LocalDate.now(ZoneOffset.UTC).plusDays(2).toString()) > 0) {
            listener.note("The greatest change date of " + Excerpt.of(table.name()) + ", " + cursor
                    + ", lies in the future. Changes dated before it are not seen.");
        }
    }

    private Job.Output write(Task task) throws ExtractorFailure {
        CompiledTable table = task.table();
        String name = delta
                ? deltaName(task.output(), nextDelta(task.output()))
                : task.output().stem() + ".csv";
        var reader = new RowReader(job, table, pseudonyms, task.trackers());
        try (OutputFolder.Draft draft = folder.draft("data");
                var csv = new CsvOutput(draft.stream())) {
            csv.write(reader.header().toArray(String[]::new));
            RowReader.Result result = reader.read(table.plan().limit(), row -> {
                try {
                    csv.write(row);
                } catch (IOException error) {
                    throw ExtractorFailure.of("Writing " + folder.resolve(name), error);
                }
            });
            csv.finish();
            // The new file replaces rows that the state counts on, and does not hold them all.
            if (!delta
                    && task.output().loaded() != null
                    && (result.cutShort()
                            || !changes(task.output(), task.fingerprint()).isEmpty())) {
                state.put(task.output().with(null));
                state.save();
            }
            draft.publish(name);
            return new Job.Output(table.name(), folder.resolve(name), result.rows(), result.cutShort());
        } catch (IOException error) {
            throw ExtractorFailure.of("Writing " + folder.resolve(name), error);
        }
    }

    private State.Loaded loaded(Task task, Path file) {
        Plan plan = task.table().plan();
        State.Loaded before = task.output().loaded();
        var files = new ArrayList<>(delta && before != null ? before.files() : List.of());
        files.add(file.getFileName().toString());
        var columns = new LinkedHashMap<String, String>();
        plan.columns()
                .forEach(column -> columns.put(
                        column.name(),
                        plan.pseudonymized().contains(column)
                                ? State.Loaded.PSEUDONYM
                                : column.type().name()));
        var tracked = new TreeMap<String, List<String>>();
        task.trackers().forEach(tracker -> tracked.put(tracker.key(), tracker.values()));
        String textDates = plan.textDates() == null ? null : plan.textDates().text();
        return new State.Loaded(
                task.fingerprint(), files, columns, textDates, tracked, Map.of(), nextDelta(task.output()) - 1);
    }

    /** Numbers only grow, and pass over the files of runs that did not reach their end. */
    private int nextDelta(State.Output output) {
        int number = output.loaded() == null ? 1 : output.loaded().deltas() + 1;
        while (Files.exists(folder.resolve(deltaName(output, number)), LinkOption.NOFOLLOW_LINKS)) {
            number++;
        }
        return number;
    }

    private static String deltaName(State.Output output, int number) {
        return String.format(Locale.ROOT, "%s.delta-%06d.csv", output.stem(), number);
    }

    private static List<String> changes(State.Output output, Map<String, String> fingerprint) {
        return output.loaded() == null
                ? List.of()
                : Fingerprint.changes(output.loaded().fingerprint(), fingerprint);
    }
}
