package dev.joinc.dialects;

import dev.joinc.compiler.format.DateField;
import dev.joinc.compiler.format.DateFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Rearranges text in a user's date format into the one layout that a database is asked to read. */
public final class DateText {
    private final Conversions conversions;
    private final String text;
    private final DateFormat format;
    private final String layout;

    DateText(Conversions conversions, String text, DateFormat format) {
        this.conversions = conversions;
        this.text = format.hasLetters() ? Sql.call("UPPER", text) : text;
        this.format = format;
        this.layout = shape(element -> "?".repeat(element.width()), separator -> separator);
    }

    /** The text, in upper case if it has letters. */
    public String text() {
        return text;
    }

    /** The format that the text should have. */
    public DateFormat format() {
        return format;
    }

    /** A pattern for the text, from the patterns of its fields and separators. */
    public String shape(Function<DateFormat.Element, String> field, UnaryOperator<String> separator) {
        return format.elements().stream()
                .map(element ->
                        element.field() == DateField.SEPARATOR ? separator.apply(element.text()) : field.apply(element))
                .collect(Collectors.joining());
    }

    /** The day as {@code yyyymmdd}. */
    public String day() {
        return day("").sql();
    }

    /** The day and time as {@code yyyy-mm-dd}, the joint, {@code hh:mi:ss} and the format's fraction. */
    public String dayAndTime(String joint) {
        Slices slices = day("-");
        slices.constant(joint);
        if (format.has(DateField.HOUR_12)) {
            String clock = conversions.concat(List.of(part(DateField.HOUR_12), part(DateField.MERIDIEM)));
            slices.add(Conversions.lookUp(
                    clock,
                    24,
                    hour -> Conversions.twoDigits((hour + 11) % 12 + 1) + (hour < 12 ? "AM" : "PM"),
                    Conversions::twoDigits));
        } else {
            take(slices, DateField.HOUR, "00");
        }
        slices.constant(":");
        take(slices, DateField.MINUTE, "00");
        slices.constant(":");
        take(slices, DateField.SECOND, "00");
        if (format.has(DateField.FRACTION)) {
            slices.constant(".");
            take(slices, DateField.FRACTION, "");
        }
        return slices.sql();
    }

    /** One field of the text. */
    public String part(DateField field) {
        return conversions.substring(text, format.offsetOf(field) + 1, format.widthOf(field));
    }

    private Slices day(String separator) {
        var slices = new Slices(conversions, text, layout);
        if (format.has(DateField.SHORT_YEAR)) {
            slices.add("CASE WHEN " + part(DateField.SHORT_YEAR) + " < '" + DateFormat.CENTURY_PIVOT
                    + "' THEN '20' ELSE '19' END");
        }
        take(slices, format.has(DateField.YEAR) ? DateField.YEAR : DateField.SHORT_YEAR, "");
        slices.constant(separator);
        if (format.has(DateField.MONTH_NAME)) {
            slices.add(Conversions.lookUp(
                    part(DateField.MONTH_NAME),
                    12,
                    DateFormat.MONTH_NAMES::get,
                    month -> Conversions.twoDigits(month + 1)));
        } else {
            take(slices, DateField.MONTH, "01");
        }
        slices.constant(separator);
        take(slices, DateField.DAY, "01");
        return slices;
    }

    private void take(Slices slices, DateField field, String ifAbsent) {
        if (format.has(field)) {
            slices.take(format.offsetOf(field), format.widthOf(field));
        } else {
            slices.constant(ifAbsent);
        }
    }
}
