package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnFacts;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Function;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the joins that can pair a row of one client with a row of another. */
record Clients(Context context, Condition filter, List<Plan.Join> joins) {
    private static final Set<String> USUAL_NAMES = Set.of("MANDT", "MANDANT", "RCLNT", "CLIENT");

    /** Warns of each. */
    List<Plan.MixedClients> check() {
        var found = new ArrayList<Plan.MixedClients>(0);
        for (int i = 0; i < joins.size(); i++) {
            Plan.Join join = joins.get(i);
            Expression.Column parent = context.extraction.joins().get(i).acrossClients()
                    ? null
                    : clientOf(context.resolver.tableOf(join.parent()));
            Expression.Column child = parent == null ? null : clientOf(context.resolver.tableOf(join.child()));
            if (parent != null && child != null && !areRelated(child, parent, join)) {
                found.add(new Plan.MixedClients(
                        child, parent, isCertain(child) && isCertain(parent), warning(i, child, parent)));
            }
        }
        found.forEach(mixed -> context.diagnostics.add(mixed.warning()));
        return found;
    }

    /** The column that the catalog marks, or else the first of the key if it has a usual name. A view may have no key. */
    static Expression.@Nullable Column clientOf(NamedTable table) {
        Catalog.Table described = table.described();
        if (described == null) {
            return table.key().isEmpty() || !isUsual(table.key().get(0))
                    ? null
                    : new Expression.Column(
                            table.source(), table.key().get(0), ColumnType.UNKNOWN, true, Place.NOWHERE);
        }
        Catalog.Column client = null;
        for (Catalog.Column column : described.columns().all()) {
            client = client == null && column.facts().is(ColumnFacts.Mark.CLIENT) ? column : client;
        }
        client = client != null ? client : usualFirst(table.key(), described);
        client = client != null ? client : usualFirst(described.primaryKey(), described);
        return client == null
                ? null
                : new Expression.Column(
                        table.source(), client.name(), client.type(), client.nullable(), Place.NOWHERE, client.facts());
    }

    private static Catalog.@Nullable Column usualFirst(List<String> key, Catalog.Table table) {
        Optional<Catalog.Column> first = key.isEmpty()
                ? table.columns().all().stream().findFirst()
                : table.columns().find(key.get(0));
        return first.filter(column -> isUsual(column.name())).orElse(null);
    }

    private static boolean isUsual(String name) {
        return USUAL_NAMES.contains(name.toUpperCase(Locale.ROOT));
    }

    /** Nearly every join has the clause itself, and then nothing around it needs a look. */
    private boolean areRelated(Expression.Column child, Expression.Column parent, Plan.Join join) {
        for (Condition clause : join.on().conjuncts()) {
            List<Expression> sides = equated(clause);
            if ((sides.contains(child) && sides.contains(parent))
                    || packsClient(sides, child, parent)
                    || packsClient(sides, parent, child)) {
                return true;
            }
        }
        return equalTo(child, equalities(around(join))).contains(parent);
    }

    /** A change document holds the whole key of its row in one text, and so names the client of that row. */
    private static boolean packsClient(List<Expression> sides, Expression.Column client, Expression.Column other) {
        return sides.stream()
                        .anyMatch(side -> side instanceof Expression.Call call
                                && call.function() == Function.CONCAT
                                && call.columns().anyMatch(client::equals))
                && sides.stream()
                        .anyMatch(side -> side.columns()
                                .anyMatch(column -> column.source().is(other.source())));
    }

    /** In other systems, a client can be a customer. */
    private static boolean isCertain(Expression.Column client) {
        return client.facts().is(ColumnFacts.Mark.CLIENT) || !client.name().equalsIgnoreCase("CLIENT");
    }

    /** What holds for a pair of rows that counts: the joins that lead to it, and those that keep the rows on that way. */
    private Condition around(Plan.Join join) {
        var way = new HashSet<>(Set.of(join.parent()));
        for (int i = joins.size() - 1; i >= 0; i--) {
            if (way.contains(joins.get(i).parent())) {
                way.add(joins.get(i).child());
            }
        }
        var holding = new ArrayList<>(List.of(filter));
        for (Plan.Join each : joins) {
            if (way.contains(each.parent()) || (each.role() == Plan.Role.INCLUDE && way.contains(each.child()))) {
                way.add(each.parent());
                holding.addAll(List.of(each.on(), each.filter()));
            }
        }
        return Condition.all(holding);
    }

    /** The pairs of columns, values and parameters that are equal wherever a condition is true. */
    private static Set<Set<Object>> equalities(Condition condition) {
        return condition.implied(
                term -> Stream.of(equated(term).stream().map(Clients::identity).collect(Collectors.toSet())),
                HashSet::new);
    }

    private static List<Expression> equated(Condition condition) {
        if (condition instanceof Predicate.Compare compare && compare.operator() == Operator.EQUAL) {
            return compare.operands();
        } else if (condition instanceof Unbound.Compare compare && compare.operator() == Operator.EQUAL) {
            return compare.operands();
        }
        return condition instanceof Predicate.In in
                        && !in.negated()
                        && in.items().size() == 1
                ? in.operands()
                : List.of();
    }

    /** A cast or a pair of quotes around a column or a parameter leaves it the same client. */
    private static Object identity(Expression side) {
        if (side instanceof Expression.Constant constant) {
            return constant.value();
        } else if (side instanceof Expression.Parameter parameter) {
            return List.of(parameter.name());
        }
        return side instanceof Expression.Call call
                        && keepsTheValue(call.function())
                        && (call.function() != Function.TEMPLATE
                                || call.arguments().size() == 1)
                ? identity(call.argument(0))
                : side;
    }

    private static boolean keepsTheValue(Function function) {
        return switch (function) {
            case TEMPLATE, CAST_TO_INT, CAST_TO_STRING, READ_INTEGER, AS_TEXT, PRINT_NUMBER, TRIM, RTRIM -> true;
            default -> false;
        };
    }

    private static Set<Object> equalTo(Object start, Set<Set<Object>> pairs) {
        var neighbours = new HashMap<Object, List<Object>>();
        pairs.forEach(pair -> pair.forEach(side ->
                neighbours.computeIfAbsent(side, first -> new ArrayList<>()).addAll(pair)));
        var reached = new HashSet<>(Set.of(start));
        for (var open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            neighbours.getOrDefault(open.pop(), List.of()).stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }

    private Diagnostic warning(int index, Expression.Column child, Expression.Column parent) {
        Join written = context.extraction.joins().get(index);
        String parentName = joins.get(index).name();
        String clause = JoinTexts.clause(
                context.resolver.tableOf(child.source()).name(), child.name(), parentName, parent.name());
        String message = "This join also pairs rows of different clients. Add " + Excerpt.of(clause)
                + " or, if that is meant, `acrossClients: true`.";
        return JoinTexts.adding(List.of(clause), written, index, Code.UNRELATED_CLIENTS, message);
    }
}
