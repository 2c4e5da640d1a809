package dev.joinc.dialects;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.ValueTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.SelectQuery;
import org.jooq.conf.RenderFormatting;
import org.jooq.conf.RenderKeywordCase;
import org.jooq.conf.Settings;
import org.jooq.impl.CustomCondition;
import org.jooq.impl.DSL;

/**
 * Has jOOQ build and lay out a statement, with a gap for each test of values. This is the only class that uses jOOQ.
 * Its open-source edition knows none of the three vendors, so names and expressions reach it as finished text.
 */
final class Skeleton {
    /** No name or constant holds this character. */
    static final char GAP = '\0';

    private static final DSLContext JOOQ = quietly(DSL.using(
            SQLDialect.DEFAULT,
            new Settings()
                    .withRenderFormatted(true)
                    .withRenderFormatting(new RenderFormatting().withNewline("\n"))
                    .withRenderKeywordCase(RenderKeywordCase.UPPER)));
    private static final Field<?> ONE = text("1");

    private final SqlDialect dialect;
    private final List<ValueTest> gaps;

    /** The tests that belong in the gaps are added to {@code gaps}, in the order of the text. */
    Skeleton(SqlDialect dialect, List<ValueTest> gaps) {
        this.dialect = dialect;
        this.gaps = gaps;
    }

    String render(Selection selection) {
        SelectQuery<?> query = query(selection.from(), selection.where());
        query.addSelect(output(selection.output()));
        Long limit = selection.limit();
        if (limit != null) {
            String before = dialect.limitBeforeColumns(limit);
            if (before != null) {
                query.addHint(before);
            } else {
                query.addOption(dialect.limitAtEnd(limit));
            }
        }
        return JOOQ.render(query);
    }

    private List<? extends Field<?>> output(Selection.Output output) {
        if (output instanceof Selection.Values values) {
            return values.expressions().stream()
                    .map(expression -> text(dialect.sql(expression)))
                    .toList();
        } else if (output instanceof Selection.WidestRow widest) {
            return List.of(text(widest.columns().stream()
                    .map(column -> "COALESCE(" + dialect.conversions().byteLength(column) + ", 0)")
                    .collect(Collectors.joining(" + ", "MAX(", ")"))));
        }
        return List.of(text(dialect.count()));
    }

    private SelectQuery<?> query(List<Source> from, Condition where) {
        SelectQuery<?> query = JOOQ.selectQuery();
        for (Source source : from) {
            query.addFrom(DSL.table(DSL.unquotedName(table(source))));
        }
        if (!where.conjuncts().isEmpty()) {
            query.addConditions(condition(where));
        }
        return query;
    }

    /** Oracle allows no AS before a table's alias. */
    private String table(Source source) {
        String schema = source.schema() == null ? "" : dialect.quote(source.schema()) + ".";
        return schema + dialect.quote(source.table()) + " " + dialect.quote(source.alias());
    }

    private org.jooq.Condition condition(Condition condition) {
        if (condition instanceof ValueTest test) {
            gaps.add(test);
            return predicate(String.valueOf(GAP));
        } else if (condition instanceof Condition.Compare compare) {
            return predicate(dialect.comparedWith(compare.right().type(), compare.left()) + " "
                    + compare.operator().symbol() + " "
                    + dialect.comparedWith(compare.left().type(), compare.right()));
        } else if (condition instanceof Condition.And and) {
            return DSL.and(conditions(and.terms()));
        } else if (condition instanceof Condition.Or or) {
            return DSL.or(conditions(or.terms()));
        } else if (condition instanceof Condition.Not not) {
            return DSL.not(condition(not.term()));
        } else if (condition instanceof Condition.Exists exists) {
            SelectQuery<?> query = query(List.of(exists.source()), exists.where());
            query.addSelect(ONE);
            return DSL.exists(query);
        } else if (condition instanceof Condition.IsNull isNull) {
            return predicate(dialect.sql(isNull.expression()) + (isNull.negated() ? " IS NOT NULL" : " IS NULL"));
        }
        var holds = (Condition.HoldsMoreThan) condition;
        return predicate(dialect.conversions().holdsMoreThan(holds.text(), holds.filler()));
    }

    private List<org.jooq.Condition> conditions(List<Condition> terms) {
        var conditions = new ArrayList<org.jooq.Condition>(terms.size());
        for (Condition term : terms) {
            conditions.add(condition(term));
        }
        return conditions;
    }

    /** Written as it is: a plain SQL template would read markers in it, and indent line breaks inside names. */
    private static org.jooq.Condition predicate(String sql) {
        return CustomCondition.of(context -> context.sql(sql, true));
    }

    private static Field<?> text(String sql) {
        return DSL.field(DSL.unquotedName(sql));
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
