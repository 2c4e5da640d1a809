package dev.joinc.dialects;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Predicate;
import java.util.ArrayList;
import java.util.List;

/**
 * Separates some bound predicates into the values of their markers and everything else. Two bindings with the same
 * {@link #fixed} have the same SQL text.
 */
final class StatementForm implements Predicate.Visitor<StatementForm> {
    final List<Object> fixed = new ArrayList<>(32);
    final List<Expression.Constant> constants = new ArrayList<>();
    final List<Object> values = new ArrayList<>();

    /** Whether it holds a list that is too long to bind, and so is not worth keeping. */
    boolean large;

    private final SqlDialect dialect;

    StatementForm(SqlDialect dialect) {
        this.dialect = dialect;
    }

    void add(Condition condition) {
        fixed.add(condition.getClass());
        if (condition instanceof Predicate predicate) {
            predicate.accept(this);
        } else {
            fixed.add(condition.terms().size());
            condition.terms().forEach(this::add);
        }
    }

    StatementForm add(Expression operand) {
        return operand instanceof Expression.Constant constant ? add(constant, constant.value()) : with(operand);
    }

    @Override
    public StatementForm compare(Predicate.Compare predicate) {
        return with(predicate.left()).with(predicate.operator()).add(predicate.right());
    }

    @Override
    public StatementForm in(Predicate.In predicate) {
        large |= predicate.items().size() > SqlDialect.LONGEST_BOUND_LIST;
        for (int i = 0; i < predicate.items().size() && !large; i++) {
            add(predicate.items().get(i));
        }
        return with(predicate.subject()).with(predicate.negated());
    }

    @Override
    public StatementForm like(Predicate.Like predicate) {
        Expression.Constant pattern = predicate.pattern();
        return with(predicate.subject())
                .with(predicate.negated())
                .with(predicate.escaped())
                .add(pattern, dialect.likePattern((String) pattern.value()));
    }

    @Override
    public StatementForm isNull(Predicate.IsNull predicate) {
        return with(predicate.subject()).with(predicate.negated());
    }

    private StatementForm add(Expression.Constant constant, Object value) {
        SqlDialect.BindValue bound = dialect.bindValueOrNull(value, constant.type());
        if (bound == null) {
            return with(constant);
        }
        constants.add(constant);
        values.add(bound.value());
        return with(bound.template());
    }

    private StatementForm with(Object part) {
        fixed.add(part);
        return this;
    }
}
