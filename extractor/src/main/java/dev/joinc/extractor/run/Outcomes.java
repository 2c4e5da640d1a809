package dev.joinc.extractor.run;

import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Report;
import dev.joinc.grammar.Excerpt;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has become of each table of a run, over all its attempts. */
public final class Outcomes {
    private final Instant started = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final List<LoadOrder.Step> steps;
    private final Reporter reporter;
    private final Map<String, Exception> failures = new LinkedHashMap<>();
    private final Set<String> leftOut = new HashSet<>();
    private final Map<String, Report.Table> done = new HashMap<>();

    Outcomes(List<LoadOrder.Step> steps, Reporter reporter) {
        this.steps = steps;
        this.reporter = reporter;
    }

    /** Throws what the first table that failed would have thrown, if one did. */
    public void throwFirst() throws InvalidInput, ExtractorFailure {
        for (Exception failure : failures.values()) {
            if (failure instanceof InvalidInput invalid) {
                throw invalid;
            }
            throw (ExtractorFailure) failure;
        }
    }

    Instant started() {
        return started;
    }

    /** The tables that have not failed, and do not depend on one that has. */
    List<LoadOrder.Step> remaining() {
        return steps.stream().filter(step -> goesOn(step.table().name())).toList();
    }

    boolean goesOn(String table) {
        return !leftOut.contains(table);
    }

    /** Takes a table out of the run, with those whose parameters take its rows. */
    void leaveOut(String table, Exception failure) {
        blame(table, failure);
        reporter.note(Excerpt.of(table) + " has failed, and stays as it was. "
                + Report.Failure.of(failure).message());
        leftOut.add(table);
        for (var lost = new ArrayDeque<>(List.of(table)); !lost.isEmpty(); ) {
            String provider = lost.remove();
            for (LoadOrder.Step step : remaining()) {
                if (needs(step, provider)) {
                    reporter.note(Excerpt.of(step.table().name()) + " stays as it was too, because it depends on "
                            + Excerpt.of(provider) + ".");
                    leftOut.add(step.table().name());
                    lost.add(step.table().name());
                }
            }
        }
    }

    /** Names the table whose failure it is. */
    void blame(String table, Exception failure) {
        failures.putIfAbsent(table, failure);
    }

    void add(Report.Table table) {
        done.put(table.name(), table);
    }

    Report report(Report.@Nullable Failure error) {
        return new Report(
                started,
                Duration.between(started, Instant.now()),
                steps.stream().map(step -> describe(step.table().name())).toList(),
                error);
    }

    private Report.Table describe(String name) {
        Exception failure = failures.get(name);
        return failure != null
                ? new Report.Table(name, Report.Status.FAILED, null, Report.Failure.of(failure))
                : done.getOrDefault(name, new Report.Table(name, Report.Status.SKIPPED, null, null));
    }

    private boolean needs(LoadOrder.Step step, String provider) {
        return step.file().selectingParameters(step.table()).values().stream()
                .flatMap(origin ->
                        origin
                                .among(
                                        steps,
                                        each -> each.table().name(),
                                        each -> each.table().extraction().table())
                                .stream())
                .anyMatch(each -> each.table().name().equals(provider));
    }
}
