package dev.joinc.dialects;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Predicate;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Comparator;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Writes bound predicates. One serves one statement. */
public class PredicateWriter implements Predicate.Visitor<org.jooq.Condition> {
    private final SqlDialect dialect;
    private final FunctionWriter functions;
    private final ValueWriter values;
    private boolean negated;

    /** Writes expressions and values with the given writers. */
    public PredicateWriter(SqlDialect dialect, FunctionWriter functions, ValueWriter values) {
        this.dialect = dialect;
        this.functions = functions;
        this.values = values;
    }

    /**
     * A predicate.
     *
     * @param underNot whether it stands under an odd number of NOTs, where false and unknown select different rows
     */
    final org.jooq.Condition write(Predicate predicate, boolean underNot) {
        negated = underNot;
        begin(predicate);
        return guarded(predicate, predicate.accept(this));
    }

    /** Is told of each predicate before it is written. */
    protected void begin(Predicate predicate) {}

    /** A written predicate, with whatever else this database needs for it to select the right rows. */
    protected org.jooq.Condition guarded(Predicate predicate, org.jooq.Condition written) {
        return written;
    }

    /** Whether the predicate that is being written stands under an odd number of NOTs. */
    protected final boolean isUnderNot() {
        return negated;
    }

    /** The operand of a predicate that is no constant, adjusted for the type that it meets. */
    protected Field<?> subject(Predicate predicate, Expression side, ColumnType other) {
        return functions.meeting(other, side);
    }

    /** What stands before each constant of the predicate. */
    protected String constantPrefix() {
        return "";
    }

    /** A subquery that yields a list too long to bind, if this database needs one. */
    protected @Nullable Field<?> longList(List<Expression.Constant> items, Expression subject) {
        return null;
    }

    @Override
    public final org.jooq.Condition compare(Predicate.Compare predicate) {
        Field<Object> left =
                untyped(subject(predicate, predicate.left(), predicate.right().type()));
        Field<Object> right = untyped(
                predicate.right() instanceof Expression.Constant constant
                        ? prefixed(constantPrefix(), values.write(constant))
                        : subject(predicate, predicate.right(), predicate.left().type()));
        return left.compare(comparator(predicate.operator()), right);
    }

    /** A row is in the list if it is in any piece, and outside it only if it is outside every piece. */
    @Override
    public final org.jooq.Condition in(Predicate.In predicate) {
        Field<?> subject =
                subject(predicate, predicate.subject(), predicate.subject().type());
        String prefix = constantPrefix();
        List<Expression.Constant> items = predicate.items();
        int pieceSize = Math.min(items.size(), dialect.mostListValues());
        var pieces = new ArrayList<org.jooq.Condition>();
        for (int from = 0; from < items.size(); from += pieceSize) {
            List<Expression.Constant> piece = items.subList(from, Math.min(items.size(), from + pieceSize));
            Field<?> list = items.size() > SqlDialect.LONGEST_BOUND_LIST
                    ? unboundList(piece, predicate.subject(), prefix)
                    : boundList(piece, prefix);
            pieces.add(Sql.predicate(predicate.negated() ? "{0} NOT IN ({1})" : "{0} IN ({1})", subject, list));
        }
        return pieces.size() == 1 ? pieces.get(0) : predicate.negated() ? DSL.and(pieces) : DSL.or(pieces);
    }

    @Override
    public final org.jooq.Condition like(Predicate.Like predicate) {
        Expression.Constant pattern = predicate.pattern();
        Field<?> subject =
                subject(predicate, predicate.subject(), predicate.subject().type());
        Field<?> written =
                prefixed(constantPrefix(), values.write(pattern, dialect.likePattern((String) pattern.value())));
        String escape = predicate.escaped() ? dialect.escapeLiteral(pattern.type()) : null;
        return Sql.predicate(
                predicate.negated() ? "{0} NOT LIKE {1}" : "{0} LIKE {1}",
                subject,
                escape == null ? written : Sql.of("{0} ESCAPE {1}", written, Sql.verbatim(escape)));
    }

    @Override
    public org.jooq.Condition isNull(Predicate.IsNull predicate) {
        Field<?> subject = functions.sql(predicate.subject());
        return predicate.negated() ? subject.isNotNull() : subject.isNull();
    }

    private Field<?> boundList(List<Expression.Constant> items, String prefix) {
        var written = new ArrayList<Field<?>>(items.size());
        for (Expression.Constant item : items) {
            written.add(prefixed(prefix, values.write(item)));
        }
        return ValueWriter.list(written);
    }

    private Field<?> unboundList(List<Expression.Constant> items, Expression subject, String prefix) {
        Field<?> subquery = longList(items, subject);
        return subquery == null ? values.literals(items, prefix) : subquery;
    }

    private static Field<?> prefixed(String prefix, Field<?> value) {
        return prefix.isEmpty() ? value : Sql.of("{0}{1}", Sql.verbatim(prefix), value);
    }

    @SuppressWarnings("unchecked") // Every field here is untyped, so that jOOQ converts no value.
    private static Field<Object> untyped(Field<?> field) {
        return (Field<Object>) field;
    }

    private static Comparator comparator(Operator operator) {
        return switch (operator) {
            case EQUAL -> Comparator.EQUALS;
            case NOT_EQUAL -> Comparator.NOT_EQUALS;
            case LESS -> Comparator.LESS;
            case AT_MOST -> Comparator.LESS_OR_EQUAL;
            case GREATER -> Comparator.GREATER;
            case AT_LEAST -> Comparator.GREATER_OR_EQUAL;
        };
    }
}
