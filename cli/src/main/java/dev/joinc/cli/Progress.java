package dev.joinc.cli;

import dev.joinc.config.Finding;
import dev.joinc.extractor.Listener;

/** Shows what a job says: warnings, notes, and a line with the rows and their rate. */
final class Progress implements Listener {
    private static final long NANOS_BETWEEN_LINES = 200_000_000;

    private final Terminal terminal;
    private long started;
    private long shown;

    Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void warning(Finding finding) {
        terminal.show(finding);
    }

    @Override
    public void note(String message) {
        terminal.note(message);
    }

    @Override
    public void progress(String table, long rows) {
        long now = System.nanoTime();
        started = rows == 0 ? now : started;
        if (rows == 0 || now - shown > NANOS_BETWEEN_LINES) {
            shown = now;
            terminal.progress(table + ": " + Style.count(rows, "row") + ", "
                    + Style.digits((long) (rows * 1e9 / Math.max(1, now - started))) + " rows/s");
        }
    }
}
