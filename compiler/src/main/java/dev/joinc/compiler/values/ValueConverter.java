package dev.joinc.compiler.values;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Target;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Check;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.grammar.Excerpt;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts values to the type of one column or cast. */
final class ValueConverter {
    private final Expression subject;
    private final ColumnType type;
    private final @Nullable DateFormat textDates;
    private final @Nullable Target target;

    ValueConverter(Expression subject, @Nullable DateFormat textDates, @Nullable Target target) {
        this.subject = subject;
        this.type = subject.type();
        this.textDates = type.isText() || type.isUnknown() ? textDates : null;
        this.target = target;
    }

    /** Whether dates are printed and compared as text. */
    boolean takesTextDates() {
        return textDates != null;
    }

    Check compare(Operator operator, Object value) throws Mistake {
        if (value instanceof String text) {
            return compareText(operator, text);
        } else if (value instanceof BigDecimal number) {
            return new Check.Compare(operator, number(number));
        }
        return grid(operator, value).compare(operator, Values.inUtc(value));
    }

    /** The comparison of a delta load. It starts at the beginning of a day that the look-back only touches. */
    Check since(Object cursor, Duration lookBack) throws Mistake {
        Object value = cursor;
        if (cursor instanceof String text && textDates != null) {
            Optional<LocalDateTime> stored = textDates.read(text);
            value = stored.isPresent() ? stored.get() : Values.date(text);
        } else if (cursor instanceof String text && !type.isNumber()) {
            value = Values.date(text);
        }
        if (!Values.isDate(value)) {
            if (!lookBack.isZero()) {
                throw new Mistake(
                        Code.INCOMPATIBLE_TYPES, "A look-back needs a date, but " + label() + " is a number.");
            }
            return compare(Operator.AT_LEAST, value);
        }
        DateGrid grid = grid(Operator.AT_LEAST, value);
        LocalDateTime earliest = LocalDateTime.of(1, 1, 1, 0, 0);
        LocalDateTime time = Values.inUtc(value);
        boolean beforeAll = Duration.between(earliest, time).compareTo(lookBack) < 0;
        return grid.compare(Operator.AT_LEAST, grid.floor(beforeAll ? earliest : time.minus(lookBack)));
    }

    /** A text that the database can take as it is. */
    String expressible(String text) throws Mistake {
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            if (character == 0 || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
                throw new Mistake(
                        Code.INVALID_VALUE, Excerpt.of(text) + " holds a character that databases do not keep.");
            }
            i += Character.charCount(character);
        }
        String problem = target == null ? null : target.textProblem(text);
        if (problem != null) {
            throw new Mistake(Code.INVALID_VALUE, problem);
        }
        return text;
    }

    boolean isStoredAsNull(String text) {
        return text.isEmpty() && target != null && target.storesEmptyTextAsNull();
    }

    private Check compareText(Operator operator, String text) throws Mistake {
        if (type.isText() || type.isUnknown() || type.kind() == Kind.OTHER) {
            return isStoredAsNull(text) ? nullAsEmptyText(operator) : new Check.Compare(operator, expressible(text));
        } else if (text.isBlank() && !operator.orders()) {
            return new Check.IsNull(operator == Operator.NOT_EQUAL);
        } else if (type.isDate()) {
            return compare(operator, Values.date(text));
        } else if (type.kind() == Kind.BOOLEAN && text.matches("(?i)true|false")) {
            return new Check.Compare(operator, Boolean.valueOf(text));
        } else if (type.kind() == Kind.UUID
                && !operator.orders()
                && text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
            return new Check.Compare(operator, text);
        }
        BigDecimal number = Values.number(text);
        if (number == null || !(type.isNumber() || type.kind() == Kind.BOOLEAN)) {
            throw incompatible("the text " + Excerpt.of(text), "", null);
        }
        return new Check.Compare(operator, number(number));
    }

    /** Where NULL stands for the empty text, it sorts before every other. */
    private static Check nullAsEmptyText(Operator operator) {
        return switch (operator) {
            case EQUAL, AT_MOST -> new Check.IsNull(false);
            case NOT_EQUAL, GREATER -> new Check.IsNull(true);
            case LESS, AT_LEAST -> new Check.Always(operator == Operator.AT_LEAST);
        };
    }

    private Object number(BigDecimal number) throws Mistake {
        if (type.kind() == Kind.FLOAT) {
            double value = type.isSinglePrecision() ? (double) number.floatValue() : number.doubleValue();
            if (Double.isInfinite(value)) {
                throw new Mistake(Code.INVALID_VALUE, "This number is too large for " + label() + ".");
            }
            return value;
        } else if (type.isNumber() || type.isUnknown()) {
            return Values.exact(number);
        } else if (type.kind() == Kind.BOOLEAN && (number.signum() == 0 || number.compareTo(BigDecimal.ONE) == 0)) {
            return number.signum() != 0;
        }
        throw incompatible(
                "a number", type.isText() ? " Put the value in quotes, or use CAST_TO_INT on the column." : "", null);
    }

    private DateGrid grid(Operator operator, Object date) throws Mistake {
        if (type.isText() && textDates == null) {
            throw new Mistake(
                    Code.DATE_AGAINST_TEXT,
                    label() + " is text, and is compared with a date. Say how dates are"
                            + " written by adding a line such as `textDates: yyyymmdd` to the table or the"
                            + " top of the file.");
        } else if (!type.isText() && !type.isDate() && !type.isUnknown()) {
            throw incompatible(
                    "a date", type.isNumber() ? " If it holds dates, use CAST_TO_DATETIME on the column." : "", null);
        } else if (textDates != null && operator.orders() && !textDates.sortsAsText()) {
            throw new Mistake(
                    Code.INVALID_FORMAT,
                    "Text in the format " + Excerpt.of(textDates.text()) + " does not sort by"
                            + " date: that needs digits from yyyy down. Use CAST_TO_DATETIME on " + label() + ".");
        } else if (date instanceof OffsetDateTime && type.kind() != Kind.ZONED) {
            if (type.isUnknown() && textDates == null) {
                return new DateGrid(type.as(Kind.ZONED, ColumnType.UNSTATED), null, target);
            }
            throw new Mistake(Code.INCOMPATIBLE_TYPES, label() + " has no time zone, but this value has an offset.");
        }
        return new DateGrid(type, textDates, target);
    }

    Mistake incompatible(String value, String hint, @Nullable String fix) {
        return new Mistake(
                Code.INCOMPATIBLE_TYPES,
                label() + " is " + type.description() + ", and cannot be compared with " + value + "." + hint,
                fix);
    }

    String label() {
        return (subject instanceof Expression.Column ? "" : "The cast of ")
                + Excerpt.of(subject.column().name());
    }
}
