package dev.joinc.extractor.run;

import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.Report;
import dev.joinc.extractor.jdbc.Database;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A load into a folder or a {@code verify}, which starts again in a new snapshot after a failure that may pass. */
public final class Attempts {
    private static final int GROWTH = 5;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final List<ExtractionFile> files;
    private final Database database;
    private final Options options;
    private final Reporter reporter;
    private final Outcomes outcomes;
    private Duration wait;
    private int retries;
    private boolean reconnected;
    private Report.@Nullable Failure error;

    /**
     * Work that the user waits for.
     *
     * @param <T> its result
     */
    @FunctionalInterface
    public interface Work<T> {
        /** Does the work. */
        T run() throws InvalidInput, ExtractorFailure;
    }

    /** Starts the run's clock. */
    public Attempts(List<ExtractionFile> files, List<LoadOrder.Step> steps, Database database, Options options) {
        this.files = files;
        this.database = database;
        this.options = options;
        this.reporter = new Reporter(options.listener());
        this.outcomes = new Outcomes(steps, reporter);
        this.wait = options.retryWait();
    }

    /** What has become of the tables. */
    public Outcomes outcomes() {
        return outcomes;
    }

    /** Does all the work of the run, and tells the listener how it has ended. */
    public <T> T reporting(Work<T> work) throws InvalidInput, ExtractorFailure {
        try {
            return work.run();
        } catch (InvalidInput | ExtractorFailure | RuntimeException | Error thrown) {
            if (thrown instanceof ExtractorFailure known) {
                known.table().ifPresent(table -> outcomes.blame(table, known));
            }
            error = Report.Failure.of(thrown);
            throw thrown;
        } finally {
            options.listener().ended(outcomes.report(error));
        }
    }

    /** Makes the run count as failed although it throws nothing. */
    void fail(Report.Failure failure) {
        error = failure;
    }

    Options options() {
        return options;
    }

    Database database() {
        return database;
    }

    /** Takes a snapshot, and compiles some tables against it. */
    Run start(List<LoadOrder.Step> steps) throws InvalidInput, ExtractorFailure {
        return Run.start(files, LoadOrder.of(steps), database, options, true, reporter, outcomes.started());
    }

    <T> T repeat(Work<T> attempt) throws InvalidInput, ExtractorFailure {
        while (true) {
            reconnected = false;
            try {
                return attempt.run();
            } catch (ExtractorFailure failure) {
                if (!reconnected) {
                    reconnect(failure);
                }
            }
        }
    }

    /** A table that was altered may be half filled, so whoever started the run decides when to try that again. */
    boolean mayRetry(ExtractorFailure failure) {
        return retries < options.retries()
                && switch (failure.code()) {
                    case SNAPSHOT_LOST, DEADLOCK -> true;
                    case CONNECTION_LOST -> database.canOpenAnother();
                    default -> false;
                };
    }

    /**
     * Waits until the database can be read again, so that the next attempt can start.
     *
     * @throws ExtractorFailure the last one, if there will be none
     */
    void reconnect(ExtractorFailure first) throws ExtractorFailure {
        for (ExtractorFailure failure = first; !reconnected; ) {
            if (!mayRetry(failure)) {
                throw failure;
            }
            retries++;
            database.rest();
            reporter.note(failure.getMessage() + " Retry " + retries + " of " + options.retries() + " starts in "
                    + wait.toSeconds() + " s.");
            database.requireNotCancelled("Waiting to retry", wait);
            wait = Collections.min(List.of(wait.multipliedBy(GROWTH), LONGEST_WAIT));
            try {
                database.recover();
                reconnected = true;
            } catch (ExtractorFailure again) {
                failure = again;
            }
        }
    }
}
