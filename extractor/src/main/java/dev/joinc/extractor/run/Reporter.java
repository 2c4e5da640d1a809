package dev.joinc.extractor.run;

import dev.joinc.config.Finding;
import dev.joinc.extractor.Listener;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Passes what a run has to say on to its listener, one thread at a time. */
final class Reporter {
    private final Listener listener;
    private final Set<Object> said = new HashSet<>();

    Reporter(Listener listener) {
        this.listener = listener;
    }

    /** A table is bound more than once, and each warning is given only the first time. */
    synchronized void warn(Finding finding) {
        if (said.add(finding)) {
            listener.warning(finding);
        }
    }

    /** Each attempt would repeat the notes of the first. */
    synchronized void note(String message) {
        if (said.add(message)) {
            listener.note(message);
        }
    }

    /** Starts on the rows of a table. The result takes the number of further rows, from any thread. */
    synchronized LongConsumer start(String table, @Nullable Long expected) {
        listener.progress(table, 0);
        if (expected != null) {
            listener.expect(table, expected);
        }
        var total = new AtomicLong();
        return more -> progress(table, total, more);
    }

    synchronized void done(String table) {
        listener.done(table);
    }

    private synchronized void progress(String table, AtomicLong total, long more) {
        listener.progress(table, total.addAndGet(more));
    }
}
