package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Value;
import dev.joinc.compiler.plan.ValueTest;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Operand;
import dev.joinc.grammar.Term;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one filter. Where a mistake is reported, the condition that is returned means nothing. */
final class FilterRules {
    private final Field field;
    private final Expressions expressions;
    private final ValueRules values;

    private FilterRules(Context context, Scope scope, Field field) {
        this.field = field;
        this.expressions = new Expressions(context, scope, field);
        this.values = new ValueRules(context);
    }

    static Condition check(Context context, Scope scope, Field field) {
        Term root = field.parse();
        return root == null ? Condition.none() : new FilterRules(context, scope, field).term(root);
    }

    private Condition term(Term term) {
        if (term instanceof Term.Comparison comparison) {
            return comparison(comparison);
        } else if (term instanceof Term.And and) {
            return Condition.all(terms(and.terms()));
        } else if (term instanceof Term.Or or) {
            adviseParentheses(or);
            return new Condition.Or(terms(or.terms()));
        } else if (term instanceof Term.Not not) {
            return new Condition.Not(term(not.term()));
        } else if (term instanceof Term.Group group) {
            return term(group.term());
        } else if (term instanceof Term.In in) {
            return in(in);
        } else if (term instanceof Term.Between between) {
            return negate(
                    between.negated(),
                    Condition.all(
                            compare(between.subject(), Operator.AT_LEAST, between.low()),
                            compare(between.subject(), Operator.AT_MOST, between.high())));
        } else if (term instanceof Term.Like like) {
            return like(like);
        } else if (term instanceof Term.IsNull isNull) {
            Expression subject = subject(isNull, "IS NULL");
            return subject == null ? Condition.none() : new Condition.IsNull(subject, isNull.negated());
        }
        return Condition.none();
    }

    private List<Condition> terms(List<Term> terms) {
        var conditions = new Condition[terms.size()];
        for (int i = 0; i < conditions.length; i++) {
            conditions[i] = term(terms.get(i));
        }
        return List.of(conditions);
    }

    private Condition comparison(Term.Comparison comparison) {
        Operand left = comparison.operands().get(0);
        Operand right = comparison.operands().get(1);
        Term.Comparator comparator = comparison.comparators().get(0);
        Operator operator = Operator.of(comparator.symbol());
        if (comparison.operands().size() > 2) {
            field.report(
                    Code.CHAINED_EQUALS,
                    comparison.span(),
                    "A comparison has exactly one operator. Join several with AND.");
            return Condition.none();
        } else if (comparator.symbol().equals("==")) {
            field.report(Code.UNSUPPORTED_OPERATOR, comparator.span(), "Equality is written with one `=`.", "=");
        }
        if (!operator.orders() && (left instanceof Operand.Null || right instanceof Operand.Null)) {
            Operand other = left instanceof Operand.Null ? right : left;
            String test = operator == Operator.EQUAL ? "IS NULL" : "IS NOT NULL";
            field.report(
                    Code.NULL_COMPARISON,
                    comparison.span(),
                    "A comparison with NULL is never true. Use " + test + ".",
                    other.span().in(field.text()) + " " + test);
            expressions.check(other);
            return Condition.none();
        }
        return compare(left, operator, right);
    }

    private Condition compare(Operand left, Operator operator, Operand right) {
        if (isExpression(right) && !isExpression(left)) {
            return compare(right, operator.mirrored(), left);
        } else if (!isExpression(left)) {
            List<Value> both = values.read(List.of(left, right), field);
            return both.size() < 2
                    ? Condition.none()
                    : values.check(new ValueTest.AmongValues(field.path(), operator, both));
        }
        Expression subject = expressions.check(left);
        if (isExpression(right)) {
            Expression other = expressions.check(right);
            return subject == null || other == null
                    ? Condition.none()
                    : expressions.compare(subject, left, operator, other, right);
        }
        Value value = values.read(right, field);
        if (subject == null || value == null || !expressions.isComparable(subject, left)) {
            return Condition.none();
        }
        return values.check(new ValueTest.Compare(field.path(), subject, operator, value));
    }

    private Condition in(Term.In in) {
        for (Operand item : in.items()) {
            if (isExpression(item)) {
                return negate(in.negated(), inColumns(in));
            }
        }
        List<Value> items = values.read(in.items(), field);
        if (!isExpression(in.subject())) {
            Value first = values.read(in.subject(), field);
            List<Value> all =
                    Stream.concat(Stream.ofNullable(first), items.stream()).toList();
            return first == null
                    ? Condition.none()
                    : negate(in.negated(), values.check(new ValueTest.AmongValues(field.path(), Operator.EQUAL, all)));
        }
        Expression subject = expressions.check(in.subject());
        if (subject == null || items.isEmpty() || !expressions.isComparable(subject, in.subject())) {
            return Condition.none();
        }
        return values.check(new ValueTest.In(field.path(), subject, in.negated(), items));
    }

    private Condition inColumns(Term.In in) {
        return new Condition.Or(in.items().stream()
                .map(item -> compare(in.subject(), Operator.EQUAL, item))
                .toList());
    }

    private Condition like(Term.Like like) {
        Expression subject = subject(like, "LIKE");
        if (subject != null && !subject.type().isText() && !subject.type().isUnknown()) {
            String written = like.subject().span().in(field.text());
            field.report(
                    Code.INCOMPATIBLE_TYPES,
                    like.subject().span(),
                    "LIKE tests text, but " + Excerpt.of(written) + " is "
                            + subject.type().description() + ".",
                    like.subject() instanceof Operand.Column ? "CAST_TO_STRING(" + written + ")" : null);
        }
        String escape = "";
        if (like.escape() instanceof Operand.Text text) {
            escape = text.parts().get(0);
            if (escape.length() != 1 || !text.parameters().isEmpty()) {
                field.report(Code.INVALID_VALUE, text.span(), "ESCAPE takes exactly one character.");
                escape = "";
            }
        }
        if (isExpression(like.pattern())) {
            field.report(
                    Code.INCOMPATIBLE_TYPES,
                    like.pattern().span(),
                    "The pattern of LIKE must be a text in single quotes or a parameter.");
        }
        Value pattern = values.read(like.pattern(), field);
        if (subject == null || pattern == null) {
            return Condition.none();
        }
        return values.check(new ValueTest.Like(field.path(), subject, like.negated(), pattern, escape));
    }

    private @Nullable Expression subject(Term.KeywordTest test, String keyword) {
        if (!isExpression(test.subject()) && !(test.subject() instanceof Operand.Broken)) {
            field.report(Code.SYNTAX, test.subject().span(), keyword + " tests a column, not a value.");
        }
        return expressions.check(test.subject());
    }

    private void adviseParentheses(Term.Or or) {
        for (Term term : or.terms()) {
            if (term instanceof Term.And && field.findings().wantsAdvice()) {
                field.report(
                        Code.MIXED_AND_OR,
                        term.span(),
                        "AND binds tighter than OR, so this part stands alone and does not"
                                + " narrow the other side of the OR. Add parentheses to say what is meant.",
                        "(" + term.span().in(field.text()) + ")");
            }
        }
    }

    private static Condition negate(boolean negated, Condition condition) {
        return negated ? new Condition.Not(condition) : condition;
    }

    private static boolean isExpression(Operand operand) {
        return operand instanceof Operand.Column || operand instanceof Operand.Call;
    }
}
