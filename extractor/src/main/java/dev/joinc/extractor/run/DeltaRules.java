package dev.joinc.extractor.run;

import dev.joinc.compiler.Code;
import dev.joinc.config.Finding;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.grammar.Excerpt;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules of an exact delta load that hold wherever its table is kept, in a folder or in Spark. */
public record DeltaRules(Run run, TablePlan table, FileFormat format) {
    /** How many keys one query asks for. */
    public static final int KEYS_PER_BATCH = 500;

    /** A table may lose this many rows without a question, however small it is. */
    public static final int FEW_ROWS = 100;

    /** Fetching more than this share of a table by key takes longer than reading it whole. */
    private static final double LARGE_SHARE = 0.2;

    /** Where no index serves the key, each batch costs a scan. This bounds the waste, in times the key scan's time. */
    private static final int MOST_SCANS = 10;

    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(10);

    /** How long each reader may fetch rows by their keys. */
    public static Duration patience(Duration keyScan) {
        return LEAST_PATIENCE.plus(keyScan.multipliedBy(MOST_SCANS));
    }

    /** Doubts that it is worth fetching so many rows of so many by their keys. */
    public static void requireFew(long wanted, long rows) throws Doubt {
        Doubt.raiseIf(wanted > KEYS_PER_BATCH && wanted > rows * LARGE_SHARE, "a large share of its rows has changed");
    }

    /** A hash of the database and of all that decides how a row is written. */
    public String definition() {
        Layout layout = layout();
        List<@Nullable Object> definition = Arrays.asList(
                run.snapshot().source(),
                run.schemaOf(table),
                table.table(),
                table.storedColumns(),
                layout.header().describe(),
                layout.key(),
                layout.orNull(),
                table.declarations(table.watched()),
                table.textDates(),
                table.pseudonymized(),
                pseudonymKeyCheck());
        return Digest.of(definition.toString());
    }

    /** Why its rows cannot be fetched by their stored keys, as the end of a sentence. */
    public Optional<String> fetchProblem() {
        return Strategy.fetchProblem(table, layout());
    }

    /** How a state knows its file. */
    public TableState.Owner owner() {
        return FolderRules.ownerOf(table.file());
    }

    /** What a state keeps of the key of its pseudonyms, if it has any. */
    public @Nullable String pseudonymKeyCheck() {
        return FolderRules.pseudonymKeyCheck(run, table);
    }

    /** A mistyped parameter selects few rows or none, and a delta load would then remove the rest. */
    public Optional<Finding> shrinking(long before, long after, long deleted) {
        if (run.options().allowShrink() || Math.max(before - after, deleted) <= FEW_ROWS || 2 * after >= before) {
            return Optional.empty();
        }
        String message = String.format(
                Locale.ROOT,
                "This load would leave %s with %,d rows, and it has %,d. Nothing was changed. Check the filters, the"
                        + " parameters and the source or, if this is meant, pass --allow-shrink.",
                Excerpt.of(table.name()),
                after,
                before);
        return Optional.of(table.finding("table", Code.SHRINKING_TABLE, message));
    }

    private Layout layout() {
        return Projection.ofRows(table, format, Stamp.NONE).layout();
    }
}
