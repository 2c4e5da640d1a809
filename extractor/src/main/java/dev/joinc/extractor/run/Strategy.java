package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.plan.Unbound;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.track.Aggregate;
import dev.joinc.extractor.track.JoinCursor;
import dev.joinc.extractor.track.Tracked;
import dev.joinc.extractor.track.TrackedValues;
import dev.joinc.grammar.Excerpt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a delta load finds the rows that may have changed.
 *
 * @param quick whether it trusts the file's settings. If not, it compares the stamp that the rows are read with
 * @param keyScan whether the keys of all rows are read first
 * @param changed the rows that the delta conditions select, if a quick load has any
 */
record Strategy(
        Projection rows,
        boolean quick,
        boolean keyScan,
        @Nullable ReadUnit changed) {
    /** Compares stamps, if the held ones were made in the same way. */
    static Strategy exact(Projection rows, TableState.Index index) throws Doubt {
        rows.stamp().requireLike(index.stamping());
        return new Strategy(rows, false, true, null);
    }

    /**
     * Trusts the file's settings. The rows that it reads get no stamp.
     *
     * @param joinCursors what the cursors of the table's joins are in this run
     */
    static Strategy quick(Queries queries, Projection rows, TrackedValues joinCursors, TableState state) throws Doubt {
        TablePlan table = queries.table();
        for (String name : table.cursorParameters()) {
            Doubt.raiseIf(
                    table.selectingParameters().containsKey(name),
                    Excerpt.of(name) + " is both its cursor and part of its selection. Declare one parameter for each");
        }
        ReadUnit changed = null;
        if (table.plan().hasDeltaCondition()) {
            // Nothing stands in for a parent's counter that has outgrown its width since the last load.
            changed = joinCursors.byName().containsValue(List.of())
                    ? null
                    : changedRows(queries, rows, state).orElse(null);
            Doubt.raiseIf(
                    changed == null,
                    "its last load left no value to go on from. A change date must hold a date that is not"
                            + " in the future, a number, or a counter of one width, and text dates need `textDates`");
        }
        boolean scan = table.entry().extraction().keyScan()
                // Without a scan, nothing would show what a new selection or a new parameter finds among the old rows.
                || table.plan().limit() != null
                || !requireNonNull(state.keyIndex()).selection().equals(Digest.of(queries.selection()))
                || !table.tracked().stream().allMatch(state.tracked()::has);
        return new Strategy(rows, true, scan, changed);
    }

    /** Checks that rows can be merged into what the state describes, by either strategy. */
    static TableState requireSameTable(TablePlan table, Layout layout, String schema, @Nullable TableState state)
            throws Doubt {
        Doubt.raiseIf(fetchProblem(table, layout));
        TableState.Index index = state == null ? null : state.keyIndex();
        if (state == null || state.files().isEmpty() || (index != null && index.cutShort())) {
            throw new Doubt("the folder holds no whole load of it");
        } else if (index == null) {
            throw new Doubt("an earlier joinc loaded it, and kept no key index");
        }

        Doubt.raiseIf(
                !state.schema().equals(schema) || !state.table().equals(table.table()),
                "the folder holds another table under its name");
        Doubt.raiseIf(
                differ(state.columns(), table.storedColumns())
                        || !state.header().equals(layout.header()),
                "its columns or their types have changed");
        Doubt.raiseIf(
                fromText(layout).findAny().isPresent() && !Objects.equals(state.textDates(), table.textDates()),
                "its `textDates` has changed");
        Doubt.raiseIf(!Objects.equals(state.orNull(), layout.orNull()), "its `types` has changed");
        Doubt.raiseIf(!state.pseudonymized().equals(table.pseudonymized()), "its pseudonyms have changed");
        Doubt.raiseIf(!index.key().equals(layout.key()), "its key has changed");
        Doubt.raiseIf(!state.key().equals(layout.key()), "its key was not unique");
        Doubt.raiseIf(
                differ(index.watched(), table.declarations(table.watched())),
                "the columns that show its updates have changed");
        return state;
    }

    /** Why a table's rows cannot be fetched by their stored keys, as the end of a sentence. */
    static Optional<String> fetchProblem(TablePlan table, Layout layout) {
        if (table.isCalculationView()) {
            return Optional.of("it is a calculation view, whose rows depend on the columns that are selected");
        }
        return fromText(layout).map(Conversion::column).anyMatch(layout.key()::contains)
                ? Optional.of("`types` changes a text in its key, so rows cannot be fetched by key")
                : table.keyProblem();
    }

    /** The rows that the delta conditions select, unless a change date has no cursor. */
    static Optional<ReadUnit> changedRows(Queries queries, Projection what, TableState state) {
        TablePlan table = queries.table();
        var parameters = new HashMap<String, Object>();
        for (String name : table.cursorParameters()) {
            List<String> remembered = state.cursors()
                    .remembered(Aggregate.of(table.file(), name, true))
                    .orElse(List.of());
            if (!remembered.isEmpty() && !table.file().isOverridden(name)) {
                parameters.put(name, remembered.get(0));
            }
        }
        var changeDates = new HashMap<String, Tracked>();
        Tracked.changeDate(table.plan()).ifPresent(own -> changeDates.put(Unbound.Since.OWN_CURSOR, own));
        JoinCursor.of(table.plan()).forEach(join -> changeDates.put(join.join(), join.tracked()));
        var cursors = new HashMap<String, String>();
        changeDates.forEach(
                (name, column) -> state.tracked().cursor(column).ifPresent(value -> cursors.put(name, value)));
        return cursors.size() < changeDates.size()
                ? Optional.empty()
                : queries.changed(what.values(), parameters, cursors, null);
    }

    private static Stream<Conversion> fromText(Layout layout) {
        return layout.conversions().stream()
                .filter(each -> each.source().isText() && !each.type().equals(OutputType.TEXT));
    }

    /** The order of the columns counts. */
    private static boolean differ(Map<String, String> before, Map<String, String> now) {
        return !List.copyOf(before.entrySet()).equals(List.copyOf(now.entrySet()));
    }
}
