package dev.joinc.compiler.plan;

import dev.joinc.compiler.LookBack;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A predicate as it was written. It stays in a plan while it waits for a parameter, a cursor or the clock. */
public sealed interface Unbound extends Condition {
    /** The expressions in it, the subject first. */
    List<Expression> operands();

    /** Calls the visitor's method for this kind of predicate. */
    <R> R accept(Unbound.Visitor<R> visitor);

    @Override
    default <R> R accept(Condition.Visitor<R> visitor) {
        return visitor.unbound(this);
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

        R dateRange(DateRange range);

        R since(Since since);
    }

    /** {@code left operator right}. */
    record Compare(Expression left, Operator operator, Expression right) implements Unbound {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.compare(this);
        }
    }

    /** {@code subject [NOT] IN (items)}. No item reads a column. */
    record In(Expression subject, boolean negated, List<Expression> items) implements Unbound {
        @Override
        public List<Expression> operands() {
            var operands = new ArrayList<Expression>(items.size() + 1);
            operands.add(subject);
            operands.addAll(items);
            return operands;
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.in(this);
        }
    }

    /** {@code subject [NOT] LIKE pattern}, with its escape character or the empty text. */
    record Like(Expression subject, boolean negated, Expression pattern, String escape) implements Unbound {
        @Override
        public List<Expression> operands() {
            return List.of(subject, pattern);
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.like(this);
        }
    }

    /** {@code subject IS [NOT] NULL}. */
    record IsNull(Expression subject, boolean negated) implements Unbound {
        @Override
        public List<Expression> operands() {
            return List.of(subject);
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.isNull(this);
        }
    }

    /** The column lies between two days, both included. An end may be open. */
    record DateRange(
            Expression.Column column,
            @Nullable Expression from,
            @Nullable Expression to) implements Unbound {
        @Override
        public List<Expression> operands() {
            return Stream.of(column, from, to).flatMap(Stream::ofNullable).toList();
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.dateRange(this);
        }
    }

    /**
     * The column is at least its cursor less the look-back. Without a cursor, it is no condition at all.
     *
     * @param cursor the name of the join whose cursor it takes, or {@link #OWN_CURSOR}
     */
    record Since(Expression.Column column, LookBack lookBack, String cursor) implements Unbound {
        /** The name of the extracted table's cursor. No join has it, because a name cannot be empty. */
        public static final String OWN_CURSOR = "";

        @Override
        public List<Expression> operands() {
            return List.of(column);
        }

        @Override
        public <R> R accept(Unbound.Visitor<R> visitor) {
            return visitor.since(this);
        }
    }
}
