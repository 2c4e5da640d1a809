package dev.joinc.dialects.postgres;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.PatternConversions;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;

final class PostgresConversions extends PatternConversions {
    PostgresConversions(SqlDialect dialect) {
        super(dialect);
    }

    @Override
    protected String matches(String text, String pattern, String alphabet) {
        return text + " ~ " + Sql.string("^" + pattern + "$");
    }

    @Override
    protected String replaceAll(String text, String pattern, String replacement) {
        return Sql.call("REGEXP_REPLACE", text, Sql.string(pattern), PostgresDialect.string(replacement), "'g'");
    }

    /** PostgreSQL turns nothing into text by itself, and a column of unknown type may be a number. */
    @Override
    protected String trim(Expression text) {
        return Sql.call("TRIM", text.type().isUnknown() ? asText(text) : sql(text));
    }

    @Override
    protected String printPadded(Expression number, NumberFormat format) {
        return withLeadingZeros(
                Sql.cast(Sql.call("ROUND", Sql.cast(sql(number), "NUMERIC"), format.decimals()), "TEXT"), format);
    }

    @Override
    protected String printShortest(Expression number) {
        return Sql.cast(Sql.call("TRIM_SCALE", sql(number)), "TEXT");
    }

    @Override
    protected String asText(Expression value) {
        return Sql.cast(sql(value), "TEXT");
    }

    @Override
    protected String inUtc(String instant) {
        return "(" + instant + " AT TIME ZONE 'UTC')";
    }

    /** The length of text and bytes is known without reading them. */
    @Override
    protected String byteLength(Expression value) {
        boolean direct = value.type().isText() || value.type().kind() == ColumnType.Kind.BINARY;
        return Sql.cast(Sql.call("OCTET_LENGTH", direct ? sql(value) : asText(value)), "BIGINT");
    }
}
