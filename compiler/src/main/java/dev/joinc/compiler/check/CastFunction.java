package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.format.DateField;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.grammar.Excerpt;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The four casts. Each puts together the plan's conversions for the type of its column. */
enum CastFunction {
    CAST_TO_INT,
    CAST_TO_FLOAT,
    CAST_TO_STRING,
    CAST_TO_DATETIME;

    private static final String DEFAULT_DATE_FORMAT = "yyyy-mm-dd hh24:mi:ss";

    /** A double has about 15 digits. Rounding off the rest first makes 2.675 a true half on every database. */
    private static final int SPARE_DECIMALS = 6;

    static @Nullable CastFunction named(String name) {
        for (CastFunction function : values()) {
            if (function.name().equalsIgnoreCase(name)) {
                return function;
            }
        }
        return null;
    }

    /** What a column of unknown type is taken for. */
    String assumption(@Nullable String format, @Nullable DateFormat textDates) {
        if (format == null) {
            return this == CAST_TO_STRING ? "text or an integer" : "text";
        } else if (NumberFormat.isMeant(format)) {
            return this == CAST_TO_STRING ? "a number" : "text";
        }
        return this == CAST_TO_DATETIME ? "text" : textDates == null ? "a date" : "a text date";
    }

    Expression apply(Expression.Column column, @Nullable String format, @Nullable DateFormat textDates) throws Mistake {
        return switch (this) {
            case CAST_TO_INT -> toInteger(column, format, textDates);
            case CAST_TO_FLOAT -> toFloat(column, format == null ? NumberFormat.PLAIN : NumberFormat.parse(format));
            case CAST_TO_STRING -> format == null ? toPlainText(column) : toText(column, format, textDates);
            case CAST_TO_DATETIME -> toDate(column, format);
        };
    }

    private Expression toInteger(Expression.Column column, @Nullable String format, @Nullable DateFormat textDates)
            throws Mistake {
        if (format != null && !NumberFormat.isMeant(format)) {
            DateFormat dates = DateFormat.forPrinting(format);
            if (!dates.isAllDigits() || dates.width() > 18) {
                throw new Mistake(
                        Code.INVALID_FORMAT,
                        "A date becomes an integer through at most 18 digits and nothing else, as in 'yyyymmdd'.");
            }
            return new Expression.ReadInteger(
                    new Expression.PrintDate(date(column, textDates), dates), NumberFormat.PLAIN);
        }
        NumberFormat numbers = format == null ? NumberFormat.PLAIN : NumberFormat.parse(format);
        if (column.type().isNumber()) {
            return whole(column);
        } else if (column.type().isDate()) {
            throw new Mistake(
                    Code.MISSING_FORMAT,
                    Excerpt.of(column.name()) + " is a date, so CAST_TO_INT needs a date format such as 'yyyymmdd'.");
        }
        return new Expression.ReadInteger(text(column), numbers);
    }

    private Expression toFloat(Expression.Column column, NumberFormat format) throws Mistake {
        return column.type().isNumber()
                ? new Expression.ToFloat(column)
                : new Expression.ReadFloat(text(column), format);
    }

    private Expression toPlainText(Expression.Column column) throws Mistake {
        ColumnType type = column.type();
        return switch (type.kind()) {
            case TEXT, LARGE_TEXT -> type.isPadded() ? new Expression.Unpad(column) : column;
            case INTEGER, UUID, UNKNOWN -> new Expression.AsText(column);
            case DECIMAL ->
                type.scale() == ColumnType.UNSTATED
                        ? new Expression.PrintShortest(column)
                        : new Expression.PrintNumber(column, NumberFormat.plain(1, type.scale()));
            case DATE, TIMESTAMP, ZONED -> toText(column, DEFAULT_DATE_FORMAT, null);
            case FLOAT ->
                throw new Mistake(
                        Code.MISSING_FORMAT,
                        Excerpt.of(column.name())
                                + " is a binary float, which databases print differently. Give a format"
                                + " such as '0.00'.");
            case BOOLEAN, BINARY, OTHER -> throw cannotTake(column, "");
        };
    }

    private Expression toText(Expression.Column column, String format, @Nullable DateFormat textDates) throws Mistake {
        if (!NumberFormat.isMeant(format)) {
            DateFormat dates = DateFormat.forPrinting(format);
            return new Expression.PrintDate(date(column, textDates), dates);
        }
        NumberFormat numbers = NumberFormat.parse(format);
        if (column.type().kind() == Kind.FLOAT) {
            return new Expression.PrintNumber(
                    new Expression.ToDecimal(column, numbers.decimals() + SPARE_DECIMALS), numbers);
        } else if (column.type().isNumber() || column.type().isUnknown()) {
            return new Expression.PrintNumber(column, numbers);
        } else if (column.type().isText() && numbers.decimals() == 0) {
            return new Expression.PrintNumber(new Expression.ReadInteger(text(column), NumberFormat.PLAIN), numbers);
        }
        throw cannotTake(column, " with this number format");
    }

    private Expression toDate(Expression.Column column, @Nullable String format) throws Mistake {
        if (format == null) {
            throw new Mistake(
                    Code.MISSING_FORMAT,
                    "CAST_TO_DATETIME needs the format of the column's values, such as 'yyyymmdd'.");
        } else if (column.type().isDate()) {
            DateFormat.forPrinting(format);
            return column;
        }
        DateFormat dates = DateFormat.forReading(format);
        if (!column.type().isNumber()) {
            return new Expression.ReadDate(text(column), dates);
        } else if (!dates.isAllDigits()) {
            throw cannotTake(column, " with a format that has separators or letters");
        }
        // A number has lost the leading zero of a day or month. Padding a year would make short numbers into dates.
        int digits = dates.elements().get(0).field() == DateField.YEAR ? 1 : dates.width();
        Expression exact =
                column.type().kind() == Kind.FLOAT ? new Expression.ToDecimal(column, SPARE_DECIMALS) : column;
        return new Expression.ReadDate(new Expression.PrintNumber(whole(exact), NumberFormat.plain(digits, 0)), dates);
    }

    private static Expression whole(Expression number) {
        return number.type().kind() == Kind.INTEGER ? number : new Expression.Truncate(number);
    }

    private Expression text(Expression.Column column) throws Mistake {
        if (column.type().kind() != Kind.TEXT && !column.type().isUnknown()) {
            throw cannotTake(column, "");
        }
        return column;
    }

    private Expression date(Expression.Column column, @Nullable DateFormat textDates) throws Mistake {
        ColumnType type = column.type();
        if (textDates != null && (type.isText() || type.isUnknown())) {
            return new Expression.ReadDate(text(column), textDates);
        } else if (type.isDate() || type.isUnknown()) {
            return type.kind() == Kind.ZONED ? new Expression.InUtc(column) : column;
        }
        throw cannotTake(
                column,
                type.isText()
                        ? " with a date format unless `textDates` says how it is written"
                        : " with a date format");
    }

    private Mistake cannotTake(Expression.Column column, String circumstance) {
        return new Mistake(
                Code.INCOMPATIBLE_TYPES,
                Excerpt.of(column.name()) + " is of type "
                        + Excerpt.of(column.type().name()) + ", which " + name() + " cannot take" + circumstance + ".");
    }
}
