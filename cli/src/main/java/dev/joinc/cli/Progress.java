package dev.joinc.cli;

import static java.util.Objects.requireNonNull;

import dev.joinc.config.Finding;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Shows what a job says: warnings, notes, and one line for the tables that are being read. */
final class Progress implements Listener {
    private static final long NANOS_BETWEEN_LINES = 200_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_TURN = 2 * NANOS_PER_SECOND;

    /** A line that the terminal has wrapped cannot be replaced. */
    private static final int WIDEST = 79;

    private static final String SEPARATOR = " | ";

    private final Terminal terminal;
    private final Consumer<Report> atEnd;
    private final LongSupplier nanos;
    private final Map<String, Reading> tables = new LinkedHashMap<>();
    private long shown;

    private static final class Reading {
        long started;
        long rows;
        long expected;
    }

    Progress(Terminal terminal, Consumer<Report> atEnd) {
        this(terminal, atEnd, System::nanoTime);
    }

    Progress(Terminal terminal, Consumer<Report> atEnd, LongSupplier nanos) {
        this.atEnd = atEnd;
        this.terminal = terminal;
        this.nanos = nanos;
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
        long now = nanos.getAsLong();
        Reading reading = tables.computeIfAbsent(table, name -> new Reading());
        reading.started = rows == 0 ? now : reading.started;
        reading.rows = rows;
        if (rows == 0 || now - shown > NANOS_BETWEEN_LINES) {
            shown = now;
            terminal.progress(line());
        }
    }

    @Override
    public void expect(String table, long rows) {
        requireNonNull(tables.get(table)).expected = rows;
    }

    @Override
    public void done(String table) {
        tables.remove(table);
    }

    @Override
    public void ended(Report report) {
        atEnd.accept(report);
    }

    /** Tables that do not fit on one line take turns. */
    String line() {
        long now = nanos.getAsLong();
        var lines = new ArrayList<String>();
        tables.forEach((table, reading) -> {
            String part = table + ": " + describe(reading, now - reading.started);
            int last = lines.size() - 1;
            if (last >= 0 && Style.width(lines.get(last) + SEPARATOR + part) <= WIDEST) {
                lines.set(last, lines.get(last) + SEPARATOR + part);
            } else {
                lines.add(part);
            }
        });
        return lines.get(Math.floorMod(now / NANOS_PER_TURN, lines.size()));
    }

    /** The first second says little of the rate, and an estimate that has been passed says nothing. */
    private String describe(Reading reading, long elapsed) {
        double perSecond = (double) reading.rows * NANOS_PER_SECOND / Math.max(1, elapsed);
        boolean known = elapsed >= NANOS_PER_SECOND && reading.rows > 0 && reading.expected > reading.rows;
        return Style.count(reading.rows, "row")
                + (tables.size() == 1 || !known ? ", " + Style.digits((long) perSecond) + " rows/s" : "")
                + (known ? ", " + time((reading.expected - reading.rows) / perSecond) + " left" : "");
    }

    private static String time(double seconds) {
        long minutes = Math.round(seconds / 60);
        return seconds < 100
                ? (long) Math.ceil(seconds) + " s"
                : minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }
}
