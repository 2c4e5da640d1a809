package dev.joinc.dialects;

import dev.joinc.compiler.values.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.StringJoiner;

/** Pieces of SQL that all dialects write the same way. */
public final class Sql {
    private Sql() {}

    /** A text in single quotes. */
    public static String string(String text) {
        return '\'' + text.replace("'", "''") + '\'';
    }

    /** {@code function(arguments)}. */
    public static String call(String function, Object... arguments) {
        var call = new StringJoiner(", ", function + "(", ")");
        for (Object argument : arguments) {
            call.add(argument.toString());
        }
        return call.toString();
    }

    /** {@code CAST(value AS type)}. */
    public static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    /** The value where the condition holds, and NULL elsewhere. */
    public static String onlyIf(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    /** {@code REPLACE} of one constant by another. */
    public static String replace(String text, String from, String to) {
        return call("REPLACE", text, string(from), string(to));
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
