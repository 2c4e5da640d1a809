package dev.joinc.compiler.plan;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.format.DateField;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.format.NumberFormat;

/** A column, or a conversion of one. The four casts are put together from these steps. None of them can fail. */
public sealed interface Expression {
    /** The type of the result. */
    ColumnType type();

    /** The column that it reads. */
    Column column();

    /** A column, in the spelling that SQL uses. */
    record Column(Source source, String name, ColumnType type) implements Expression {
        @Override
        public Column column() {
            return this;
        }
    }

    /** One step from one value to another. */
    sealed interface Conversion extends Expression {
        /** What is converted. */
        Expression input();

        @Override
        default Column column() {
            return input().column();
        }

        @Override
        default ColumnType type() {
            return ColumnType.of(Kind.TEXT, "VARCHAR");
        }
    }

    /** Text to a whole number, cut toward zero; NULL if it is no number. */
    record ReadInteger(Expression input, NumberFormat format) implements Conversion {
        @Override
        public ColumnType type() {
            return new ColumnType(Kind.INTEGER, "BIGINT", ColumnType.UNSTATED, 0);
        }
    }

    /** Text to a double; NULL if it is no number. */
    record ReadFloat(Expression input, NumberFormat format) implements Conversion {
        @Override
        public ColumnType type() {
            return ColumnType.of(Kind.FLOAT, "DOUBLE");
        }
    }

    /** Text to a timestamp; NULL if it does not fit the format or the calendar. */
    record ReadDate(Expression input, DateFormat format) implements Conversion {
        @Override
        public ColumnType type() {
            return new ColumnType(Kind.TIMESTAMP, "TIMESTAMP", ColumnType.UNSTATED, format.widthOf(DateField.FRACTION));
        }
    }

    /** A number, cut toward zero. */
    record Truncate(Expression input) implements Conversion {
        @Override
        public ColumnType type() {
            return input.type().kind() == Kind.FLOAT
                    ? input.type()
                    : input.type().as(Kind.INTEGER, 0);
        }
    }

    /** A number as a double. */
    record ToFloat(Expression input) implements Conversion {
        @Override
        public ColumnType type() {
            return ColumnType.of(Kind.FLOAT, "DOUBLE");
        }
    }

    /** A binary float as a decimal; NULL from 10^15 up, where databases disagree on its digits. */
    record ToDecimal(Expression input, int scale) implements Conversion {
        @Override
        public ColumnType type() {
            return new ColumnType(Kind.DECIMAL, "DECIMAL", 16 + scale, scale);
        }
    }

    /** An instant as the timestamp that a clock in UTC shows. */
    record InUtc(Expression input) implements Conversion {
        @Override
        public ColumnType type() {
            return new ColumnType(
                    Kind.TIMESTAMP,
                    "TIMESTAMP",
                    ColumnType.UNSTATED,
                    input.type().scale());
        }
    }

    /** An exact number as text, rounded half away from zero and never cut. */
    record PrintNumber(Expression input, NumberFormat format) implements Conversion {}

    /** A decimal without a fixed scale as text, with no trailing zeros. */
    record PrintShortest(Expression input) implements Conversion {}

    /** A date as text. */
    record PrintDate(Expression input, DateFormat format) implements Conversion {}

    /** An integer, a UUID, or a column of unknown type as text. */
    record AsText(Expression input) implements Conversion {
        @Override
        public ColumnType type() {
            return ColumnType.of(Kind.TEXT, "TEXT");
        }
    }

    /** Text without the blanks that pad it to its column's length. */
    record Unpad(Expression input) implements Conversion {
        @Override
        public ColumnType type() {
            return ColumnType.of(Kind.TEXT, input.type().isNational() ? "NVARCHAR" : "VARCHAR");
        }
    }
}
