package dev.joinc.extractor;

import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an extraction's filters, joins and casts do to the real data. Every figure is one count on the database.
 *
 * @param steps the rows left after each step, starting with all rows
 * @param plan the database's own plan, if it was asked for
 */
public record DataReport(
        String table, List<Step> steps, List<JoinFacts> joins, List<CastFacts> casts, List<String> plan) {
    /** The extracted table's rows that are left after a step. */
    public record Step(String step, long rows) {}

    /**
     * One join, over the child rows that the chain reaches.
     *
     * @param cardinality children to parents: 1:1, N:1, 1:N or N:M, or "none" if no row matches
     * @param duplicates the extra child rows that a plain inner join would have made
     * @param orphans the child rows without any parent, whatever the join's filter
     */
    public record JoinFacts(
            String child, String parent, String cardinality, long childRows, long duplicates, long orphans) {}

    /**
     * One cast, over its whole table.
     *
     * @param values the values that are set
     * @param nulls how many of those the cast turns into NULL
     * @param unset the values that are not NULL but blank or an all-zero date, which it turns into NULL too
     */
    public record CastFacts(String table, String cast, long values, long nulls, long unset) {}

    /** Takes the counts for a plan. One that several figures need is taken once. */
    public static DataReport count(String name, Plan plan, Load load, Counter database, List<String> databasePlan)
            throws ExtractorFailure {
        var taken = new HashMap<Selection, Long>();
        Counter counter = selection -> {
            if (!taken.containsKey(selection)) {
                taken.put(selection, database.count(selection));
            }
            return taken.get(selection);
        };
        return new DataReport(
                name, steps(plan, load, counter), joins(plan, load, counter), casts(plan, counter), databasePlan);
    }

    private static List<Step> steps(Plan plan, Load load, Counter counter) throws ExtractorFailure {
        var conditions = new LinkedHashMap<String, Condition>();
        conditions.put("creation date", plan.creationDate());
        conditions.put("filter", plan.filter());
        conditions.put("delta filter", load == Load.DELTA ? plan.deltaFilter() : Condition.none());
        var steps = new ArrayList<>(
                List.of(new Step("all rows", counter.count(Selection.count(Condition.none(), plan.source())))));
        Condition own = Condition.none();
        for (Map.Entry<String, Condition> step : conditions.entrySet()) {
            if (!step.getValue().conjuncts().isEmpty()) {
                own = Condition.all(own, step.getValue());
                steps.add(new Step(step.getKey(), counter.count(Selection.count(own, plan.source()))));
            }
        }
        var chain = new ArrayList<Plan.Link>();
        for (Plan.Link link : plan.links()) {
            chain.add(new Plan.Link(link.child(), link.parent(), link.on(), Condition.none()));
            steps.add(new Step(
                    "join " + link.parent().table(),
                    counter.count(Selection.count(Condition.all(own, Plan.chain(chain)), plan.source()))));
            chain.set(chain.size() - 1, link);
            if (!link.filter().conjuncts().isEmpty()) {
                steps.add(new Step(
                        "filter on " + link.parent().table(),
                        counter.count(Selection.count(Condition.all(own, Plan.chain(chain)), plan.source()))));
            }
        }
        return steps;
    }

    private static List<JoinFacts> joins(Plan plan, Load load, Counter counter) throws ExtractorFailure {
        var joins = new ArrayList<JoinFacts>();
        Condition reached = plan.ownFilters(load, false);
        for (Plan.Link link : plan.links()) {
            Condition matches = Condition.all(link.on(), link.filter());
            Condition parentIsReached = new Condition.Exists(link.child(), Condition.all(matches, reached));
            long children = counter.count(Selection.count(reached, link.child()));
            long withAnyParent = counter.count(Selection.count(
                    Condition.all(reached, new Condition.Exists(link.parent(), link.on())), link.child()));
            long matched = counter.count(Selection.count(
                    Condition.all(reached, new Condition.Exists(link.parent(), matches)), link.child()));
            long pairs = counter.count(Selection.count(Condition.all(matches, reached), link.child(), link.parent()));
            long parents = counter.count(Selection.count(parentIsReached, link.parent()));
            String cardinality =
                    pairs > parents ? (pairs > matched ? "N:M" : "N:1") : (pairs > matched ? "1:N" : "1:1");
            joins.add(new JoinFacts(
                    link.child().table(),
                    link.parent().table(),
                    pairs == 0 ? "none" : cardinality,
                    children,
                    pairs - matched,
                    children - withAnyParent));
            reached = parentIsReached;
        }
        return joins;
    }

    private static List<CastFacts> casts(Plan plan, Counter counter) throws ExtractorFailure {
        var casts = new ArrayList<CastFacts>();
        for (Plan.Cast cast : plan.casts()) {
            Expression.Column column = cast.expression().column();
            Condition isNull = new Condition.IsNull(cast.expression(), false);
            long values = counter.count(Selection.count(cast.isSet(), column.source()));
            long nulls = counter.count(Selection.count(Condition.all(cast.isSet(), isNull), column.source()));
            long allNulls = counter.count(
                    Selection.count(Condition.all(new Condition.IsNull(column, true), isNull), column.source()));
            casts.add(new CastFacts(column.source().table(), cast.label(), values, nulls, allNulls - nulls));
        }
        return casts;
    }
}
