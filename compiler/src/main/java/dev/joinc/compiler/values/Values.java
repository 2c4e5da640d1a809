package dev.joinc.compiler.values;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Parameter;
import dev.joinc.grammar.Excerpt;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and prints the language's values: {@code String}, {@code BigDecimal}, and local or offset date-times. */
public final class Values {
    /** What Oracle and SQL Server can hold exactly. */
    private static final int MOST_DIGITS = 38;

    private static final int LONGEST_NUMERAL = 400;
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]{1,3})?");
    private static final Pattern ISO_DATE =
            Pattern.compile("([0-9]{4}-[0-9]{2}-[0-9]{2})(?:[Tt ]([0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]{1,9})?)?)"
                    + " ?([Zz]|[+-][0-9:]{2,8})?)?");
    private static final Pattern DAY_AND_MONTH =
            Pattern.compile("([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})");

    private Values() {}

    /** A text or Java value as a value of a declared type. */
    public static Object ofType(Parameter.Type type, Object given) throws Mistake {
        Object value = of(given);
        if (type == Parameter.Type.DATE) {
            return date(value);
        } else if (type == Parameter.Type.STRING && value instanceof String) {
            return value;
        }
        BigDecimal number =
                value instanceof String text ? number(text) : value instanceof BigDecimal exact ? exact : null;
        if (number != null && (type == Parameter.Type.FLOAT || (type == Parameter.Type.INT && isWhole(number)))) {
            return number;
        }
        String expected = switch (type) {
            case INT -> "a whole number";
            case FLOAT -> "a number with a point as its decimal mark";
            default -> "a string";
        };
        throw new Mistake(Code.INVALID_VALUE, Excerpt.of(print(value)) + " is not " + expected + ".");
    }

    /** A Java value as one of the language's. */
    public static Object of(@Nullable Object given) throws Mistake {
        if (given instanceof String) {
            return given;
        } else if (given instanceof Long || given instanceof Integer) {
            return BigDecimal.valueOf(((Number) given).longValue());
        } else if (given instanceof LocalDate day) {
            return inRange(day.atStartOfDay());
        } else if (given instanceof LocalDateTime time) {
            return inRange(time);
        } else if (given instanceof OffsetDateTime instant) {
            inRange(instant.toLocalDateTime());
            inRange(inUtc(instant));
            return instant;
        } else if (given instanceof Instant instant) {
            return of(instant.atOffset(ZoneOffset.UTC));
        } else if (given instanceof BigDecimal exact
                && exact.precision() <= MOST_DIGITS
                && Math.abs(exact.scale()) <= MOST_DIGITS) {
            return exact;
        }
        BigDecimal number = given instanceof Number ? number(given.toString()) : null;
        if (number == null) {
            String what = given == null || given instanceof Number
                    ? String.valueOf(given)
                    : "A " + given.getClass().getName();
            throw new Mistake(
                    Code.INVALID_VALUE, what + " is not a value: give a String, a finite Number or a java.time date.");
        }
        return number;
    }

    /** The number that a text spells, or null. */
    public static @Nullable BigDecimal number(String text) {
        if (isShortInteger(text)) {
            return BigDecimal.valueOf(Long.parseLong(text));
        }
        String stripped = text.strip();
        return stripped.length() <= LONGEST_NUMERAL && NUMBER.matcher(stripped).matches()
                ? new BigDecimal(stripped)
                : null;
    }

    /** A number as a {@code Long} if it fits one, and else as a {@code BigDecimal} that every database can hold. */
    static Object exact(BigDecimal number) throws Mistake {
        BigDecimal shortest = number.scale() == 0 ? number : number.stripTrailingZeros();
        int wholeDigits = Math.max(0, shortest.precision() - shortest.scale());
        if (wholeDigits + Math.max(0, shortest.scale()) > MOST_DIGITS) {
            throw new Mistake(Code.LIMIT_EXCEEDED, "This number has more digits than the limit of 38.");
        } else if (shortest.scale() <= 0 && wholeDigits <= 18) {
            return shortest.longValue();
        }
        return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    }

    /** A date, or the date that an ISO text spells. */
    public static Object date(Object value) throws Mistake {
        if (isDate(value)) {
            return value;
        }
        String text = print(value).strip();
        Matcher iso = ISO_DATE.matcher(text);
        if (!iso.matches()) {
            throw notIso(text);
        }
        try {
            LocalTime time = iso.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(iso.group(2));
            LocalDateTime local = LocalDate.parse(iso.group(1)).atTime(time);
            return of(
                    iso.group(3) == null
                            ? local
                            : local.atOffset(ZoneOffset.of(iso.group(3).toUpperCase(Locale.ROOT))));
        } catch (DateTimeException impossible) {
            throw new Mistake(Code.INVALID_DATE, Excerpt.of(text) + " is not in the calendar.");
        }
    }

    /** Whether it is a date with or without an offset. */
    public static boolean isDate(Object value) {
        return value instanceof LocalDateTime || value instanceof OffsetDateTime;
    }

    /** Whether a text has the shape of an ISO date. */
    static boolean looksLikeDate(String text) {
        return text.length() >= 10
                && text.charAt(4) == '-'
                && ISO_DATE.matcher(text).matches();
    }

    /** The clock time of a date, in UTC if it has an offset. */
    public static LocalDateTime inUtc(Object date) {
        return date instanceof OffsetDateTime instant
                ? instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
                : (LocalDateTime) date;
    }

    /** Ranks two values of the same kind. */
    public static int compare(Object left, Object right) {
        if (left instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) right);
        }
        return left instanceof String text
                ? text.compareTo((String) right)
                : inUtc(left).compareTo(inUtc(right));
    }

    /** A value as text that reads back as the same value. */
    public static String print(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof OffsetDateTime instant) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant);
        } else if (value instanceof LocalDateTime time) {
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? time.toLocalDate().toString()
                    : time.toLocalDate() + " " + clock(time.toLocalTime());
        }
        return value.toString();
    }

    /** {@code 13:45:00}, and the fraction without trailing zeros if there is one. */
    public static String clock(LocalTime time) {
        String text = time.toString();
        if (time.getNano() == 0) {
            return time.getSecond() == 0 ? text + ":00" : text;
        }
        int end = text.length();
        while (text.charAt(end - 1) == '0') {
            end--;
        }
        return text.substring(0, end);
    }

    private static boolean isShortInteger(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (i == 18 || text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static boolean isWhole(BigDecimal number) {
        return number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0;
    }

    private static LocalDateTime inRange(LocalDateTime time) throws Mistake {
        if (time.getYear() < 1 || time.getYear() > 9999) {
            throw new Mistake(Code.INVALID_DATE, "A date must lie in the years 1 to 9999.");
        }
        return time;
    }

    private static Mistake notIso(String text) {
        Matcher parts = DAY_AND_MONTH.matcher(text);
        String problem = parts.matches()
                ? " is ambiguous: countries differ on whether the day or the month comes first."
                : " is not a date.";
        return new Mistake(
                Code.INVALID_DATE, Excerpt.of(text) + problem + " Write it as yyyy-mm-dd, with hh:mm:ss if needed.");
    }
}
