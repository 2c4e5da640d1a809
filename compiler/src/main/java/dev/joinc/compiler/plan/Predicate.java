package dev.joinc.compiler.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A bound predicate: it holds no parameter, and the types in it are known and agree. Only these become SQL. */
public sealed interface Predicate extends Condition {
    /** The expressions in it, the subject first. */
    List<Expression> operands();

    /** Calls the visitor's method for this kind of predicate. */
    <R> R accept(Predicate.Visitor<R> visitor);

    @Override
    default <R> R accept(Condition.Visitor<R> visitor) {
        return visitor.predicate(this);
    }

    @Override
    default List<Condition> terms() {
        return List.of();
    }

    @Override
    default Stream<Expression.Column> columns() {
        return operands().stream().flatMap(Expression::columns);
    }

    /**
     * Has a method for each kind of predicate, so that a new kind cannot be overlooked.
     *
     * @param <R> what is made of a predicate
     */
    interface Visitor<R> {
        R compare(Compare compare);

        R in(In in);

        R like(Like like);

        R isNull(IsNull isNull);
    }

    /** {@code left operator right}. Only the right side can be a constant. */
    record Compare(Expression left, Operator operator, Expression right) implements Predicate {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public <R> R accept(Predicate.Visitor<R> visitor) {
            return visitor.compare(this);
        }
    }

    /** {@code subject [NOT] IN (items)}, with at least one item. */
    record In(Expression subject, boolean negated, List<Expression.Constant> items) implements Predicate {
        @Override
        public List<Expression> operands() {
            var operands = new ArrayList<Expression>(items.size() + 1);
            operands.add(subject);
            operands.addAll(items);
            return operands;
        }

        @Override
        public <R> R accept(Predicate.Visitor<R> visitor) {
            return visitor.in(this);
        }
    }

    /** {@code subject [NOT] LIKE pattern}, and whether the pattern needs {@link #ESCAPE} to be named. */
    record Like(Expression subject, boolean negated, Expression.Constant pattern, boolean escaped)
            implements Predicate {
        /** Not the backslash, which some databases treat specially in any literal. */
        public static final char ESCAPE = '!';

        @Override
        public List<Expression> operands() {
            return List.of(subject, pattern);
        }

        @Override
        public <R> R accept(Predicate.Visitor<R> visitor) {
            return visitor.like(this);
        }
    }

    /** {@code subject IS [NOT] NULL}. */
    record IsNull(Expression subject, boolean negated) implements Predicate {
        @Override
        public List<Expression> operands() {
            return List.of(subject);
        }

        @Override
        public <R> R accept(Predicate.Visitor<R> visitor) {
            return visitor.isNull(this);
        }
    }
}
