package dev.joinc.compiler.check;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Source;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Operand;
import dev.joinc.grammar.Span;
import dev.joinc.grammar.Syntax;
import dev.joinc.grammar.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks one join condition against the rules for joins. */
final class JoinRules {
    private static final String ONLY_EQUALITY = "A join condition can only use `=` and `and`";

    private final ChainTable child;
    private final ChainTable parent;
    private final Field field;
    private final Expressions expressions;
    private final List<Condition> clauses = new ArrayList<>();

    private JoinRules(Context context, Scope scope, Field field) {
        this.child = requireNonNull(scope.child());
        this.parent = scope.home();
        this.field = field;
        this.expressions = new Expressions(context, scope, field);
    }

    static Condition check(Context context, Scope scope, Field field) {
        var rules = new JoinRules(context, scope, field);
        Term root = field.parse();
        if (root == null) {
            field.report(
                    Code.EMPTY_CONDITION,
                    Span.of(field.text()),
                    "The join has no condition. Write one such as "
                            + Excerpt.of(Syntax.written(rules.child.name()) + ".ID = "
                                    + Syntax.written(rules.parent.name()) + ".ID")
                            + ", or use the primary key.");
        } else {
            rules.term(root);
        }
        return Condition.all(rules.clauses);
    }

    private void term(Term term) {
        if (term instanceof Term.And and) {
            and.terms().forEach(this::term);
        } else if (term instanceof Term.Comparison comparison) {
            clause(comparison);
        } else if (term instanceof Term.Or or) {
            or.keywords()
                    .forEach(
                            keyword -> field.report(Code.UNSUPPORTED_OPERATOR, keyword, ONLY_EQUALITY + ", not `or`."));
            or.terms().forEach(this::term);
        } else if (term instanceof Term.Not not) {
            unsupported(not.keyword());
            term(not.term() instanceof Term.Group group ? group.term() : not.term());
        } else if (term instanceof Term.KeywordTest test) {
            unsupported(test.keyword());
        } else if (term instanceof Term.Group group) {
            field.report(
                    Code.SYNTAX,
                    group.span(),
                    "A join condition has no parentheses.",
                    group.term().span().in(field.text()));
            term(group.term());
        }
    }

    private void unsupported(Span operator) {
        String typed = operator.in(field.text());
        String message = ONLY_EQUALITY + ", not " + Excerpt.of(typed) + ".";
        if (typed.equals("==")) {
            field.report(Code.UNSUPPORTED_OPERATOR, operator, message, "=");
        } else {
            field.report(Code.UNSUPPORTED_OPERATOR, operator, message + " Other tests belong in the join's filter.");
        }
    }

    private void clause(Term.Comparison comparison) {
        List<Operand> operands = comparison.operands();
        boolean equality = true;
        for (Term.Comparator comparator : comparison.comparators()) {
            if (!comparator.symbol().equals("=")) {
                unsupported(comparator.span());
                equality &= comparator.symbol().equals("==");
            }
        }
        if (operands.size() > 2) {
            String first =
                    operands.get(0).span().through(operands.get(1).span()).in(field.text());
            String rest = operands.get(1).span().through(comparison.span()).in(field.text());
            field.report(
                    Code.CHAINED_EQUALS,
                    comparison.span(),
                    "A clause has exactly one `=`. Join several clauses with `and`.",
                    operands.size() == 3 ? first + " and " + rest : null);
            operands.forEach(expressions::check);
        } else if (isValue(operands.get(0)) || isValue(operands.get(1))) {
            if (equality) {
                Operand value = operands.get(isValue(operands.get(0)) ? 0 : 1);
                field.report(
                        Code.LITERAL_IN_JOIN,
                        value.span(),
                        "A join condition compares columns only. Move "
                                + Excerpt.of(comparison.span().in(field.text())) + " to the join's filter.");
            }
        } else {
            equation(operands.get(0), operands.get(1), comparison.span());
        }
    }

    private void equation(Operand leftText, Operand rightText, Span span) {
        Expression left = side(leftText, rightText);
        Expression right = side(rightText, leftText);
        if (left == null || right == null || child.isSameTableAs(parent)) {
            return;
        }
        Source source = left.column().source();
        if (source.alias().equals(right.column().source().alias())) {
            ChainTable other = source.alias().equals(child.source().alias()) ? parent : child;
            field.report(
                    Code.SAME_TABLE_BOTH_SIDES,
                    span,
                    "Both sides are columns of " + Excerpt.of(source.table()) + ". One must be a column of "
                            + Excerpt.of(other.name()) + ".");
            return;
        }
        int quoted = quotedNames(leftText) + quotedNames(rightText);
        if (quoted != 0 && quoted != 4) {
            field.report(
                    Code.MIXED_QUOTING,
                    span,
                    "Only some names of this clause are quoted. That works, but quoting all or none is safer.");
        }
        clauses.add(expressions.compare(left, leftText, Operator.EQUAL, right, rightText));
    }

    private @Nullable Expression side(Operand operand, Operand opposite) {
        Operand.Column column = Expressions.columnOf(operand);
        if (column == null || column.path().size() > 1) {
            return expressions.check(operand);
        }
        ChainTable likely = likelyTable(column, Expressions.columnOf(opposite));
        String written = column.span().in(field.text());
        field.report(
                Code.UNQUALIFIED_COLUMN,
                column.span(),
                Excerpt.of(written) + " needs its table in front: " + Excerpt.of(child.name()) + " or "
                        + Excerpt.of(parent.name()) + ".",
                likely == null ? null : Syntax.written(likely.name()) + "." + written);
        return null;
    }

    /** The table that the other side does not name, or else the only one that has the column. */
    private @Nullable ChainTable likelyTable(Operand.Column column, Operand.@Nullable Column opposite) {
        String other = opposite == null || opposite.path().size() != 2
                ? ""
                : opposite.path().get(0).text();
        if (other.equalsIgnoreCase(parent.name()) || other.equalsIgnoreCase(child.name())) {
            return other.equalsIgnoreCase(parent.name()) ? child : parent;
        }
        String name = column.path().get(0).text();
        return child.hasColumn(name) == parent.hasColumn(name) ? null : child.hasColumn(name) ? child : parent;
    }

    private static int quotedNames(Operand operand) {
        List<Operand.Name> path = requireNonNull(Expressions.columnOf(operand)).path();
        return (path.get(path.size() - 2).quoted() ? 1 : 0)
                + (path.get(path.size() - 1).quoted() ? 1 : 0);
    }

    private static boolean isValue(Operand operand) {
        return !(operand instanceof Operand.Column
                || operand instanceof Operand.Call
                || operand instanceof Operand.Broken);
    }
}
