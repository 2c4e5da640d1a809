package dev.joinc.compiler.plan;

import dev.joinc.compiler.ColumnFacts;
import dev.joinc.compiler.ColumnType;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that has a value for each row. */
public sealed interface Expression {
    /** The type of its values. It is unknown for a constant or a call until that has been bound. */
    ColumnType type();

    /** Where it was written. */
    Place place();

    /** Calls the visitor's method for this kind of expression. */
    <R> R accept(Visitor<R> visitor);

    /** The expressions that it is computed from. */
    default List<Expression> arguments() {
        return List.of();
    }

    /** The columns that it reads. */
    default Stream<Column> columns() {
        return arguments().stream().flatMap(Expression::columns);
    }

    /** Whether it reads any column. */
    default boolean readsColumn() {
        for (Expression argument : arguments()) {
            if (argument.readsColumn()) {
                return true;
            }
        }
        return this instanceof Column;
    }

    /** How a message names it. */
    default String label() {
        return Excerpt.of(place().written());
    }

    /**
     * Has a method for each kind of expression, so that a new kind cannot be overlooked.
     *
     * @param <R> what is made of an expression
     */
    interface Visitor<R> {
        R column(Column column);

        R constant(Constant constant);

        R parameter(Parameter parameter);

        R call(Call call);

        R invalid(Invalid invalid);
    }

    /** A column, in the spelling that SQL uses. It is the same column wherever it is written. */
    record Column(Source source, String name, ColumnType type, boolean nullable, Place place, ColumnFacts facts)
            implements Expression {
        /** A column of which no more is known. */
        public Column(Source source, String name, ColumnType type, boolean nullable, Place place) {
            this(source, name, type, nullable, place, ColumnFacts.NONE);
        }

        @Override
        public Stream<Column> columns() {
            return Stream.of(this);
        }

        @Override
        public String label() {
            return Excerpt.of(name);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Column column
                    && name.equals(column.name)
                    && source.is(column.source)
                    && source.table().equals(column.source.table());
        }

        @Override
        public int hashCode() {
            return name.hashCode() * 31 + source.alias().hashCode();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.column(this);
        }
    }

    /**
     * A value. As written, it is one of the language's {@link dev.joinc.compiler.values.Values}. Once it has the type
     * of what it meets, it is a {@code String}, {@code Long}, {@code BigDecimal}, {@code Double}, {@code Boolean},
     * {@code LocalDate}, {@code LocalDateTime}, {@code OffsetDateTime} or {@link Bytes}. The format of a conversion is
     * a constant too.
     */
    record Constant(Object value, ColumnType type, Place place) implements Expression {
        /** A value that has met nothing yet. */
        public Constant(Object value, Place place) {
            this(value, ColumnType.UNKNOWN, place);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constant(this);
        }
    }

    /** A binary value, as an even number of hexadecimal digits. */
    record Bytes(String hex) {}

    /** A parameter's value or values. Binding replaces it. */
    record Parameter(String name, Place place) implements Expression {
        @Override
        public ColumnType type() {
            return ColumnType.UNKNOWN;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.parameter(this);
        }
    }

    /** A function or operator with its arguments. */
    record Call(Function function, List<Expression> arguments, ColumnType type, Place place) implements Expression {
        /** One argument, counted from 0. */
        public Expression argument(int index) {
            return arguments.get(index);
        }

        /** An argument that the function requires to be a constant of this class. */
        public <T> T constant(int index, Class<T> kind) {
            return kind.cast(((Constant) arguments.get(index)).value());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /** Stands where an error has been reported, or where a value is not known yet. It cannot be written as SQL. */
    record Invalid(Place place) implements Expression {
        @Override
        public ColumnType type() {
            return ColumnType.UNKNOWN;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.invalid(this);
        }
    }
}
