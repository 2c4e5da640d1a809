package dev.joinc.extractor.plan;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.compiler.Validator;
import dev.joinc.compiler.check.Analysis;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.config.Origin;
import dev.joinc.dialects.CompiledPlan;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.track.Aggregate;
import dev.joinc.extractor.track.Tracked;
import dev.joinc.grammar.Excerpt;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compiles the tables of a run. */
public final class TablePlans {
    private TablePlans() {}

    /**
     * Compiles tables, and tries each with its values.
     *
     * @param clock it is read once, so that all tables have one "now"
     * @param takesRows whether parameters take their values from extracted rows, so that some are not known yet
     * @throws InvalidInput with the findings about all of them, if one is an error
     */
    public static List<TablePlan> compile(
            List<LoadOrder.Step> steps,
            SqlDialect dialect,
            Catalog catalog,
            Clock clock,
            Load load,
            boolean takesRows,
            Consumer<Finding> warn)
            throws InvalidInput {
        Clock stopped = Clock.fixed(clock.instant(), clock.getZone());
        var byFile = new LinkedHashMap<ExtractionFile, List<Finding>>();
        var all = new ArrayList<TablePlan>();
        Iterator<List<Diagnostic>> together = Validator.create()
                .withCatalog(catalog)
                .withRules(dialect)
                .validateTogether(
                        steps.stream().map(step -> step.table().extraction()).toList())
                .iterator();
        for (LoadOrder.Step step : steps) {
            Analysis analysis = Analysis.of(step.table().extraction(), catalog, dialect);
            List<Finding> findings = byFile.computeIfAbsent(step.file(), file -> new ArrayList<>(file.findings()));
            findings.addAll(step.file().place(step.table(), analysis.diagnostics()));
            findings.addAll(step.file().place(step.table(), together.next()));
            Plan plan = analysis.plan();
            if (plan != null && step.file().findings().stream().noneMatch(Finding::isError)) {
                var table = new TablePlan(
                        step.file(),
                        step.table(),
                        new CompiledPlan(plan, dialect, stopped),
                        OutputTypes.of(step.file(), step.table(), plan, findings),
                        Tracked.changeDate(plan)
                                .filter(own -> !requireNonNull(plan.described()).calculationView())
                                .stream()
                                .toList());
                if (!takesRows || table.selectingParameters().isEmpty()) {
                    Load known = takesRows && !table.cursorParameters().isEmpty() ? Load.FULL : load;
                    findings.addAll(table.place(table.query(known).diagnostics()));
                }
                if (table.keepsDeleted()) {
                    checkKeeping(table).ifPresent(findings::add);
                }
                all.add(table);
            }
        }
        List<Finding> ordered = byFile.values().stream()
                .flatMap(findings -> Finding.inOrder(findings).stream())
                .toList();
        InvalidInput.ifAnyError(ordered);
        ordered.forEach(warn);
        return all;
    }

    /**
     * The same tables as outputs of one load, each with what parameters take from it.
     *
     * @param files all files of the run, also those whose tables it leaves out
     */
    public static List<TablePlan> asOutputs(List<TablePlan> tables, List<ExtractionFile> files) throws InvalidInput {
        var findings = new ArrayList<Finding>();
        var byName = new HashMap<String, TablePlan>();
        var tracked = new IdentityHashMap<TablePlan, Map<String, Tracked>>();
        for (TablePlan table : tables) {
            tracked.put(table, new LinkedHashMap<>());
            TablePlan other = byName.putIfAbsent(table.name(), table);
            if (other != null) {
                String message = other.file().source().name() + " also writes " + Excerpt.of(table.name())
                        + ". Give one of the two a `target` of its own.";
                findings.add(table.finding("table", Code.DUPLICATE_TARGET, message));
            }
        }
        for (ExtractionFile file : files) {
            file.origins().forEach((parameter, origin) -> {
                for (TablePlan table : origin.among(
                        tables,
                        TablePlan::name,
                        each -> each.entry().extraction().table())) {
                    try {
                        trackedFor(file, parameter, table)
                                .forEach(each ->
                                        requireNonNull(tracked.get(table)).put(each.name(), each));
                    } catch (DiagnosticException mistake) {
                        findings.add(file.atOrigin(parameter, mistake.code(), mistake.getMessage()));
                    }
                }
            });
        }
        InvalidInput.ifAnyError(findings);
        return tables.stream()
                .map(table -> new TablePlan(
                        table.file(),
                        table.entry(),
                        table.compiled(),
                        table.types(),
                        Stream.concat(table.tracked().stream(), requireNonNull(tracked.get(table)).values().stream())
                                .toList()))
                .toList();
    }

    private static Optional<Finding> checkKeeping(TablePlan table) {
        if (table.written().stream().anyMatch(column -> column.name().equalsIgnoreCase(Header.DELETED_AT))) {
            String message = "This adds a column `" + Header.DELETED_AT
                    + "`, and the table has one. Name that under `excludeColumns`.";
            return Optional.of(table.finding("keepDeleted", Code.DUPLICATE_COLUMN, message));
        }
        return table.keyProblem()
                .map(problem -> table.finding(
                        "keepDeleted",
                        Code.MISSING_KEY,
                        "Only a table's key tells a deleted row from a changed one, and " + problem + "."));
    }

    /** A later run may use the parameter in either way, so both its plain value and its cursor are kept. */
    private static List<Tracked> trackedFor(ExtractionFile file, String parameter, TablePlan table)
            throws DiagnosticException {
        Aggregate plain = Aggregate.of(file, parameter, false);
        Plan plan = table.plan();
        Expression.Column column = column(table, plain.origin().column());
        if (table.isCalculationView() && !table.written().contains(column)) {
            throw new DiagnosticException(
                    Code.UNKNOWN_COLUMN,
                    column.label() + " is not among the `columns` of the calculation view " + Excerpt.of(table.name())
                            + ", and reading it too would change the view's rows. Add it there.");
        }
        plain.requireFit(
                table.name(),
                column.type(),
                plan.pseudonymized().contains(column),
                plan.textDatesOf(column.type()) != null);
        Stream<Aggregate> uses = plain.origin().aggregate() == Origin.Aggregate.LIST
                ? Stream.of(plain)
                : Stream.of(plain, Aggregate.of(file, parameter, true));
        return uses.map(use -> new Tracked(
                        use.name(),
                        column,
                        clock -> use.tracker(column.type(), plan.textDatesOf(column.type()), clock)))
                .toList();
    }

    private static Expression.Column column(TablePlan table, String typed) throws DiagnosticException {
        Plan plan = table.plan();
        Names<Catalog.Column> columns = requireNonNull(plan.described()).columns();
        Catalog.Column found = columns.find(typed)
                .orElseThrow(() -> new DiagnosticException(
                        Code.UNKNOWN_COLUMN,
                        Excerpt.of(table.table()) + " has no column " + Excerpt.of(typed) + "."
                                + Spelling.didYouMean(columns.closestTo(typed))));
        return new Expression.Column(
                plan.source(), found.name(), table.compiled().rules().typeOf(found), found.nullable(), Place.NOWHERE);
    }
}
