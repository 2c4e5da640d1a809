package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.ColumnType.Trait;
import dev.joinc.compiler.bind.Binder;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Operand;
import dev.joinc.grammar.Symbol;
import dev.joinc.grammar.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Checks one filter or match. */
final class FilterChecker implements Term.Visitor<Condition> {
    private static final Condition INVALID = new Condition.Invalid();

    private final Subqueries subqueries;
    private final Field field;
    private final EarlyBinder earlyBinder;
    private final OperandChecker operands;
    private final Cases cases;
    private final NamedTable home;

    /** The place of the predicate that is being checked. */
    private Place place = Place.NOWHERE;

    private FilterChecker(Context context, Scope scope, Field field, EarlyBinder earlyBinder) {
        this.subqueries = new Subqueries(context, scope, field);
        this.field = field;
        this.earlyBinder = earlyBinder;
        this.home = scope.home();
        this.cases = new Cases(field, term -> term.accept(this));
        this.operands = new OperandChecker(context, scope, field, cases);
    }

    static Condition check(Context context, Scope scope, Field field) {
        return check(context, scope, field, context.earlyBinder);
    }

    static Condition check(Context context, Scope scope, Field field, EarlyBinder earlyBinder) {
        Term root = field.parse().root();
        return root == null
                ? Condition.always(true)
                : new FilterChecker(context, scope, field, earlyBinder).required(root);
    }

    /** A term that every row must pass. Only such a term can move into a join. */
    private Condition required(Term term) {
        if (term instanceof Term.Group group) {
            return enclosed(required(group.term()), group);
        } else if (term instanceof Term.And and) {
            var conditions = new ArrayList<Condition>(and.terms().size());
            for (Term each : and.terms()) {
                conditions.add(required(each));
            }
            return Condition.all(conditions);
        }
        return subqueries.offerJoinFor(term) ? INVALID : term.accept(this);
    }

    @Override
    public Condition or(Term.Or or) {
        for (Term term : or.terms()) {
            if (term instanceof Term.And && field.diagnostics().wantsAdvice()) {
                field.report(
                        Code.MIXED_AND_OR,
                        term.span(),
                        "AND binds tighter than OR, so this part stands alone and does not narrow the other side of the OR. Add parentheses to say what is meant.",
                        "(" + term.span().in(field.text()) + ")");
            }
        }
        return new Condition.Or(terms(or.terms()));
    }

    @Override
    public Condition and(Term.And and) {
        return Condition.all(terms(and.terms()));
    }

    @Override
    public Condition not(Term.Not not) {
        return enclosed(new Condition.Not(not.term().accept(this)), not);
    }

    @Override
    public Condition group(Term.Group group) {
        return enclosed(group.term().accept(this), group);
    }

    @Override
    public Condition comparison(Term.Comparison comparison) {
        return predicate(comparison, () -> check(comparison));
    }

    @Override
    public Condition in(Term.In in) {
        return predicate(in, () -> check(in));
    }

    @Override
    public Condition between(Term.Between between) {
        return predicate(between, () -> check(between));
    }

    @Override
    public Condition like(Term.Like like) {
        return predicate(like, () -> check(like));
    }

    @Override
    public Condition isNull(Term.IsNull isNull) {
        return predicate(isNull, () -> check(isNull));
    }

    @Override
    public Condition bare(Term.Bare bare) {
        return predicate(bare, () -> check(bare));
    }

    @Override
    public Condition broken(Term.Broken broken) {
        return INVALID;
    }

    private Condition predicate(Term term, Supplier<Condition> checking) {
        Place outer = place;
        place = field.at(term.span());
        Condition checked = cases.expand(checking);
        earlyBinder.values.predicate(checked, place);
        place = outer;
        return checked;
    }

    private Condition check(Term.Comparison comparison) {
        Operand left = comparison.operands().get(0);
        Operand right = comparison.operands().get(1);
        Symbol comparator = comparison.comparators().get(0);
        Operator operator = Operator.of(comparator.text());
        if (comparison.operands().size() > 2) {
            field.report(
                    Code.CHAINED_EQUALS,
                    comparison.span(),
                    "A comparison has exactly one operator. Join several with AND.");
            return INVALID;
        } else if (limitsRows(comparison, operator)) {
            return INVALID;
        } else if (comparator.text().equals("==")) {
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
            if (!(other instanceof Operand.Null)) {
                operands.check(other);
            }
            return INVALID;
        }
        return compare(operands.check(left), operator, operands.check(right));
    }

    private Condition check(Term.In in) {
        Expression subject = operands.check(in.subject());
        if (in.items().get(0) instanceof Operand.Subquery subquery) {
            Subqueries.report(subquery, field);
            return INVALID;
        }
        var values = new ArrayList<Expression>(in.items().size());
        var alternatives = new ArrayList<Condition>();
        for (Operand operand : in.items()) {
            Expression item = operands.check(operand);
            if (item.readsColumn() || Cases.isNull(item)) {
                alternatives.add(compare(subject, Operator.EQUAL, item));
            } else {
                values.add(item);
            }
        }
        if (alternatives.isEmpty()) {
            return bind(new Unbound.In(subject, in.negated(), values));
        } else if (!values.isEmpty()) {
            alternatives.add(bind(new Unbound.In(subject, false, values)));
        }
        return Condition.any(alternatives).negatedIf(in.negated());
    }

    private Condition check(Term.Between between) {
        Expression subject = operands.check(between.subject());
        return Condition.all(
                        compare(subject, Operator.AT_LEAST, operands.check(between.low())),
                        compare(subject, Operator.AT_MOST, operands.check(between.high())))
                .negatedIf(between.negated());
    }

    private Condition check(Term.Like like) {
        Expression subject = subject(like.subject(), "LIKE");
        String escape = "";
        if (like.escape() instanceof Operand.Text text) {
            escape = text.parts().get(0);
            if (escape.length() != 1 || !text.parameters().isEmpty()) {
                field.report(Code.INVALID_VALUE, text.span(), "ESCAPE takes exactly one character.");
                escape = "";
            }
        }
        Expression pattern = operands.check(like.pattern());
        if (pattern.readsColumn()) {
            field.report(
                    Code.INCOMPATIBLE_TYPES,
                    like.pattern().span(),
                    "The pattern of LIKE must be a text in single quotes or a parameter.");
            pattern = new Expression.Invalid(pattern.place());
        }
        return bind(new Unbound.Like(subject, like.negated(), pattern, escape));
    }

    private Condition check(Term.IsNull isNull) {
        return bind(new Unbound.IsNull(subject(isNull.subject(), "IS NULL"), isNull.negated()));
    }

    /** A boolean may stand alone. */
    private Condition check(Term.Bare bare) {
        Expression operand = operands.check(bare.operand());
        ColumnType type = operand.type();
        boolean truth = operand instanceof Expression.Constant constant
                ? constant.value() instanceof Boolean
                : type.isUnknown() || type.kind() == Kind.BOOLEAN || type.has(Trait.BIT);
        if (!truth) {
            field.report(
                    Code.SYNTAX,
                    bare.span(),
                    "Only a boolean can stand alone. A comparison such as `=` must follow this.");
            return INVALID;
        } else if (operand instanceof Expression.Column && type.isUnknown()) {
            field.report(
                    Code.ASSUMED_TYPE,
                    bare.span(),
                    "Without a catalog, " + operand.label()
                            + " is taken for a boolean column, because no comparison follows it.");
        }
        return compare(operand, Operator.EQUAL, new Expression.Constant(true, operand.place()));
    }

    private Condition enclosed(Condition condition, Term term) {
        earlyBinder.values.enclosed(condition, field.at(term.span()));
        return condition;
    }

    private List<Condition> terms(List<Term> terms) {
        var conditions = new Condition[terms.size()];
        for (int i = 0; i < conditions.length; i++) {
            conditions[i] = terms.get(i).accept(this);
        }
        return List.of(conditions);
    }

    private Condition compare(Expression left, Operator operator, Expression right) {
        return bind(new Unbound.Compare(left, operator, right));
    }

    private Condition bind(Unbound written) {
        if (!cases.isInBranch()) {
            return earlyBinder.bind(written, place);
        }
        boolean hasNull = written.operands().stream().anyMatch(Cases::isNull);
        if (written instanceof Unbound.IsNull isNull && (hasNull || Binder.isValue(isNull.subject()))) {
            return Condition.always(hasNull != isNull.negated());
        }
        return hasNull ? Condition.Choice.UNKNOWN : earlyBinder.bind(written);
    }

    /** Whether a comparison is Oracle's way to limit rows, which is then reported. */
    private boolean limitsRows(Term.Comparison comparison, Operator operator) {
        if (!(comparison.operands().get(0) instanceof Operand.Column column
                && column.path().size() == 1
                && !column.name().quoted()
                && column.name().text().equalsIgnoreCase("ROWNUM")
                && !home.hasName("ROWNUM"))) {
            return false;
        }
        String limit = comparison.operands().get(1) instanceof Operand.Numeral rows
                        && rows.text().matches("[1-9][0-9]{0,17}")
                        && (operator == Operator.LESS || operator == Operator.AT_MOST)
                ? "limit: " + (Long.parseLong(rows.text()) - (operator == Operator.LESS ? 1 : 0))
                : "limit";
        field.report(
                Code.UNKNOWN_COLUMN,
                comparison.span(),
                "There is no ROWNUM. Remove this test, and give the table the key `" + limit + "`.");
        return true;
    }

    private Expression subject(Operand written, String keyword) {
        Expression subject = operands.check(written);
        if (Binder.isValue(subject) && !cases.isInBranch()) {
            field.report(Code.SYNTAX, written.span(), keyword + " tests a column, not a value.");
            return new Expression.Invalid(subject.place());
        }
        return subject;
    }
}
