package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Function;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Span;
import dev.joinc.grammar.Term;
import org.jspecify.annotations.Nullable;

/** Checks the range of a creation date. */
final class CreationDates {
    private CreationDates() {}

    static Condition check(Context context, NamedTable table) {
        Extraction.CreationDate range = context.extraction.creationDate();
        if (range == null) {
            return Condition.always(true);
        }
        Expression.Column column = context.resolver.column(table, range.column(), "creationDate.column");
        Expression from = end(context, range.from(), "creationDate.from");
        Expression to = end(context, range.to(), "creationDate.to");
        return column == null
                ? new Condition.Invalid()
                : context.earlyBinder.bind(new Unbound.DateRange(column, from, to));
    }

    /** A date stands without quotes here, where it would otherwise be a subtraction. */
    private static @Nullable Expression end(Context context, @Nullable String text, String path) {
        if (text == null || text.isBlank()) {
            return null;
        }
        Field field = context.field(path, text);
        Place place = field.at(Span.of(text));
        Expression value = new Expression.Constant(text, place);
        if (!Character.isDigit(text.strip().charAt(0))) {
            Term root = field.parse().root();
            value = root instanceof Term.Bare bare
                    ? new OperandChecker(context, Scope.NO_TABLE, field).check(bare.operand())
                    : value;
            value = root instanceof Term.Broken ? new Expression.Invalid(place) : value;
        }
        if (value.readsColumn()) {
            field.report(
                    Code.INVALID_DATE,
                    place.span(),
                    Excerpt.of(text)
                            + " is not a date. Write it as yyyy-mm-dd, or as an expression without a column, such as `CURRENT_DATE - 730`.");
            value = new Expression.Invalid(place);
        }
        return Function.DATE.call(ColumnType.UNKNOWN, place, value);
    }
}
