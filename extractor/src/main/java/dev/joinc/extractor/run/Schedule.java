package dev.joinc.extractor.run;

import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.jdbc.Readers;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.grammar.Excerpt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Reads a run's tables side by side, but each after those whose rows its parameters take. After a failure it decides
 * whether the tables that are done are worth more than one moment for all.
 *
 * @param <T> what comes of a table
 */
final class Schedule<T> {
    private final Run run;
    private final Attempts attempts;
    private final Outcomes outcomes;
    private final ParameterValues parameters;
    private final Readers.Work<TableSource, T> work;
    private final Map<String, T> results = new ConcurrentHashMap<>();
    private int doneAtLastLoss;

    /** The work is done with each table, on any thread. */
    Schedule(Run run, Attempts attempts, ParameterValues parameters, Readers.Work<TableSource, T> work) {
        this.run = run;
        this.attempts = attempts;
        this.outcomes = attempts.outcomes();
        this.parameters = parameters;
        this.work = work;
    }

    /**
     * The results in the order of the tables, without those that have been left out.
     *
     * @param resumable whether a new attempt could use what has been read of a table
     */
    List<T> read(java.util.function.Predicate<T> resumable) throws InvalidInput, ExtractorFailure {
        String reason = null;
        while (!undone().isEmpty()) {
            try {
                if (reason != null) {
                    renew(reason);
                    reason = null;
                }
                readGroup();
            } catch (ExtractorFailure failure) {
                reason = goOnAfter(failure, results.values().stream().allMatch(resumable));
            }
        }
        return run.tables().stream()
                .flatMap(plan -> Stream.ofNullable(results.get(plan.name())))
                .toList();
    }

    private List<TablePlan> undone() {
        return run.tables().stream()
                .filter(plan -> !results.containsKey(plan.name()) && outcomes.goesOn(plan.name()))
                .toList();
    }

    /** Reads the next tables, up to the first that needs one of them. */
    private void readGroup() throws InvalidInput, ExtractorFailure {
        var group = new ArrayList<TablePlan>();
        var tasks = new ArrayList<Readers.Task>();
        for (TablePlan plan : undone()) {
            if (needsAnyOf(group, plan)) {
                break;
            }
            group.add(plan);
            try {
                var table = new TableSource(run, parameters.queries(plan));
                tasks.add(() -> read(table));
            } catch (InvalidInput | ExtractorFailure failure) {
                if (!run.options().keepGoing()) {
                    outcomes.blame(plan.name(), failure);
                    throw failure;
                }
                outcomes.leaveOut(plan.name(), failure);
            }
        }
        run.readers().all(tasks);
    }

    private void read(TableSource source) throws ExtractorFailure {
        try {
            results.put(source.table().name(), work.on(source));
            parameters.add(source.table(), source.tracked());
        } catch (ExtractorFailure failure) {
            throw failure.in(source.table().name());
        }
    }

    /** Says why the run needs a new snapshot, as the start of a sentence, or throws the failure that ends this attempt. */
    private String goOnAfter(ExtractorFailure failure, boolean allResumable) throws ExtractorFailure {
        if (failure.code() == FailureCode.CHECKSUM_REFUSED) {
            // Each refusal takes one checksum out of the run, so there is an end to those.
            return "The server has refused a checksum";
        } else if (failure.code() == FailureCode.SNAPSHOT_LOST
                && run.options().load() == Load.FULL
                && !allResumable
                && results.size() > doneAtLastLoss) {
            // A new attempt would read the same tables again, and lose its snapshot at the same point.
            doneAtLastLoss = results.size();
            return "The server could not keep the run's snapshot";
        } else if (!run.options().keepGoing()) {
            throw failure;
        }
        run.database().requireNotCancelled("Reading", Duration.ZERO);
        ExtractorFailure last = attempts.mayRetry(failure) ? retry(failure) : failure;
        List<String> failed = last.table()
                .map(List::of)
                .orElse(undone().stream().map(TablePlan::name).toList());
        failed.stream().filter(outcomes::goesOn).forEach(table -> outcomes.leaveOut(table, last));
        return "A table has failed";
    }

    /** Ends this attempt once another can start. If the server does not come back, the tables that are done still count. */
    private ExtractorFailure retry(ExtractorFailure failure) throws ExtractorFailure {
        run.readers().close();
        try {
            attempts.reconnect(failure);
        } catch (ExtractorFailure last) {
            return last;
        }
        throw failure;
    }

    private void renew(String reason) throws ExtractorFailure {
        run.readers().renew();
        if (!results.isEmpty()) {
            run.note(reason + ", so " + Excerpt.of(undone().get(0).name())
                    + " and the other tables that are not done are read as of now. The rest show an earlier moment.");
        }
    }

    private static boolean needsAnyOf(List<TablePlan> earlier, TablePlan plan) {
        return plan.selectingParameters().values().stream()
                .anyMatch(origin -> !origin.among(earlier, TablePlan::name, TablePlan::table)
                        .isEmpty());
    }
}
