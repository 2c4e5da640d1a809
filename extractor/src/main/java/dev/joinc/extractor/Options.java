package dev.joinc.extractor;

import dev.joinc.compiler.Load;
import dev.joinc.extractor.rows.FileFormat;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a job is run. Start from {@link #of}.
 *
 * @param pseudonymKey the key for pseudonymized columns; without it a job that has any is refused
 * @param fetchSize how many rows to fetch at a time, or null to go by their width
 * @param replace whether the job's files take over the outputs that other files wrote
 * @param visibleRows whether the rows that row-level security shows are meant; if not, such a table is refused
 * @param clock where relative dates take "now" from, once for a run; null for the source's clock
 * @param format the format that a full load gives its tables, or null for the one that the folder has
 * @param readers the most connections, or null for four where they can share a snapshot and one elsewhere
 * @param bytesPerRange about the fewest bytes that are worth a query of their own
 * @param quick whether a delta load trusts {@code changeDate}, {@code deltaFilter} and {@code watch}, and so can miss updates
 * @param allowShrink whether a delta load may remove more than half of a table
 * @param spotChecks how many rows that seem unchanged an exact delta load reads all the same, to check their stamps
 * @param retries how often a load or {@code verify} goes on after a lost connection, a lost snapshot or a deadlock
 * @param retryWait the wait before the first retry. Each further one is five times as long, up to five minutes
 * @param keepGoing whether a load publishes the tables that succeed although others fail
 * @param dropKept the outputs whose kept rows a load removes
 */
public record Options(
        Load load,
        @Nullable String pseudonymKey,
        @Nullable Integer fetchSize,
        Listener listener,
        boolean replace,
        boolean visibleRows,
        @Nullable Clock clock,
        @Nullable FileFormat format,
        @Nullable Integer readers,
        long bytesPerRange,
        boolean quick,
        boolean allowShrink,
        int spotChecks,
        int retries,
        Duration retryWait,
        boolean keepGoing,
        Set<String> dropKept) {

    /** The environment variable from which the command line takes the key. */
    public static final String KEY_VARIABLE = "JOINC_PSEUDONYM_KEY";

    /** The most connections of one run. */
    public static final int MOST_READERS = 64;

    /** Checks the numbers. */
    public Options {
        if ((readers != null && (readers < 1 || readers > MOST_READERS))
                || bytesPerRange < 1
                || spotChecks < 0
                || retries < 0
                || retryWait.isNegative()) {
            throw new IllegalArgumentException(
                    "There are from 1 to " + MOST_READERS + " readers, a range has bytes, and no number is negative.");
        }
        dropKept = Set.copyOf(dropKept);
    }

    /** A quiet job without a key. */
    public static Options of(Load load) {
        return new Builder().build(load);
    }

    /** These options with a key for pseudonyms. */
    public Options withPseudonymKey(@Nullable String key) {
        return with(builder -> builder.pseudonymKey = key);
    }

    /** These options with a fetch size. */
    public Options withFetchSize(@Nullable Integer rows) {
        return with(builder -> builder.fetchSize = rows);
    }

    /** These options with a listener. */
    public Options withListener(Listener newListener) {
        return with(builder -> builder.listener = newListener);
    }

    /** These options with another {@link #replace}. */
    public Options withReplace(boolean wanted) {
        return with(builder -> builder.replace = wanted);
    }

    /** These options with another {@link #visibleRows}. */
    public Options withVisibleRows(boolean meant) {
        return with(builder -> builder.visibleRows = meant);
    }

    /** These options with another {@link #clock}. */
    public Options withClock(@Nullable Clock newClock) {
        return with(builder -> builder.clock = newClock);
    }

    /** These options with another {@link #format}. */
    public Options withFormat(@Nullable FileFormat newFormat) {
        return with(builder -> builder.format = newFormat);
    }

    /** These options with another number of {@link #readers}. */
    public Options withReaders(@Nullable Integer most) {
        return with(builder -> builder.readers = most);
    }

    /** These options with another {@link #bytesPerRange}. */
    public Options withBytesPerRange(long fewest) {
        return with(builder -> builder.bytesPerRange = fewest);
    }

    /** These options with another {@link #quick}. */
    public Options withQuick(boolean wanted) {
        return with(builder -> builder.quick = wanted);
    }

    /** These options with another {@link #allowShrink}. */
    public Options withAllowShrink(boolean allowed) {
        return with(builder -> builder.allowShrink = allowed);
    }

    /** These options with another number of {@link #spotChecks}. */
    public Options withSpotChecks(int rows) {
        return with(builder -> builder.spotChecks = rows);
    }

    /** These options with another number of {@link #retries}. */
    public Options withRetries(int most) {
        return with(builder -> builder.retries = most);
    }

    /** These options with another {@link #retryWait}. */
    public Options withRetryWait(Duration first) {
        return with(builder -> builder.retryWait = first);
    }

    /** These options with another {@link #keepGoing}. */
    public Options withKeepGoing(boolean wanted) {
        return with(builder -> builder.keepGoing = wanted);
    }

    /** These options with another {@link #dropKept}. */
    public Options withDropKept(Set<String> outputs) {
        return with(builder -> builder.dropKept = outputs);
    }

    @Override
    public String toString() {
        return "Options[load=" + load + ", quick=" + quick + ", fetchSize=" + fetchSize + ", replace=" + replace
                + ", visibleRows=" + visibleRows + ", format=" + format + ", readers=" + readers + "]";
    }

    private Options with(Consumer<Builder> change) {
        var copy = new Builder();
        copy.pseudonymKey = pseudonymKey;
        copy.fetchSize = fetchSize;
        copy.listener = listener;
        copy.replace = replace;
        copy.visibleRows = visibleRows;
        copy.clock = clock;
        copy.format = format;
        copy.readers = readers;
        copy.bytesPerRange = bytesPerRange;
        copy.quick = quick;
        copy.allowShrink = allowShrink;
        copy.spotChecks = spotChecks;
        copy.retries = retries;
        copy.retryWait = retryWait;
        copy.keepGoing = keepGoing;
        copy.dropKept = dropKept;
        change.accept(copy);
        return copy.build(load);
    }

    /** Its fields start as the defaults. */
    private static final class Builder {
        private @Nullable String pseudonymKey;
        private @Nullable Integer fetchSize;
        private Listener listener = new Listener() {};
        private boolean replace;
        private boolean visibleRows;
        private @Nullable Clock clock;
        private @Nullable FileFormat format;
        private @Nullable Integer readers;
        private long bytesPerRange = 4 << 20;
        private boolean quick;
        private boolean allowShrink;
        private int spotChecks = 300;
        private int retries = 3;
        private Duration retryWait = Duration.ofSeconds(2);
        private boolean keepGoing;
        private Set<String> dropKept = Set.of();

        Options build(Load load) {
            return new Options(
                    load,
                    pseudonymKey,
                    fetchSize,
                    listener,
                    replace,
                    visibleRows,
                    clock,
                    format,
                    readers,
                    bytesPerRange,
                    quick,
                    allowShrink,
                    spotChecks,
                    retries,
                    retryWait,
                    keepGoing,
                    dropKept);
        }
    }
}
