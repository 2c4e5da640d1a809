package dev.joinc.extractor.jdbc;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.values.Values;
import dev.joinc.dialects.Server;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one column as exact text. No value passes through a double or the JVM's zone unless it is stored so. */
@FunctionalInterface
public interface CellReader {
    /** The current row's value, or null for NULL. The column counts from 1. */
    @Nullable
    String read(ResultSet row, int column) throws SQLException;

    /**
     * The fastest reader for a type on a server. Where the driver's text is right already, it is not parsed and
     * printed.
     */
    static CellReader of(ColumnType type, Server server) {
        CellReader parsing = of(type);
        if (server.printsValuesExactly()
                && (type.kind() == ColumnType.Kind.INTEGER || type.kind() == ColumnType.Kind.DECIMAL)) {
            return (row, column) -> {
                String text = row.getString(column);
                return text == null || text.indexOf('E') < 0 ? text : parsing.read(row, column);
            };
        } else if (server.printsValuesExactly() && type.kind() == ColumnType.Kind.TIMESTAMP) {
            return (row, column) -> {
                String text = row.getString(column);
                return text != null && isDayAndTime(text) ? text.replace(' ', 'T') : parsing.read(row, column);
            };
        }
        return parsing;
    }

    /** Whether a timestamp's text is a day of our era and a time, with no zone after it. */
    private static boolean isDayAndTime(String text) {
        int end = "2024-01-31 13:45:00".length();
        while (end < text.length() && (text.charAt(end) == '.' || Character.isDigit(text.charAt(end)))) {
            end++;
        }
        return end == text.length() && text.charAt(4) == '-';
    }

    private static CellReader of(ColumnType type) {
        return switch (type.kind()) {
            case TEXT, LARGE_TEXT, UNKNOWN -> ResultSet::getString;
            case INTEGER, DECIMAL -> (row, column) -> text(row.getBigDecimal(column), BigDecimal::toPlainString);
            case FLOAT -> (row, column) -> floating(row, column, type.isSinglePrecision());
            case DATE -> (row, column) -> text(row.getObject(column, LocalDate.class), CellReader::day);
            case TIMESTAMP -> (row, column) -> text(row.getObject(column, LocalDateTime.class), CellReader::timestamp);
            case ZONED -> (row, column) -> text(row.getObject(column, OffsetDateTime.class), CellReader::instant);
            case BOOLEAN -> (row, column) -> text(row.getObject(column, Boolean.class), String::valueOf);
            case UUID -> (row, column) -> text(row.getString(column), uuid -> uuid.toLowerCase(Locale.ROOT));
            case BINARY -> (row, column) -> text(row.getBytes(column), HexFormat.of()::formatHex);
            case OTHER -> (row, column) -> other(row, column, type);
        };
    }

    private static @Nullable String floating(ResultSet row, int column, boolean single) throws SQLException {
        String shortest = single ? Float.toString(row.getFloat(column)) : Double.toString(row.getDouble(column));
        if (row.wasNull()) {
            return null;
        }
        return shortest.contains("E")
                ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
                : shortest;
    }

    /** A driver may answer null for an object that it cannot print. */
    private static @Nullable String other(ResultSet row, int column, ColumnType type) throws SQLException {
        String text = row.getString(column);
        if (text == null && !row.wasNull()) {
            throw new SQLException("The driver cannot give a " + type.name()
                    + " as text. Leave the column out, or convert it in a view.");
        }
        return text;
    }

    /** PostgreSQL's infinite dates arrive as the largest and smallest that Java has. */
    private static String day(LocalDate day) {
        return day.equals(LocalDate.MAX) ? "infinity" : day.equals(LocalDate.MIN) ? "-infinity" : day.toString();
    }

    private static String timestamp(LocalDateTime time) {
        String day = day(time.toLocalDate());
        return day.endsWith("infinity") ? day : day + 'T' + Values.clock(time.toLocalTime());
    }

    private static String instant(OffsetDateTime instant) {
        String time = timestamp(instant.toLocalDateTime());
        return time.endsWith("infinity") ? time : time + instant.getOffset();
    }

    private static <T> @Nullable String text(@Nullable T value, Function<T, String> print) {
        return value == null ? null : print.apply(value);
    }
}
