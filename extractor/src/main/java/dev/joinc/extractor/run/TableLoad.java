package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Load;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Report;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Background;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.folder.HeldTable;
import dev.joinc.extractor.store.folder.SavedWork;
import dev.joinc.extractor.store.folder.StagedTable;
import dev.joinc.extractor.store.folder.Stored;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.TableWriter;
import dev.joinc.extractor.track.TrackedValues;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stages one table of a load: by merging some rows into it if nothing speaks against that, and otherwise whole. */
final class TableLoad {
    private final Run run;
    private final TableSource source;
    private final TablePlan table;
    private final StagedTable files;
    private final FileFormat format;
    private final Set<String> distrusted;
    private final KeptRows kept;
    private final SavedWork.Subject subject;
    private Projection rows;
    private Report.Method method = Report.Method.WHOLE;
    private @Nullable String reason;
    private boolean resumed;

    TableLoad(Run run, TableSource source, StagedTable files, FileFormat format, Stamp stamp) {
        this.run = run;
        this.source = source;
        this.table = source.table();
        this.files = files;
        this.format = format;
        this.distrusted = new TreeSet<>(Stamps.distrusted(run, files.held().state()));
        this.rows = Projection.ofRows(table, format, stamp);
        this.kept = new KeptRows(new KeptRowRules(run, table, files.held().state(), rows.layout()), files);
        // The selection is not part of what saved work must have been read for, since a key scan follows.
        var rules = new DeltaRules(run, table, format);
        this.subject = new SavedWork.Subject(
                rules.owner(), table.name(), run.schemaOf(table), table.table(), rules.definition());
    }

    Stored stage() throws IOException, ExtractorFailure {
        if (rows.layout().orNull() != null) {
            files.countNulled();
        }
        TrackedValues joinCursors = source.readJoinCursors();
        if (run.options().load() == Load.DELTA) {
            try {
                return merge(joinCursors);
            } catch (Doubt doubt) {
                reason = doubt.getMessage();
                run.note(Excerpt.of(table.name()) + " is read whole, because " + reason + ".");
            }
        }
        return readWhole();
    }

    /** Whether a later attempt can bring rows that this one has read whole up to date. */
    boolean isResumable() {
        return rows.stamp().stamping() != null
                && table.plan().limit() == null
                && Strategy.fetchProblem(table, rows.layout()).isEmpty();
    }

    Report.Loaded figures(Stored stored) {
        Stored.Changes changes = stored.changes();
        return new Report.Loaded(
                stored.rows(),
                changes == null ? null : changes.added(),
                changes == null ? null : changes.deleted(),
                method,
                reason,
                resumed,
                table.keepsDeleted() ? stored.kept() : null,
                rows.layout().orNull() != null ? stored.nulled() : null);
    }

    TableSource source() {
        return source;
    }

    Layout layout() {
        return rows.layout();
    }

    /** What the table remembered for its delta filters, if this load may have gone by that. */
    TrackedValues earlierCursors() {
        return method == Report.Method.QUICK
                ? requireNonNull(files.held().state()).cursors()
                : TrackedValues.NONE;
    }

    /** What the state says of the index that has been staged. A quick merge leaves the stamps as they were. */
    TableState.Index index(Stored stored) {
        return new TableState.Index(
                stored.rows() + stored.kept(),
                table.keyNames(),
                table.declarations(table.watched()),
                Digest.of(source.queries().selection()),
                source.isCutShort(),
                method == Report.Method.QUICK
                        ? heldIndex().stamping()
                        : rows.stamp().stamping(),
                distrusted.isEmpty() ? null : List.copyOf(distrusted),
                stored.dataFiles());
    }

    private Stored merge(TrackedValues joinCursors) throws IOException, ExtractorFailure, Doubt {
        TableState state = Strategy.requireSameTable(
                table, rows.layout(), run.schemaOf(table), files.held().state());
        Strategy strategy = Stamps.isQuick(run, table)
                ? Strategy.quick(source.queries(), Projection.ofRows(table, format, Stamp.NONE), joinCursors, state)
                : Strategy.exact(rows, heldIndex());
        Doubt.raiseIf(kept.rules().areDropped(), "its kept rows are dropped");
        Doubt.raiseIf(files.indexDamage());
        if (!strategy.keyScan()) {
            source.resume(state.tracked());
        }
        DeltaRead.Result read = kept.mark(update(files.held().indexed(true), strategy, files::damage));
        noteWhatQuickMisses(read.rows());
        method = strategy.quick()
                ? Report.Method.QUICK
                : rows.stamp().isChecksum() ? Report.Method.CHECKSUM : Report.Method.VERSION;
        // A row that a quick load finds as it was keeps the stamp that it has.
        return strategy.quick()
                ? files.merge(read.rows(), read.gone(), Mark.CHANGED, Mark.WATCHED)
                : files.merge(read.rows(), read.gone(), Mark.CHANGED, Mark.WATCHED, Mark.STAMPED);
    }

    private DeltaRead.Result update(IndexedRows earlier, Strategy strategy, Background.Work<Optional<String>> damage)
            throws IOException, ExtractorFailure, Doubt {
        DeltaRead.Result read = new DeltaRead(run, source, files.held().scratch(), strategy).read(earlier, damage);
        if (!read.rows().fresh().with(Mark.MISSED).isEmpty()) {
            Stamp missing = rows.stamp();
            distrusted.add(requireNonNull(missing.stamping()).method());
            rows = Projection.ofRows(table, format, Stamp.NONE);
            throw missing.missedAChange();
        }
        return read;
    }

    private Stored readWhole() throws IOException, ExtractorFailure {
        kept.requireIntact();
        TableWriter writer = readAll();
        kept.carryOver(writer);
        if (run.options().load() == Load.FULL || files.held().state() == null) {
            return files.replace(writer);
        }
        HeldTable.Difference difference = files.compare(writer, table.pseudonymized());
        if (difference == null) {
            run.note("The earlier rows of " + Excerpt.of(table.name())
                    + " cannot be listed, so a new series of delta files starts. Reload any copy that you keep of it.");
            return files.replace(writer);
        }
        noteWhatQuickMisses(difference.rows());
        return files.replace(writer, difference, table.pseudonymized());
    }

    /** All the rows that the source has now. */
    private TableWriter readAll() throws IOException, ExtractorFailure {
        SavedWork saved = files.saved();
        Optional<SavedWork.Ranges> begun = isResumable()
                ? saved.resume(subject, requireNonNull(rows.stamp().stamping()))
                : Optional.empty();
        try {
            if (begun.isPresent()) {
                return resume(saved, begun.get());
            }
        } catch (Doubt doubt) {
            run.note(Excerpt.of(table.name()) + " starts again, because " + doubt.getMessage() + ".");
        }
        if (!isResumable()) {
            saved.discard();
            TableWriter writer = files.start(rows.layout());
            source.all(rows, writer);
            return writer;
        }
        SavedWork.Ranges ranges = source.ranges(rows, true);
        saved.begin(subject, requireNonNull(rows.stamp().stamping()), ranges);
        TableWriter writer = files.startSaving(rows.layout());
        source.read(ranges, rows, writer, saved);
        return writer;
    }

    /** The saved rows show several moments, and some may be there twice or not at all. An exact scan mends all that. */
    private TableWriter resume(SavedWork saved, SavedWork.Ranges ranges) throws IOException, ExtractorFailure, Doubt {
        run.note(Excerpt.of(table.name()) + " goes on from "
                + String.format(Locale.ROOT, "%,d", saved.rows(rows.layout()).count())
                + " rows that were read earlier.");
        try (TableWriter rest = files.startSaving(rows.layout())) {
            source.read(ranges, rows, rest, saved);
        }
        IndexedRows all = saved.rows(rows.layout());
        IndexedRows distinct = all.without(files.held().scratch().repeated(all));
        DeltaRead.Result read = update(distinct, new Strategy(rows, false, true, null), Optional::empty);
        resumed = true;
        return files.combine(read.rows(), read.gone(), Mark.CHANGED, Mark.WATCHED, Mark.STAMPED);
    }

    private void noteWhatQuickMisses(Comparison found) throws IOException, ExtractorFailure {
        List<String> columns =
                Stamps.isQuick(run, table) ? List.of() : new MissedUpdates(source, files.held()).columns(found);
        if (!columns.isEmpty()) {
            run.note("With --quick, the settings of " + Excerpt.of(table.name()) + " would have missed updates of "
                    + columns.stream().map(Excerpt::of).collect(Collectors.joining(", ")) + ".");
        }
    }

    private TableState.Index heldIndex() {
        return requireNonNull(requireNonNull(files.held().state()).keyIndex());
    }
}
