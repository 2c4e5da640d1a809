package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks through an extraction, has each part checked, and assembles the plan. */
public final class Planner {
    private final Extraction extraction;
    private final Context context;
    private final Diagnostics diagnostics;

    private Planner(
            Extraction extraction, @Nullable Catalog catalog, @Nullable DatabaseRules rules, boolean validating) {
        this.extraction = extraction;
        this.diagnostics = new Diagnostics(validating);
        this.context = new Context(extraction, catalog, rules, diagnostics);
    }

    /**
     * All diagnostics, advice included.
     *
     * @param whole false if the extraction only stands around one text, so that its other filters are not known
     */
    public static List<Diagnostic> validate(
            Extraction extraction, @Nullable Catalog catalog, @Nullable DatabaseRules rules, Load load, boolean whole) {
        var planner = new Planner(extraction, catalog, rules, true);
        Plan plan = planner.plan(false, whole);
        if (!planner.diagnostics.hasErrors()) {
            new Advice(extraction, plan, planner.context.resolver, planner.diagnostics).give(load);
        }
        return planner.diagnostics.all();
    }

    /** The errors and warnings, and the plan if there is no error. */
    static Analysis analyse(Extraction extraction, @Nullable Catalog catalog, @Nullable DatabaseRules rules) {
        var planner = new Planner(extraction, catalog, rules, false);
        Plan plan = planner.plan(true, true);
        return new Analysis(planner.diagnostics.all(), planner.diagnostics.hasErrors() ? null : plan);
    }

    private Plan plan(boolean needsKeys, boolean whole) {
        NamedTable table = context.resolver.extracted(ViewParameters.read(context, extraction.viewParameters(), ""));
        ViewParameters.check(context, table, "", "table");
        Scope scope = Scope.of(table);
        Long limit = extraction.limit();
        if (limit != null && limit < 0) {
            diagnostics.add(Diagnostic.about("limit", Code.INVALID_VALUE, "The row limit cannot be negative."));
        }
        Set<String> excluded = excluded(table, needsKeys);
        List<Expression.Column> columns = extraction.columns().isEmpty()
                ? allColumns(table, excluded)
                : columns(table, extraction.columns(), "columns");
        List<Expression.Column> pseudonymized = columns(table, extraction.pseudonymized(), "pseudonymize");
        Condition creationDate = CreationDates.check(context, table);
        Condition filter = FilterChecker.check(context, scope, context.field("filter", extraction.filter()));
        Plan.Delta delta = Deltas.check(context, scope, "", extraction.changeDate(), extraction.deltaFilter());
        List<Expression.Column> watched = watched(table);
        List<Plan.Join> joins = JoinPlanner.plan(context, table, needsKeys);
        List<Plan.MixedClients> mixed =
                whole && !diagnostics.hasErrors() ? new Clients(context, filter, joins).check() : List.of();
        var plan = new Plan(
                table.source(),
                table.described(),
                columns,
                key(table),
                pseudonymized,
                creationDate,
                filter,
                delta,
                watched,
                joins,
                context.casts(),
                context.earlyBinder.values.typedValues(),
                mixed,
                context.textDates,
                limit,
                extraction.parameters());
        context.earlyBinder.values.judge(plan).forEach(diagnostics::add);
        return plan;
    }

    private Set<String> excluded(NamedTable table, boolean forSql) {
        List<String> typed = extraction.excludedColumns();
        if (!typed.isEmpty() && !extraction.columns().isEmpty()) {
            diagnostics.add(Diagnostic.about(
                    "excludeColumns", Code.INVALID_VALUE, "A table has only one of `columns` and `excludeColumns`."));
        } else if (!typed.isEmpty() && forSql && table.described() == null && !diagnostics.hasErrors()) {
            diagnostics.add(Diagnostic.about(
                    "excludeColumns",
                    Code.NEEDS_CATALOG,
                    "Only a catalog can tell which columns are left. Give one, or list them under `columns`."));
        }
        var names = new HashSet<String>();
        for (int i = 0; i < typed.size(); i++) {
            context.resolver
                    .unread(table, typed.get(i), "excludeColumns[" + i + "]")
                    .ifPresent(names::add);
        }
        return names;
    }

    private List<Expression.Column> allColumns(NamedTable table, Set<String> excluded) {
        Catalog.Table described = table.described();
        if (described == null) {
            return List.of();
        }
        Field field = context.field("table", extraction.table());
        if (!extraction.allowStale()) {
            Replacements.checkAllColumns(described, excluded, field);
        }
        var columns = new ArrayList<Expression.Column>();
        for (Catalog.Column column : described.columns().all()) {
            if (!excluded.contains(column.name())) {
                columns.add(context.resolver.column(table, column, field, Diagnostic.WHOLE_FIELD));
            }
        }
        if (columns.isEmpty() && !excluded.isEmpty()) {
            diagnostics.add(Diagnostic.about("excludeColumns", Code.INVALID_VALUE, "This leaves no column."));
        }
        return List.copyOf(columns);
    }

    private List<Expression.Column> columns(NamedTable table, List<String> names, String path) {
        var columns = new LinkedHashMap<String, Expression.Column>();
        for (int i = 0; i < names.size(); i++) {
            String field = path + "[" + i + "]";
            Expression.Column column = context.resolver.column(table, names.get(i), field);
            if (column != null && columns.put(column.name(), column) != null) {
                diagnostics.add(Diagnostic.about(
                        field, Code.DUPLICATE_COLUMN, Excerpt.of(column.name()) + " is listed twice."));
            }
        }
        return List.copyOf(columns.values());
    }

    /** A declared key column that the catalog lacks has been reported where it is declared. */
    private List<Expression.Column> key(NamedTable table) {
        Catalog.Table described = table.described();
        if (described == null) {
            return List.of();
        }
        Field field = context.field("table", extraction.table());
        var key = new LinkedHashSet<Expression.Column>();
        for (String name : table.key()) {
            for (Catalog.Column column : described.columns().matching(name, true)) {
                key.add(context.resolver.column(table, column, field, Diagnostic.WHOLE_FIELD));
            }
        }
        return List.copyOf(key);
    }

    private List<Expression.Column> watched(NamedTable table) {
        if (!extraction.keyScan() && !extraction.watch().isEmpty()) {
            diagnostics.add(Diagnostic.about(
                    "watch",
                    Code.INVALID_VALUE,
                    "Only the key scan looks at `watch`, and `keyScan: false` turns that off."));
        }
        var watched = new ArrayList<Expression.Column>();
        for (int i = 0; i < extraction.watch().size(); i++) {
            Expression.Column column =
                    context.resolver.stamp(table, extraction.watch().get(i), "watch[" + i + "]");
            if (column != null) {
                watched.add(column);
            }
        }
        return List.copyOf(watched);
    }
}
