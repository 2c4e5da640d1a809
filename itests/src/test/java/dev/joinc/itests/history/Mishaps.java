package dev.joinc.itests.history;

import dev.joinc.extractor.Options;
import dev.joinc.extractor.store.Folders;
import dev.joinc.itests.Intercepted;
import dev.joinc.itests.Outage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** What goes wrong in one run of a history. */
final class Mishaps {
    private final Random random;
    private final Outage outage;
    private final Path out;
    private final Path atKill;
    private final Kind kind;
    private final long usualBytes;
    private final String brokenTable;
    private int cutsLeft;

    enum Kind {
        NONE,
        /** One connection is cut, and perhaps one of the next attempt. */
        CUT,
        /** The folder is left as it was at one byte, with nothing closed or cleaned up. */
        KILL,
        /** Each statement that reads one table fails, under {@code keepGoing}. */
        BROKEN_TABLE
    }

    /** The usual bytes are about those of an undisturbed run. */
    Mishaps(Kind kind, Random random, Outage outage, Path out, long usualBytes) {
        this.kind = kind;
        this.random = random;
        this.outage = outage;
        this.out = out;
        this.atKill = out.resolveSibling("killed");
        this.usualBytes = usualBytes;
        this.brokenTable = List.of("H", "I", "K", "HV").get(random.nextInt(4));
        this.cutsLeft = kind == Kind.CUT ? 1 + random.nextInt(2) : kind == Kind.KILL ? 1 : 0;
    }

    Kind kind() {
        return kind;
    }

    Options applyTo(Options options) {
        return options.withRetryWait(Duration.ZERO)
                .withRetries(kind == Kind.KILL ? 0 : random.nextInt(3))
                .withKeepGoing(kind == Kind.BROKEN_TABLE || (kind == Kind.CUT && random.nextInt(3) == 0));
    }

    /** Plans the cut of the next attempt. */
    void beforeAttempt() {
        if (cutsLeft-- > 0) {
            outage.after(random.nextLong(usualBytes), kind == Kind.KILL ? () -> copy(out, atKill) : () -> {});
        }
    }

    Connection over(Connection connection) {
        return Intercepted.over(connection, sql -> {
            if (kind == Kind.BROKEN_TABLE && sql.matches("(?s).*[\"\\[]" + brokenTable + "[\"\\]]\\.[\"\\[]ID.*")) {
                throw new SQLException("The table is broken", "22012");
            }
        });
    }

    /**
     * Puts the folder back as the kill would have left it, and says whether there was one. A run that has lost only a
     * connection that it was still opening goes on and publishes, so the copy may be of any moment of that.
     */
    boolean afterRun(boolean failed) throws IOException {
        outage.cancel();
        if (!failed || !Files.exists(atKill)) {
            Folders.delete(atKill);
            return false;
        }
        Folders.delete(out);
        Files.move(atKill, out);
        return true;
    }

    /** The other readers go on meanwhile, so some files are newer than others, and some have gone. */
    private static void copy(Path from, Path to) {
        try {
            Files.copy(from, to);
            for (String name : Files.isDirectory(to) ? Folders.names(from) : List.<String>of()) {
                copy(from.resolve(name), to.resolve(name));
            }
        } catch (IOException | UncheckedIOException gone) {
            // The history compares the visible files afterwards.
        }
    }
}
