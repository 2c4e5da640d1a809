package dev.joinc.dialects.oracle;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.dialects.FunctionWriter;
import dev.joinc.dialects.PredicateWriter;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.dialects.ValueWriter;
import java.util.List;
import org.jooq.Field;

/**
 * Oracle's predicates. Where a side can be the {@link EmptyText}, both sides get a dot in front. That changes no order and
 * no match, and keeps the empty text apart from NULL.
 */
final class OraclePredicates extends PredicateWriter {
    private final FunctionWriter functions;
    private final EmptyText emptyText;

    /** Whether the sides of the predicate that is being written get the dot. */
    private boolean dotted;

    OraclePredicates(SqlDialect dialect, ValueWriter values) {
        super(dialect, dialect.functions(), values);
        this.functions = dialect.functions();
        this.emptyText = new EmptyText(functions);
    }

    @Override
    protected void begin(Predicate predicate) {
        dotted = needsDot(predicate);
    }

    @Override
    protected Field<?> subject(Predicate predicate, Expression side, ColumnType other) {
        Field<?> plain = super.subject(predicate, side, other);
        return dotted ? emptyText.ifPresent(side, Sql.of("'.' || {0}", plain)) : plain;
    }

    @Override
    protected String constantPrefix() {
        return dotted ? "'.' || " : "";
    }

    @Override
    public org.jooq.Condition isNull(Predicate.IsNull predicate) {
        if (!EmptyText.isPossible(predicate.subject())) {
            return super.isNull(predicate);
        }
        Field<?> present = emptyText.isPresent(predicate.subject());
        return present == null
                ? Sql.predicate(predicate.negated() ? "1 = 1" : "1 = 0")
                : Sql.predicate(predicate.negated() ? "{0}" : "NOT ({0})", present);
    }

    /**
     * The empty text equals no other and fits few patterns, so a plain predicate mostly selects the right rows unless it is
     * negated. That leaves a column bare where a key is put together for it.
     */
    private boolean needsDot(Predicate predicate) {
        List<Expression> operands = predicate.operands();
        if (!EmptyText.isPossibleInAny(operands)) {
            return false;
        } else if (isUnderNot()) {
            return true;
        } else if (predicate instanceof Predicate.Like like) {
            return like.negated() || EmptyText.matches((String) like.pattern().value());
        }
        boolean equality = predicate instanceof Predicate.Compare compare
                ? compare.operator() == Operator.EQUAL
                : predicate instanceof Predicate.In in && !in.negated();
        return !equality
                || (canBeEmpty(operands.get(0)) && operands.stream().skip(1).anyMatch(OraclePredicates::canBeEmpty));
    }

    /** A CHAR of blanks is empty once its padding is gone. */
    private static boolean canBeEmpty(Expression side) {
        return EmptyText.isPossible(side)
                || (side instanceof Expression.Column && side.type().isPadded());
    }
}
