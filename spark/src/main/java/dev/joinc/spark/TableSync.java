package dev.joinc.spark;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.run.DeltaRules;
import dev.joinc.extractor.run.Doubt;
import dev.joinc.extractor.run.Stamp;
import dev.joinc.extractor.run.Stamps;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;

/** Brings one Spark table up to date: by a merge if nothing speaks against that, and otherwise whole. */
final class TableSync {
    private final SourceFile file;
    private final SourceRows source;
    private final SparkTable target;
    private final DeltaRules rules;
    private final Load load;
    private final List<String> distrusted;

    TableSync(SourceFile file, SourceRows source, SparkTable target, Load load) {
        this.file = file;
        this.source = source;
        this.target = target;
        this.rules = new DeltaRules(source.run(), source.queries().table(), FileFormat.PARQUET);
        this.load = load;
        SyncState state = target.state();
        Optional<String> obstacle = state == null ? Optional.empty() : state.obstacle(rules, load);
        if (obstacle.isPresent()) {
            throw new SourceFailure(target.label() + " cannot be loaded, because " + obstacle.get() + ".");
        }
        this.distrusted = new ArrayList<>(state == null || load == Load.FULL ? List.of() : state.distrusted());
    }

    List<String> distrusted() {
        return distrusted;
    }

    /** Makes every check, and returns the step that changes the table. That gives the line which tells what it has done. */
    Callable<String> prepare(Stamps stamps) throws Exception {
        Callable<String> step =
                orWithoutChecksum(stamps, () -> prepare(stamps.of(rules.table())), () -> prepare(stamps));
        return () -> orWithoutChecksum(stamps, step, () -> prepare(stamps).call());
    }

    /** Spark throws checked exceptions that it does not declare, and wraps those of its tasks. */
    private <T> T orWithoutChecksum(Stamps stamps, Callable<T> work, Callable<T> again) throws Exception {
        try {
            return work.call();
        } catch (Exception thrown) {
            Optional<ExtractorFailure> refusal = SourceFailure.behind(thrown)
                    .flatMap(SourceFailure::ofDatabase)
                    .filter(Stamps::mayBeRefusal);
            if (refusal.isEmpty() || !stamps.of(rules.table()).isChecksum()) {
                throw thrown;
            }
            stamps.giveUp(rules.table(), refusal.get());
            return again.call();
        }
    }

    private Callable<String> prepare(Stamp chosen) throws InvalidInput, ExtractorFailure {
        SyncState state = target.state();
        long held = state == null ? 0 : target.count();
        Optional<String> problem =
                rules.table().plan().limit() != null ? Optional.of("it has a `limit`") : rules.fetchProblem();
        Stamp stamp = problem.isPresent() ? Stamp.NONE : chosen;
        if (state != null && load == Load.DELTA) {
            try {
                Doubt.raiseIf(problem);
                return merge(state, stamp, held);
            } catch (Doubt doubt) {
                source.run()
                        .options()
                        .listener()
                        .note(Excerpt.of(rules.table().name()) + " is read whole, because " + doubt.getMessage() + ".");
            }
        }
        return overwrite(
                stamp.stamping() != null && distrusted.contains(stamp.stamping().method()) ? Stamp.NONE : stamp, held);
    }

    private Callable<String> merge(SyncState state, Stamp stamp, long held)
            throws InvalidInput, ExtractorFailure, Doubt {
        Doubt.raiseIf(
                !state.definition().equals(rules.definition()) || !target.hasTheOutputsColumns(),
                "its columns, their types, its key or its pseudonyms have changed");
        stamp.requireLike(state.stamping());
        TableState.Stamping stamping = requireNonNull(stamp.stamping());
        SparkDelta.Changes changes = new SparkDelta(source, target, stamp, state.epoch())
                .find(held, PortablePlan.of(file, source.run(), source.queries(), stamp));
        if (changes.missed()) {
            distrusted.add(stamping.method());
            throw stamp.missedAChange();
        }
        InvalidInput.ifAnyError(rules.shrinking(held, changes.rows(), changes.deleted()).stream()
                .toList());
        return () -> {
            target.save(SyncState.of(
                    rules, state.epoch(), requireNonNull(state.stamping()).and(stamping), distrusted));
            if (changes.written() + changes.deleted() > 0) {
                target.merge(changes.marked(), source.key(), SparkDelta.GONE);
            }
            return describe(changes.rows())
                    + String.format(
                            Locale.ROOT, " (%,d new or changed, %,d deleted)", changes.written(), changes.deleted());
        };
    }

    private Callable<String> overwrite(Stamp stamp, long held) throws InvalidInput, ExtractorFailure {
        String epoch = UUID.randomUUID().toString();
        Dataset<Row> read = source.scan(source.written(), stamp, epoch);
        boolean guarded = load == Load.DELTA
                && held > DeltaRules.FEW_ROWS
                && !source.run().options().allowShrink();
        // Rows that must be counted before they are written are still read only once.
        Dataset<Row> rows = guarded ? read.localCheckpoint(true, StorageLevel.DISK_ONLY()) : read;
        if (guarded) {
            InvalidInput.ifAnyError(
                    rules.shrinking(held, rows.count(), 0).stream().toList());
        }
        return () -> {
            target.overwrite(rows, SyncState.of(rules, epoch, stamp.stamping(), List.copyOf(distrusted)));
            return describe(target.count());
        };
    }

    private String describe(long rows) {
        return String.format(
                Locale.ROOT,
                "%s: %,d %s in %s",
                rules.table().name(),
                rows,
                rows == 1 ? "row" : "rows",
                target.label());
    }
}
