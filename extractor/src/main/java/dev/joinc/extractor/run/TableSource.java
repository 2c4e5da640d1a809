package dev.joinc.extractor.run;

import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Readers;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.read.UnitReader;
import dev.joinc.extractor.store.folder.SavedWork;
import dev.joinc.extractor.store.index.TableWriter;
import dev.joinc.extractor.track.JoinCursor;
import dev.joinc.extractor.track.Tracked;
import dev.joinc.extractor.track.TrackedValues;
import dev.joinc.extractor.track.Tracker;
import dev.joinc.extractor.track.Trackers;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one table in a run. Every row that is read passes the table's trackers. */
final class TableSource {
    private final Run run;
    private final TablePlan table;
    private final Queries queries;
    private final TableSplit split;
    private Trackers trackers;
    private TrackedValues joinCursors = TrackedValues.NONE;

    private boolean cutShort;
    private Consumer<ExtractorFailure> onRefusal = refusal -> {};

    /** Work that reads rows into a writer, behind which lie some files. */
    @FunctionalInterface
    interface Reading {
        void read(UnitReader reader, CellWriter writer, TableWriter.Rows files) throws IOException, ExtractorFailure;
    }

    TableSource(Run run, Queries queries) {
        this.run = run;
        this.table = queries.table();
        this.queries = queries;
        this.split = new TableSplit(run, queries);
        this.trackers = new Trackers(table.tracked(), run.clock());
    }

    /** Whether its limit has kept rows out. */
    boolean isCutShort() {
        return cutShort;
    }

    TablePlan table() {
        return table;
    }

    Queries queries() {
        return queries;
    }

    /** The same rows, for a question that must leave the table's cursors and parameters as they are. */
    TableSource apart() {
        return new TableSource(run, queries);
    }

    /** Names who is told if the server may have refused the table's checksum. */
    void onRefusal(Consumer<ExtractorFailure> action) {
        onRefusal = action;
    }

    /** Whether all its queries see the same rows. */
    boolean isConsistent() {
        return run.readers().isConsistent();
    }

    /** Asks the parents of its joins for their cursors, which are then among what is {@link #tracked}. */
    TrackedValues readJoinCursors() throws ExtractorFailure {
        for (JoinCursor cursor : JoinCursor.of(table.plan())) {
            Expression.Column column = cursor.tracked().column();
            DateFormat textDates = table.plan().textDatesOf(column.type());
            Optional<Scan> greatest = cursor.greatest(textDates, run.clock());
            List<String> found = greatest.isPresent() ? track(cursor.tracked(), greatest.get()) : List.of();
            // Only all the values of a text counter show whether they have one width.
            if (found.isEmpty()
                    || (column.type().isText()
                            && (textDates == null
                                    || textDates.read(found.get(0)).isEmpty()))) {
                found = track(cursor.tracked(), cursor.parents().select(List.of(column)));
            }
            joinCursors = joinCursors.with(cursor.tracked().name(), found);
        }
        return joinCursors;
    }

    /** Reads every row, with as many readers as the table is worth. It forgets whatever was tracked before. */
    void all(Projection what, TableWriter to) throws ExtractorFailure {
        read(ranges(what, false), what, to, null);
    }

    /** Cuts the table into ranges. */
    SavedWork.Ranges ranges(Projection what, boolean resumable) throws ExtractorFailure {
        return (split.needsSample(resumable) ? use(connection -> split.sample(connection, what.values())) : split)
                .ranges(what.values());
    }

    /** Reads the ranges that are not done, and forgets whatever was tracked before. Each may be saved when it ends. */
    void read(SavedWork.Ranges ranges, Projection what, TableWriter to, @Nullable SavedWork saved)
            throws ExtractorFailure {
        trackers = new Trackers(table.tracked(), run.clock());
        List<Condition> conditions = split.conditions(ranges);
        List<Integer> left = IntStream.range(0, conditions.size())
                .boxed()
                .filter(range -> !ranges.done().contains(range))
                .toList();
        List<UnitReader.Result> results = read(
                left.size(),
                i -> queries.within(conditions.get(left.get(i)), what.values()).orElseThrow(),
                i -> saved == null ? null : files -> saved.finish(left.get(i), files),
                ranges.done().isEmpty() ? split.rows() : null,
                what,
                to);
        cutShort = results.stream().anyMatch(UnitReader.Result::cutShort);
        if (ranges.done().isEmpty()) {
            noteIfEmpty(results);
        }
    }

    /** Reads one unit. */
    void read(ReadUnit unit, Projection what, TableWriter to) throws ExtractorFailure {
        read(1, first -> unit, first -> null, null, what, to);
    }

    /** Does the same work with up to so many readers, each of which has a connection and a writer of its own. */
    void inParallel(Projection what, TableWriter to, int most, Reading reading) throws ExtractorFailure {
        Readers.Task task = () -> use(connection -> {
            try (TableWriter.Rows files = to.open()) {
                Trackers own = new Trackers(table.tracked(), run.clock());
                try {
                    reading.read(reader(connection), own.before(what.storing(files), what.values()), files);
                } catch (ExtractorFailure | Conversion.Unfit failure) {
                    salvage(files);
                    throw failure;
                }
                end(connection, own);
                files.finish();
                return true;
            } catch (IOException error) {
                throw failure(error);
            } catch (ExtractorFailure failure) {
                boolean refused = what.stamp().isChecksum() && Stamps.mayBeRefusal(failure);
                if (refused) {
                    onRefusal.accept(failure);
                }
                throw refused ? failure.as(FailureCode.CHECKSUM_REFUSED) : failure;
            }
        });
        run.readers().all(Collections.nCopies(Math.min(most, run.readers().most()), task));
    }

    /** Reads a unit of these values on this thread, to which the writer may be tied. */
    UnitReader.Result readHere(ReadUnit unit, Projection what, CellWriter to) throws IOException, ExtractorFailure {
        LongConsumer progress = run.reporter().start(table.name(), null);
        var own = new Trackers(table.tracked(), run.clock());
        UnitReader.Result result = reader(run.database()).read(unit, own.before(to, what.values()), progress);
        end(run.database(), own);
        run.reporter().done(table.name());
        noteIfEmpty(List.of(result));
        return result;
    }

    /** Goes on from what an earlier load tracked, for a load that does not see all rows. */
    void resume(TrackedValues earlier) {
        trackers.resume(earlier);
    }

    TrackedValues tracked() {
        return trackers.addTo(joinCursors);
    }

    /** Restates an error of the table's files, or a value that does not fit them. */
    ExtractorFailure failure(IOException error) {
        return error instanceof Conversion.Unfit unfit
                ? new ExtractorFailure(
                        FailureCode.UNFIT_VALUE,
                        unfit.explain(table.name(), run.database().keepsValuesOutOfErrors()))
                : ExtractorFailure.of("Writing " + Excerpt.of(table.name()), error);
    }

    /** Each reader takes the next unit until none is left, or one has failed. */
    private List<UnitReader.Result> read(
            int count,
            IntFunction<ReadUnit> units,
            IntFunction<TableWriter.@Nullable Saved> listeners,
            @Nullable Long expected,
            Projection what,
            TableWriter to)
            throws ExtractorFailure {
        LongConsumer progress = run.reporter().start(table.name(), expected);
        // Several readers keep the processors busy. One alone gains from a thread that writes for it.
        boolean alone = count == 1 || run.readers().most() == 1;
        var next = new AtomicInteger();
        var results = new CopyOnWriteArrayList<UnitReader.Result>();
        try {
            inParallel(what, to, count, (reader, writer, files) -> {
                try {
                    for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                        ReadUnit unit = units.apply(i);
                        results.add(
                                alone ? reader.readAhead(unit, writer, progress) : reader.read(unit, writer, progress));
                        TableWriter.Saved listener = listeners.apply(i);
                        if (listener != null) {
                            files.whenSaved(listener);
                        }
                    }
                } finally {
                    next.set(count);
                }
            });
        } finally {
            run.reporter().done(table.name());
        }
        return results;
    }

    /** A run keeps the first failure of any connection, so that must already name its table. */
    private <T> T use(Readers.Work<Database, T> work) throws ExtractorFailure {
        return run.readers().use(connection -> {
            try {
                return work.on(connection);
            } catch (ExtractorFailure failure) {
                throw failure.in(table.name());
            }
        });
    }

    private static void salvage(TableWriter.Rows files) {
        try {
            files.salvage();
        } catch (IOException unsaved) {
            // The first failure is the one to tell of, and these rows are only read again.
        }
    }

    private void noteIfEmpty(List<UnitReader.Result> results) {
        if (results.stream().allMatch(result -> result.rows() == 0)
                && run.snapshot().mayLackClient(table.table())) {
            run.note(Excerpt.of(table.name())
                    + " has no rows. If its view belongs to an SAP system, name the client with --sap-client.");
        }
    }

    private List<String> track(Tracked column, Scan parents) throws ExtractorFailure {
        Tracker tracker = column.start().apply(run.clock());
        ReadUnit unit = queries.ofParent(parents, column.column());
        use(connection -> {
            try {
                return new UnitReader(connection, null, run.options().fetchSize())
                        .read(unit, row -> Optional.ofNullable(row.text(0)).ifPresent(tracker::see), rows -> {});
            } catch (IOException error) {
                throw failure(error);
            }
        });
        return tracker.values();
    }

    private UnitReader reader(Database connection) {
        String key = table.pseudonymized().isEmpty() ? null : run.options().pseudonymKey();
        return new UnitReader(connection, key, run.options().fetchSize());
    }

    private void end(Database connection, Trackers own) throws ExtractorFailure {
        run.snapshot().entry().requireIntact(connection);
        trackers.merge(own);
    }
}
