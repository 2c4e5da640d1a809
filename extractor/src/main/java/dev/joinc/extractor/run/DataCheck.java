package dev.joinc.extractor.run;

import dev.joinc.compiler.Load;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.plan.Cast;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.config.InvalidInput;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.DataReport;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.read.UnmatchedValues;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes the counts of a {@link DataReport}. One that several figures need is taken once. */
public final class DataCheck {
    private final Plan plan;
    private final Load load;
    private final Counter database;
    private final Map<Scan, Long> taken = new HashMap<>();

    /** Runs a scan that counts rows. */
    interface Counter {
        long count(Scan scan) throws ExtractorFailure;
    }

    DataCheck(Plan plan, Load load, Counter database) {
        this.plan = plan;
        this.load = load;
        this.database = database;
    }

    /** Checks a table of a run. */
    public static DataReport of(Run run, TablePlan table, boolean withPlan) throws InvalidInput, ExtractorFailure {
        Database database = run.database();
        Load load = run.options().load();
        String name = Excerpt.of(table.name());
        Optional<List<String>> plan =
                withPlan ? database.plan("Explaining " + name, table.query(load).inlinedSql()) : Optional.of(List.of());
        if (plan.isEmpty()) {
            run.note("This user may not see the plan for " + name + ". Ask for "
                    + JdbcDialect.of(database.dialect().rules()).explainPrivilege() + ".");
        }
        Counter counter = scan -> database.number("Checking " + Excerpt.of(table.table()), table.query(scan));
        List<String> hidden = run.files().stream()
                .flatMap(file -> file.tables().stream())
                .flatMap(each -> each.extraction().pseudonymized().stream())
                .distinct()
                .toList();
        List<DataReport.UnmatchedValue> unmatched =
                new UnmatchedValues(database, table, new Names<>(hidden, column -> column)).find();
        return new DataCheck(table.plan(), load, counter)
                .report(table.name(), unmatched, UnfitValues.count(run, table), plan.orElse(List.of()));
    }

    DataReport report(
            String name,
            List<DataReport.UnmatchedValue> unmatched,
            List<DataReport.TypeFacts> types,
            List<String> databasePlan)
            throws ExtractorFailure {
        var joins = new ArrayList<DataReport.JoinFacts>();
        List<DataReport.Step> steps = steps();
        addJoins(
                Scan.of(plan.source(), Condition.all(plan.creationDate(), plan.filter(), ownDeltaFilter())),
                plan.source().table(),
                0,
                joins);
        return new DataReport(name, steps, joins, casts(), unmatched, types, databasePlan);
    }

    /** Beside the delta conditions of joins, the table's own narrow nothing by themselves. */
    private Condition ownDeltaFilter() {
        return load == Load.DELTA && !joinsHaveDeltas() ? plan.delta().filter() : Condition.always(true);
    }

    private boolean joinsHaveDeltas() {
        return plan.joins().stream().anyMatch(join -> join.delta().exists());
    }

    private List<DataReport.Step> steps() throws ExtractorFailure {
        var conditions = new LinkedHashMap<String, Condition>();
        conditions.put("creation date", plan.creationDate());
        conditions.put("filter", plan.filter());
        conditions.put("delta filter", ownDeltaFilter());
        Scan own = Scan.of(plan.source(), Condition.always(true));
        var steps = new ArrayList<>(List.of(new DataReport.Step("all rows", count(own))));
        for (Map.Entry<String, Condition> step : conditions.entrySet()) {
            if (!step.getValue().isTrue()) {
                own = own.where(step.getValue());
                steps.add(new DataReport.Step(step.getKey(), count(own)));
            }
        }
        var applied = new ArrayList<Plan.Join>();
        for (Plan.Join join : filtering(plan.source())) {
            addSteps(join, own, applied, steps);
        }
        if (load == Load.DELTA && joinsHaveDeltas()) {
            steps.add(new DataReport.Step(
                    "delta conditions",
                    count(own.joining(Plan.below(plan.source(), applied)).where(plan.changed()))));
        }
        return steps;
    }

    /**
     * An exclusion is one step with its filter and the joins below it, because only together do they say what it drops.
     */
    private void addSteps(Plan.Join join, Scan own, List<Plan.Join> applied, List<DataReport.Step> steps)
            throws ExtractorFailure {
        boolean excludes = join.role() == Plan.Role.EXCLUDE;
        if (excludes) {
            addWhole(join, applied);
        } else {
            applied.add(join.withFilter(Condition.always(true)));
        }
        steps.add(new DataReport.Step(
                (excludes ? "exclude " : "join ") + join.name(),
                count(own.joining(Plan.below(plan.source(), applied)))));
        if (excludes) {
            return;
        }
        applied.set(applied.size() - 1, join);
        if (!join.filter().isTrue()) {
            steps.add(new DataReport.Step(
                    "filter on " + join.name(), count(own.joining(Plan.below(plan.source(), applied)))));
        }
        for (Plan.Join below : filtering(join.parent())) {
            addSteps(below, own, applied, steps);
        }
    }

    private void addWhole(Plan.Join join, List<Plan.Join> applied) {
        applied.add(join);
        filtering(join.parent()).forEach(below -> addWhole(below, applied));
    }

    private List<Plan.Join> filtering(Source child) {
        return plan.joins().stream()
                .filter(join -> join.child().is(child) && join.role() != Plan.Role.DELTA_ONLY)
                .toList();
    }

    /** Each join is measured over the rows of its child that the joins above it reach. */
    private void addJoins(Scan reached, String child, int depth, List<DataReport.JoinFacts> facts)
            throws ExtractorFailure {
        for (Plan.Join join : plan.joins()) {
            if (!join.child().is(reached.source())) {
                continue;
            }
            Scan matching = Scan.of(join.parent(), Condition.all(join.on(), join.filter()));
            Scan parentsReached = Scan.of(
                    join.parent(),
                    new Condition.Exists(Scan.of(join.child(), Condition.all(matching.filter(), reached.filter()))));
            long children = count(reached);
            long withAnyParent = count(joined(reached, Scan.Join.Kind.SEMI, Scan.of(join.parent(), join.on())));
            long matched = count(joined(reached, Scan.Join.Kind.SEMI, matching));
            long pairs = count(joined(reached, Scan.Join.Kind.INNER, matching));
            long parents = count(parentsReached);
            String cardinality =
                    pairs > parents ? (pairs > matched ? "N:M" : "N:1") : (pairs > matched ? "1:N" : "1:1");
            String role = switch (join.role()) {
                case INCLUDE -> "include";
                case EXCLUDE -> "exclude";
                case DELTA_ONLY -> "deltaOnly";
            };
            facts.add(new DataReport.JoinFacts(
                    child,
                    join.name(),
                    depth,
                    role,
                    pairs == 0 ? "none" : cardinality,
                    children,
                    pairs - matched,
                    children - withAnyParent));
            addJoins(parentsReached, join.name(), depth + 1, facts);
        }
    }

    private static Scan joined(Scan child, Scan.Join.Kind kind, Scan parent) {
        return child.joining(List.of(new Scan.Join(kind, parent)));
    }

    private List<DataReport.CastFacts> casts() throws ExtractorFailure {
        var casts = new ArrayList<DataReport.CastFacts>();
        for (Cast cast : plan.casts()) {
            Condition isNull = new Predicate.IsNull(cast.result(), false);
            Scan set = Scan.of(cast.source(), cast.isSet());
            long values = count(set);
            long nulls = count(set.where(isNull));
            long allNulls = count(Scan.of(cast.source(), new Predicate.IsNull(cast.input(), true))
                    .where(isNull));
            casts.add(new DataReport.CastFacts(cast.source().table(), cast.label(), values, nulls, allNulls - nulls));
        }
        return casts;
    }

    private long count(Scan rows) throws ExtractorFailure {
        Scan scan = rows.count();
        Long known = taken.get(scan);
        long count = known == null ? database.count(scan) : known;
        taken.put(scan, count);
        return count;
    }
}
