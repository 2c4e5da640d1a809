package dev.joinc.dialects;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Trait;
import dev.joinc.compiler.format.DateField;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Function;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * Writes expressions, and the steps that the casts are made of. What can be put together the same way everywhere is
 * done here, from a few functions that each dialect supplies.
 *
 * <p>Reading text has one shape: a {@code CASE} picks clean text, and the conversion stands outside it. No part can
 * fail then, in whatever order the optimiser evaluates them.
 */
public abstract class CastWriter implements Expression.Visitor<Field<?>> {
    /** Longer text is no number. The bound keeps every database clear of overflow and truncation errors. */
    private static final int LONGEST_NUMBER = 100;

    final SqlDialect dialect;

    CastWriter(SqlDialect dialect) {
        this.dialect = dialect;
    }

    /** A bound expression. */
    public final Field<?> sql(Expression expression) {
        return expression.accept(this);
    }

    @Override
    public Field<?> column(Expression.Column column) {
        String alias = column.source().alias();
        return Sql.verbatim(
                column.type().has(Trait.PSEUDOCOLUMN)
                        ? dialect.quote(alias) + "." + column.name()
                        : dialect.quote(alias, column.name()));
    }

    @Override
    public final Field<?> constant(Expression.Constant constant) {
        return literal(constant.value(), constant.type());
    }

    @Override
    public final Field<?> parameter(Expression.Parameter parameter) {
        throw new IllegalStateException("The parameter " + parameter.name() + " has not been bound.");
    }

    @Override
    public final Field<?> invalid(Expression.Invalid invalid) {
        throw new IllegalStateException(
                "There is no SQL for the error at " + invalid.place().field() + ".");
    }

    /** A number from 0 to 99 as two digits. */
    public static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    /** Reads a number with a point, cut toward zero, if the text is one with at most 18 digits before the point. */
    protected abstract Field<?> readInteger(Field<?> text, List<Field<?>> lengthGuard);

    /** Reads a double, if the text is one whose exponent is within 199. */
    protected abstract Field<?> readFloat(Field<?> text, List<Field<?>> lengthGuard);

    /** Reads a date, if the text fits the format and the calendar. */
    protected abstract Field<?> readDate(DateText text);

    /** An exact number rounded half away from zero, with the format's digits and a point. A longer one is not cut. */
    protected abstract Field<?> printPadded(Expression number, NumberFormat format);

    /** As {@link #printPadded}, with commas between groups of three digits. */
    protected abstract Field<?> printGrouped(Expression number, NumberFormat format);

    /** A decimal with no trailing zeros. */
    protected abstract Field<?> printShortest(Expression number);

    /** Prints a date's numeric fields and the punctuation between them. */
    protected abstract Field<?> printFields(Expression date, List<DateFormat.Element> elements);

    /** An integer, a UUID in lower case, or text unchanged. */
    protected abstract Field<?> asText(Expression value);

    /** An instant as a timestamp in UTC. */
    protected abstract Field<?> inUtc(Field<?> instant);

    /** A value as a literal. */
    protected final Field<?> literal(Object value, ColumnType type) {
        return Sql.verbatim(dialect.literal(value, type));
    }

    /** A number cut toward zero. */
    protected Field<?> truncate(Field<?> number) {
        return Sql.call("TRUNC", number);
    }

    /** A number as a double. */
    protected Field<?> toFloat(Field<?> number) {
        return Sql.cast(number, "DOUBLE PRECISION");
    }

    /** A double rounded to a decimal. */
    protected Field<?> toDecimal(Field<?> number, int scale) {
        return Sql.cast(number, "NUMERIC(38, " + scale + ")");
    }

    /** Text that is NULL or a sign and at most 18 digits, as an integer. */
    protected Field<?> digitsToInteger(Field<?> digits) {
        return Sql.cast(digits, "BIGINT");
    }

    /** Text without blanks around it. */
    protected Field<?> trimBlanks(Field<?> text) {
        return Sql.call("TRIM", text);
    }

    /** What a cast reads: text of the database's usual type, without blanks around it. */
    protected Field<?> trim(Expression text) {
        return trimBlanks(sql(text));
    }

    /** Text without any of one character. */
    protected Field<?> remove(Field<?> text, String character) {
        return Sql.replace(text, character, "");
    }

    /** Texts one after another. What NULL does among them is the database's choice. */
    protected Field<?> concat(List<Field<?>> texts) {
        return texts.size() == 1 ? texts.get(0) : Sql.of("({0})", Sql.joined(" || ", texts));
    }

    /** The name of the function that gives part of a text. */
    protected String substringName() {
        return "SUBSTR";
    }

    /** Part of a text, counted from 1. */
    protected final Field<?> substring(Field<?> text, int from, int length) {
        return Sql.call(substringName(), text, Sql.number(from), Sql.number(length));
    }

    /** The characters in a text that has no trailing blanks. */
    protected Field<?> length(Field<?> text) {
        return Sql.call("LENGTH", text);
    }

    /** Pads a printed number to the format's digits, for databases without a number mask that can widen. */
    protected final Field<?> withLeadingZeros(Field<?> signed, NumberFormat format) {
        if (format.minimumDigits() <= 1) {
            return signed;
        }
        Field<?> digits = remove(signed, "-");
        int width = format.minimumDigits() + (format.decimals() == 0 ? 0 : format.decimals() + 1);
        Field<?> zeros = Sql.call(
                substringName(), Sql.string("0".repeat(width)), Sql.of("{0} + 1", length(digits)), Sql.number(width));
        return concat(
                List.of(Sql.of("CASE {0} WHEN '-' THEN '-' ELSE '' END", substring(signed, 1, 1)), zeros, digits));
    }

    /** Some conditions, and then more. */
    protected static List<Field<?>> and(List<Field<?>> first, List<Field<?>> more) {
        return Stream.concat(first.stream(), more.stream()).toList();
    }

    final Field<?> countOthers(Expression text, String filler) {
        Field<?> rest = trim(text);
        for (int i = 0; i < filler.length(); i++) {
            rest = remove(rest, filler.substring(i, i + 1));
        }
        return length(rest);
    }

    final List<Field<?>> lengthGuard(Expression text) {
        int size = text.type().size();
        return size > 0 && size <= LONGEST_NUMBER
                ? List.of()
                : List.of(Sql.of("{0} <= {1}", length(trim(text)), Sql.number(LONGEST_NUMBER)));
    }

    /** Where the comma is the decimal mark and nothing groups, a point must spoil the number. */
    final Field<?> numberText(Expression.Call read) {
        NumberFormat format = read.constant(1, NumberFormat.class);
        Field<?> text = trim(read.argument(0));
        Field<?> ungrouped = format.isGrouped() ? remove(text, format.groupMark()) : text;
        if (format.decimalMark().equals(".")) {
            return ungrouped;
        }
        return Sql.replace(format.isGrouped() ? ungrouped : Sql.replace(text, ".", "x"), ",", ".");
    }

    /** What was just printed has no blanks around it. */
    final DateText dateText(Expression.Call read) {
        Expression text = read.argument(0);
        boolean printed = text instanceof Expression.Call call
                && (call.function() == Function.PRINT_NUMBER || call.function() == Function.PRINT_DATE);
        return new DateText(this, printed ? sql(text) : trim(text), read.constant(1, DateFormat.class));
    }

    final Field<?> printNumber(Expression number, NumberFormat format) {
        Field<?> text = format.isGrouped() ? printGrouped(number, format) : printPadded(number, format);
        if (format.decimalMark().equals(".")) {
            return text;
        }
        return format.isGrouped()
                ? Sql.replace(Sql.replace(Sql.replace(text, ",", "g"), ".", ","), "g", ".")
                : Sql.replace(text, ".", ",");
    }

    /** Letters are ours, never the database's, whose month names follow the session's language. */
    final Field<?> printDate(Expression date, DateFormat format) {
        var pieces = new ArrayList<Field<?>>();
        var run = new ArrayList<DateFormat.Element>();
        for (DateFormat.Element element : format.elements()) {
            Field<?> letters = letters(date, element);
            if (letters == null) {
                run.add(element);
            } else {
                addRun(date, run, pieces);
                pieces.add(letters);
            }
        }
        addRun(date, run, pieces);
        // On Oracle a concatenation with NULL is not NULL.
        return format.hasLetters() ? Sql.onlyIf(Sql.of("{0} IS NOT NULL", sql(date)), concat(pieces)) : pieces.get(0);
    }

    private void addRun(Expression date, List<DateFormat.Element> run, List<Field<?>> pieces) {
        if (run.stream().anyMatch(element -> element.field() != DateField.SEPARATOR)) {
            pieces.add(printFields(date, List.copyOf(run)));
        } else if (!run.isEmpty()) {
            pieces.add(Sql.string(run.stream().map(DateFormat.Element::text).collect(Collectors.joining())));
        }
        run.clear();
    }

    private @Nullable Field<?> letters(Expression date, DateFormat.Element element) {
        return switch (element.field()) {
            case MONTH_NAME ->
                Sql.lookUp(
                        printField(date, DateField.MONTH),
                        12,
                        month -> twoDigits(month + 1),
                        DateFormat.MONTH_NAMES::get);
            case MERIDIEM -> Sql.of("CASE WHEN {0} < '12' THEN 'AM' ELSE 'PM' END", printField(date, DateField.HOUR));
            default -> element.text().equals("T") ? Sql.string("T") : null;
        };
    }

    private Field<?> printField(Expression date, DateField field) {
        return printFields(date, List.of(new DateFormat.Element(field, "", 2)));
    }
}
