package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Advice that needs the whole of a valid extraction. Advice on a single cast or OR is given where that is checked. */
record Advice(Extraction extraction, Plan plan, Resolver resolver, Diagnostics diagnostics) {
    private static final int WIDE = 50;

    void give(Load load) {
        adviseOnColumns();
        adviseOnDelta(load);
        for (int i = 0; i < plan.joins().size(); i++) {
            adviseOnKey(i);
            adviseOnForeignKey(i);
        }
    }

    private void adviseOnColumns() {
        Catalog.Table table = resolver.tableOf(plan.source()).described();
        if (table == null) {
            return;
        }
        int width = table.columns().all().size();
        if (table.calculationView() && plan.columns().size() < width) {
            advise(
                    extraction.columns().isEmpty() ? "excludeColumns" : "columns",
                    Code.CALCULATION_VIEW_COLUMNS,
                    "A calculation view sums its measures over the columns that are selected,"
                            + " so this list changes the rows and their totals. Remove it, or keep every column"
                            + " that identifies a row.");
        } else if (!table.calculationView()
                && extraction.columns().isEmpty()
                && extraction.excludedColumns().isEmpty()
                && width > WIDE) {
            advise(
                    "table",
                    Code.WIDE_TABLE,
                    "All " + width + " columns of " + Excerpt.of(table.name())
                            + " are read, which makes each load slower and larger. List the ones you need"
                            + " under `columns`.");
        }
    }

    private void adviseOnDelta(Load load) {
        NamedTable table = resolver.tableOf(plan.source());
        boolean hasCondition = plan.hasDeltaCondition() || !plan.watched().isEmpty();
        if ((load == Load.DELTA || hasCondition)
                && table.described() != null
                && table.key().isEmpty()) {
            advise(
                    "table",
                    Code.DELTA_WITHOUT_KEY,
                    Excerpt.of(table.name())
                            + " has no primary key, so a delta load reads it whole. Add `primaryKey`.");
        }
    }

    /** A key column that the child lacks is left out on purpose, as in a join from a header to its items. */
    private void adviseOnKey(int index) {
        Plan.Join link = plan.joins().get(index);
        NamedTable parent = resolver.tableOf(link.parent());
        if (parent.key().isEmpty()) {
            return;
        }
        NamedTable child = resolver.tableOf(link.child());
        Set<String> joined = Condition.all(link.on(), link.filter())
                .implied(term -> pinned(term, link.parent()), () -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER));
        Join written = extraction.joins().get(index);
        Expression.Column client = Clients.clientOf(parent);
        // A missing client has a warning of its own.
        boolean clientIsSettled = written.acrossClients()
                || plan.mixedClients().stream().anyMatch(mixed -> mixed.parent().equals(client));
        List<String> missing = parent.key().stream()
                .filter(column -> !joined.contains(column) && (child.hasColumn(column) || child.hasInKey(column)))
                .filter(column ->
                        !(clientIsSettled && client != null && client.name().equals(column)))
                .toList();
        if (written.link() != Join.Link.PRIMARY_KEY
                && !missing.isEmpty()
                && parent.key().stream().anyMatch(joined::contains)) {
            List<String> clauses = missing.stream()
                    .map(column -> JoinTexts.clause(child.name(), column, parent.name(), column))
                    .toList();
            String message = "This join uses only part of the key of " + Excerpt.of(parent.name()) + ": without "
                    + Excerpt.of(String.join(", ", missing)) + " it also matches rows that belong to another one.";
            diagnostics.add(JoinTexts.adding(clauses, written, index, Code.PARTIAL_KEY, message));
        }
    }

    /** The table's columns that a term fixes by equality. */
    private static Stream<String> pinned(Condition term, Source table) {
        boolean pins = (term instanceof Predicate.Compare bound && bound.operator() == Operator.EQUAL)
                || (term instanceof Unbound.Compare open && open.operator() == Operator.EQUAL);
        return pins
                ? term.columns().filter(column -> column.source().is(table)).map(Expression.Column::name)
                : Stream.empty();
    }

    private void adviseOnForeignKey(int index) {
        Plan.Join link = plan.joins().get(index);
        Catalog.Table child = resolver.tableOf(link.child()).described();
        // A join is also needed to reach the ones below it, and for its delta conditions.
        if (child != null
                && link.role() == Plan.Role.INCLUDE
                && link.filter().isTrue()
                && !link.delta().exists()
                && plan.joins().stream().noneMatch(below -> below.child().is(link.parent()))
                && child.foreignKeys().stream().anyMatch(key -> guarantees(child, key, link))) {
            advise(
                    JoinPlanner.path(index, "parent"),
                    Code.REDUNDANT_JOIN,
                    "An enforced foreign key gives every row of " + Excerpt.of(child.name())
                            + " a parent, so this join filters nothing. Remove it, or give it a filter.");
        }
    }

    private static boolean guarantees(Catalog.Table child, Catalog.ForeignKey key, Plan.Join link) {
        boolean alwaysSet = key.columns().stream()
                .allMatch(name -> child.primaryKey().contains(name)
                        || child.columns()
                                .find(name)
                                .filter(column -> !column.nullable())
                                .isPresent());
        return alwaysSet
                && key.parent().equals(link.parent().table())
                && link.on().conjuncts().stream()
                        .allMatch(clause -> clause instanceof Predicate.Compare compare && follows(compare, key, link));
    }

    private static boolean follows(Predicate.Compare clause, Catalog.ForeignKey key, Plan.Join link) {
        if (clause.operator() == Operator.EQUAL
                && clause.left() instanceof Expression.Column left
                && clause.right() instanceof Expression.Column right
                && !left.source().is(right.source())) {
            boolean childFirst = left.source().is(link.child());
            int position = key.columns().indexOf((childFirst ? left : right).name());
            return position >= 0 && key.parentColumns().get(position).equals((childFirst ? right : left).name());
        }
        return false;
    }

    private void advise(String field, Code code, String message) {
        diagnostics.add(Diagnostic.about(field, code, message));
    }
}
