package dev.joinc.dialects.h2;

import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.PatternConversions;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;

final class H2Conversions extends PatternConversions {
    H2Conversions(SqlDialect dialect) {
        super(dialect);
    }

    @Override
    protected String matches(String text, String pattern, String alphabet) {
        return Sql.call("REGEXP_LIKE", text, Sql.string("\\A" + pattern + "\\z"));
    }

    @Override
    protected String replaceAll(String text, String pattern, String replacement) {
        return Sql.call("REGEXP_REPLACE", text, Sql.string(pattern), Sql.string(replacement.replace("\\1", "$1")));
    }

    @Override
    protected String printPadded(Expression number, NumberFormat format) {
        return withLeadingZeros(printFixed(number, format.decimals()), format);
    }

    private String printFixed(Expression number, int decimals) {
        return Sql.cast(Sql.cast(sql(number), "NUMERIC(1000, " + decimals + ")"), "VARCHAR");
    }

    @Override
    protected String printShortest(Expression number) {
        return replaceAll(printFixed(number, 100), "[.]?0+$", "");
    }

    @Override
    protected String asText(Expression value) {
        return Sql.cast(sql(value), "VARCHAR");
    }

    /** A direct cast would move the time into the session's zone. */
    @Override
    protected String inUtc(String instant) {
        return Sql.cast(Sql.replace(Sql.cast(instant + " AT TIME ZONE 'UTC'", "VARCHAR"), "+00", ""), "TIMESTAMP");
    }
}
