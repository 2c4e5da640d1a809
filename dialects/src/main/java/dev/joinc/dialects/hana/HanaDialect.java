package dev.joinc.dialects.hana;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.dialects.Conversions;
import dev.joinc.dialects.Server;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** HANA's names and values. */
public final class HanaDialect extends SqlDialect {
    private final Conversions conversions = new HanaConversions(this);

    @Override
    public String displayName() {
        return "HANA";
    }

    @Override
    public Conversions conversions() {
        return conversions;
    }

    @Override
    public Server server() {
        return new HanaServer();
    }

    @Override
    public @Nullable String nameProblem(String name) {
        return longerThan(127, name);
    }

    @Override
    public ColumnType refine(ColumnType type) {
        boolean large = type.name().equals("CLOB") || type.name().equals("NCLOB");
        return large ? type.as(Kind.LARGE_TEXT, ColumnType.UNSTATED) : type;
    }

    @Override
    public boolean storesAbapBlankAsEmpty() {
        return true;
    }

    @Override
    public int fractionDigits() {
        return 7;
    }

    @Override
    protected String textLiteral(String text, ColumnType type) {
        return (Sql.isAscii(text) ? "" : "N") + Sql.string(text);
    }

    @Override
    protected String dateLiteral(Object date, ColumnType type) {
        return date(Sql.string(dateText(date)), date);
    }

    @Override
    protected String doubleLiteral(double number) {
        return "TO_DOUBLE('" + number + "')";
    }

    /**
     * The server gives a bare marker the column's type, which would cut 2.5 to 2 for an integer column and refuse a
     * text that is longer than the column. Dates are bound as text, which no driver moves between zones or calendars.
     */
    @Override
    protected @Nullable Marker marker(Object value, ColumnType type) {
        if (value instanceof String text) {
            boolean fits = text.length() <= (type.size() > 0 ? type.size() : 5000);
            return fits && (Sql.isAscii(text) || type.isNational() || type.isUnknown()) ? new Marker("?", text) : null;
        } else if (value instanceof Number) {
            return new Marker(
                    Sql.cast("?", value instanceof Long ? "BIGINT" : value instanceof Double ? "DOUBLE" : "DECIMAL"),
                    value);
        }
        return value instanceof Boolean ? null : new Marker(date("?", value), dateText(value));
    }

    @Override
    protected int mostBinds() {
        return 32_000;
    }

    @Override
    protected int mostListValues() {
        return 65_535;
    }

    @Override
    protected String limitAtEnd(long rows) {
        return "LIMIT " + rows;
    }

    /** Without a mask, the session's formats would decide how the text is read. */
    private static String date(String text, Object date) {
        if (date instanceof LocalDate) {
            return Sql.call("TO_DATE", text, "'YYYY-MM-DD'");
        }
        int fractionDigits = Sql.timestamp(date).length() - "2024-01-31 13:45:00.".length();
        return Sql.call(
                "TO_TIMESTAMP",
                text,
                "'YYYY-MM-DD HH24:MI:SS" + (fractionDigits > 0 ? ".FF" + fractionDigits : "") + "'");
    }

    private static String dateText(Object date) {
        return date instanceof LocalDate ? date.toString() : Sql.timestamp(date);
    }
}
