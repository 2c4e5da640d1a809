package dev.joinc.compiler.bind;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds one {@code IN}, whose form depends on its values: the list may be empty, or hold a blank. */
final class Lists {
    /** Oracle repeats the subject for each piece of so many values. */
    private static final int SHORTEST_PIECE = 1000;

    private final ExpressionBinder binder;
    private final ArrayList<Expression.Constant> values = new ArrayList<>();
    private final List<Condition> others = new ArrayList<>(0);
    private boolean blank;
    private boolean failed;
    private int listed;

    Lists(ExpressionBinder binder) {
        this.binder = binder;
    }

    static void requireFew(int values) throws DiagnosticException {
        if (values > Limits.LIST_VALUES) {
            throw new DiagnosticException(Code.LIMIT_EXCEEDED, "This list is longer than the limit of 250,000 values.");
        }
    }

    Condition bind(Unbound.In in) {
        Subject subject = Subject.of(in.subject(), 1 + in.items().size() / SHORTEST_PIECE, binder);
        values.ensureCapacity(in.items().size());
        for (int i = 0; i < in.items().size() && listed <= Limits.LIST_VALUES; i++) {
            add(subject, in.items().get(i));
        }
        if (failed || subject == null) {
            return new Condition.Invalid();
        } else if (listed == 0) {
            String message =
                    "This list is empty, so " + (in.negated() ? "NOT IN matches every row." : "IN matches no row.");
            binder.observer.report(in.items().get(0).place().diagnostic(Code.EMPTY_LIST, message, null));
            return Condition.always(in.negated());
        } else if (subject instanceof ValueConverter converter) {
            return converter.among(in.negated(), values, blank);
        }
        return subject instanceof KnownValue
                ? Condition.always(others.stream().anyMatch(Condition::isTrue) != in.negated())
                : Condition.any(others).negatedIf(in.negated());
    }

    private void add(@Nullable Subject subject, Expression written) {
        Expression item = written instanceof Expression.Parameter parameter
                ? binder.valueOrList(parameter)
                : written.accept(binder);
        if (subject == null || !(item instanceof Expression.Constant constant)) {
            failed = true;
            return;
        }
        try {
            if (constant.value() instanceof List<?> list) {
                listed += list.size();
                requireFew(listed);
                for (Object value : list) {
                    addValue(subject, new Expression.Constant(value, constant.place()));
                }
            } else {
                requireFew(++listed);
                addValue(subject, subject.inQuotes(written, constant));
            }
        } catch (DiagnosticException mistake) {
            binder.failed(mistake, written);
            failed = true;
        }
    }

    private void addValue(Subject subject, Expression.Constant value) throws DiagnosticException {
        if (!(subject instanceof ValueConverter converter)) {
            others.add(subject.compare(Operator.EQUAL, value));
        } else if (converter.meansBlank(value.value())) {
            blank = true;
        } else if (converter.compare(Operator.EQUAL, value) instanceof Predicate.Compare equal
                && equal.right() instanceof Expression.Constant converted) {
            // Any other result is for a time that the column cannot hold.
            values.add(converted);
        }
    }
}
