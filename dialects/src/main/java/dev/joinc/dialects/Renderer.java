package dev.joinc.dialects;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Unbound;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.SelectQuery;
import org.jooq.Table;
import org.jooq.conf.RenderFormatting;
import org.jooq.conf.RenderKeywordCase;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;

/** Has jOOQ build one statement and lay it out. */
final class Renderer
        implements Condition.Visitor<org.jooq.Condition>, Scan.Selection.Visitor<List<? extends Field<?>>> {
    private static final DSLContext JOOQ = quietly(DSL.using(
            SQLDialect.DEFAULT,
            new Settings()
                    // In Turkish, the upper case of "is" has a dot.
                    .withRenderLocale(Locale.ROOT)
                    // A name comes with its schema in it.
                    .withRenderCatalog(false)
                    .withRenderSchema(false)
                    .withRenderFormatted(true)
                    .withRenderFormatting(new RenderFormatting().withNewline("\n"))
                    .withRenderKeywordCase(RenderKeywordCase.UPPER)));
    private static final Field<?> ONE = Sql.number(1);

    private final SqlDialect dialect;
    private final Binding binding;
    private final FunctionWriter functions;
    private final ValueWriter values;
    private final PredicateWriter predicates;
    private boolean underNot;

    /** Values beyond the most binds are written as literals. */
    Renderer(SqlDialect dialect, Binding binding, int mostBinds) {
        this.dialect = dialect;
        this.binding = binding;
        this.functions = dialect.functions();
        this.values = new ValueWriter(dialect, mostBinds);
        this.predicates = dialect.predicates(values);
    }

    /** The text of an expression that has no markers. */
    static String text(Field<?> expression) {
        return JOOQ.render(expression);
    }

    ValueWriter.Rendered render(Scan scan) {
        SelectQuery<?> query = query(scan);
        query.addSelect(scan.selection().accept(this));
        if (scan.selection() instanceof Scan.Sample sample) {
            List<? extends Field<?>> key = sample(sample);
            if (sample.perMillion() < Scan.Sample.ALL && blockSample(scan).isEmpty()) {
                query.addConditions(functions.atRandom(sample.perMillion(), key));
            }
            query.addOrderBy(key);
        }
        query.setDistinct(scan.selection() instanceof Scan.Distinct);
        Long limit = scan.limit();
        if (limit != null) {
            String before = dialect.limitBeforeColumns(limit);
            if (before != null) {
                query.addHint(before);
            } else {
                query.addOption(dialect.limitAtEnd(limit));
            }
        }
        return values.resolve(JOOQ.render(query));
    }

    @Override
    public List<? extends Field<?>> values(Scan.Values output) {
        return output.expressions().stream().map(functions::sql).toList();
    }

    @Override
    public List<? extends Field<?>> count(Scan.Count count) {
        return List.of(Sql.verbatim(dialect.count()));
    }

    @Override
    public List<? extends Field<?>> greatest(Scan.Greatest greatest) {
        return List.of(Sql.call("MAX", functions.sql(greatest.value())));
    }

    @Override
    public List<? extends Field<?>> distinct(Scan.Distinct distinct) {
        return List.of(functions.sql(distinct.value()));
    }

    @Override
    public List<? extends Field<?>> forDriver(Scan.ForDriver output) {
        return output.columns().stream().map(functions::forDriver).toList();
    }

    @Override
    public List<? extends Field<?>> sample(Scan.Sample sample) {
        return sample.columns().stream().map(functions::sql).toList();
    }

    @Override
    public org.jooq.Condition and(Condition.And and) {
        List<Condition> terms = bound(and.terms());
        return terms.isEmpty() ? Sql.predicate("1 = 1") : DSL.and(conditions(terms));
    }

    @Override
    public org.jooq.Condition or(Condition.Or or) {
        return or.terms().isEmpty() ? Sql.predicate("1 = 0") : DSL.or(conditions(or.terms()));
    }

    @Override
    public org.jooq.Condition not(Condition.Not not) {
        if (not.term() instanceof Condition.Exists exists) {
            return DSL.notExists(subquery(exists.scan()));
        }
        underNot = !underNot;
        org.jooq.Condition term = not.term().accept(this);
        underNot = !underNot;
        return DSL.not(term);
    }

    @Override
    public org.jooq.Condition exists(Condition.Exists exists) {
        return DSL.exists(subquery(exists.scan()));
    }

    @Override
    public org.jooq.Condition choice(Condition.Choice choice) {
        return Sql.predicate("{0} = 1", asNumber(choice));
    }

    @Override
    public org.jooq.Condition predicate(Predicate predicate) {
        return predicates.write(predicate, underNot);
    }

    @Override
    public org.jooq.Condition unbound(Unbound unbound) {
        return binding.of(unbound).accept(this);
    }

    @Override
    public org.jooq.Condition invalid(Condition.Invalid invalid) {
        throw new IllegalStateException("There is no SQL for a condition that has an error.");
    }

    /** Not every database has truth values. What is unknown gets the number with which it selects no row here. */
    private Field<?> asNumber(Condition condition) {
        Field<?> unknown = Sql.number(underNot ? 1 : 0);
        if (condition instanceof Unbound unbound) {
            return asNumber(binding.of(unbound));
        } else if (condition.isTrue() || condition.equals(Condition.always(false))) {
            return Sql.number(condition.isTrue() ? 1 : 0);
        } else if (!(condition instanceof Condition.Choice choice)) {
            return Sql.of(
                    underNot ? "CASE WHEN NOT ({0}) THEN 0 ELSE 1 END" : "CASE WHEN {0} THEN 1 ELSE 0 END",
                    condition.accept(this));
        } else {
            var parts = new ArrayList<Field<?>>();
            for (int i = 0; i < choice.conditions().size(); i++) {
                Condition when = choice.conditions().get(i);
                parts.add(Sql.of(
                        "WHEN {0} THEN {1}",
                        whereOnlyTrueCounts(() -> when.accept(this)),
                        asNumber(choice.outcomes().get(i))));
            }
            return parts.isEmpty()
                    ? unknown
                    : Sql.of(
                            "CASE {0} ELSE {1} END",
                            Sql.joined(" ", parts), asNumber(choice.outcomes().get(parts.size())));
        }
    }

    private SelectQuery<?> subquery(Scan scan) {
        SelectQuery<?> query = whereOnlyTrueCounts(() -> query(scan));
        query.addSelect(ONE);
        return query;
    }

    /** Writes the inside of a subquery or a WHEN, to which a NOT around it means nothing. */
    private <T> T whereOnlyTrueCounts(Supplier<T> writing) {
        boolean outer = underNot;
        underNot = false;
        T written = writing.get();
        underNot = outer;
        return written;
    }

    private SelectQuery<?> query(Scan scan) {
        SelectQuery<?> query = JOOQ.selectQuery();
        for (Source source : scan.sources()) {
            query.addFrom(table(source, source.is(scan.source()) ? blockSample(scan) : Optional.empty()));
        }
        List<Condition> terms = bound(scan.conjuncts());
        if (!terms.isEmpty()) {
            query.addConditions(DSL.and(conditions(terms)));
        }
        return query;
    }

    /** The clause with which the database reads only some blocks of a scan's table, if it is to. */
    private Optional<String> blockSample(Scan scan) {
        return scan.selection() instanceof Scan.Sample sample
                        && sample.byBlocks()
                        && sample.perMillion() < Scan.Sample.ALL
                ? Optional.ofNullable(dialect.blockSample(
                        BigDecimal.valueOf(sample.perMillion(), 4).toPlainString()))
                : Optional.empty();
    }

    /** Oracle allows no AS before a table's alias. */
    private Table<?> table(Source source, Optional<String> sample) {
        String name = source.schema() == null
                ? dialect.quote(source.table())
                : dialect.quote(source.schema(), source.table());
        String alias = dialect.quote(source.alias());
        if (sample.isPresent()) {
            String rest = dialect.samplesBeforeAlias() ? sample.get() + " " + alias : alias + " " + sample.get();
            return DSL.table(DSL.unquotedName(name + " " + rest));
        } else if (source.viewParameters().isEmpty()) {
            return DSL.table(DSL.unquotedName(name + " " + alias + dialect.tableHint(source)));
        }
        List<Field<Object>> parameters = source.viewParameters().stream()
                .map(parameter -> Sql.of(
                        "{0} => {1}",
                        Sql.verbatim(dialect.viewParameter(parameter.name())), values.write(binding.of(parameter))))
                .toList();
        return DSL.table("{0} ({1}) {2}", Sql.verbatim(name), Sql.joined(", ", parameters), Sql.verbatim(alias));
    }

    /** Some terms that must each hold, without those that binding has found to be always true. */
    private List<Condition> bound(List<Condition> written) {
        var terms = new ArrayList<Condition>(written.size());
        for (Condition term : written) {
            Condition bound = term instanceof Unbound unbound ? binding.of(unbound) : term;
            if (bound instanceof Condition.And) {
                terms.addAll(bound.terms());
            } else {
                terms.add(bound);
            }
        }
        return terms;
    }

    private List<org.jooq.Condition> conditions(List<Condition> terms) {
        var conditions = new ArrayList<org.jooq.Condition>(terms.size());
        for (Condition term : terms) {
            conditions.add(term.accept(this));
        }
        return conditions;
    }

    /** jOOQ logs a logo and a tip on its first render unless two properties are set. They are put back at once. */
    private static DSLContext quietly(DSLContext jooq) {
        List<String> unset = Stream.of("org.jooq.no-logo", "org.jooq.no-tips")
                .filter(name -> System.getProperty(name) == null)
                .toList();
        unset.forEach(name -> System.setProperty(name, "true"));
        try {
            jooq.render(DSL.unquotedName("x"));
        } finally {
            unset.forEach(System::clearProperty);
        }
        return jooq;
    }
}
