package dev.joinc.dialects;

import dev.joinc.compiler.values.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;

/** The text of literals, as far as the dialects write it the same way. jOOQ would move dates and convert values. */
public final class Literals {
    private Literals() {}

    /** A text in single quotes. */
    public static String string(String text) {
        String inside = text.indexOf('\'') < 0 ? text : text.replace("'", "''");
        return '\'' + inside + '\'';
    }

    /** A conversion of a literal or a marker, as {@code function(arguments)}. */
    public static String call(String function, String... arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    /** {@code CAST(value AS type)}. */
    public static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    /** Whether every character is ASCII, and so the same in every character set. */
    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    /** {@code 2024-01-31 13:45:00}, and the fraction if there is one. An instant is given in UTC. */
    public static String timestamp(Object date) {
        if (date instanceof LocalDate) {
            return date + " 00:00:00";
        }
        LocalDateTime time = Values.inUtc(date);
        return time.toLocalDate() + " " + Values.clock(time.toLocalTime());
    }

    /** A date as the SQL standard writes it. */
    public static String standardDate(Object date) {
        if (date instanceof LocalDate) {
            return "DATE '" + date + "'";
        }
        return date instanceof OffsetDateTime
                ? "TIMESTAMP WITH TIME ZONE '" + timestamp(date) + "+00:00'"
                : "TIMESTAMP '" + timestamp(date) + "'";
    }
}
