package dev.joinc.dialects.hana;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.PatternConversions;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;

final class HanaConversions extends PatternConversions {
    HanaConversions(SqlDialect dialect) {
        super(dialect);
    }

    /** Unlike $, \z does not match before a last line break. */
    @Override
    protected String matches(String text, String pattern, String alphabet) {
        return text + " LIKE_REGEXPR " + Sql.string("\\A" + pattern + "\\z");
    }

    @Override
    protected String replaceAll(String text, String pattern, String replacement) {
        return "REPLACE_REGEXPR(" + Sql.string(pattern) + " IN " + text + " WITH " + Sql.string(replacement)
                + " OCCURRENCE ALL)";
    }

    @Override
    protected String substring(String text, Object from, int length) {
        return Sql.call("SUBSTRING", text, from, length);
    }

    @Override
    protected String digitsToInteger(String digits) {
        return Sql.call("TO_BIGINT", digits);
    }

    @Override
    protected String textToTimestamp(String text, String mask) {
        return Sql.call("TO_TIMESTAMP", text, Sql.string(mask));
    }

    /** TO_BIGINT would fail on a number that is too large. */
    @Override
    protected String truncate(String number) {
        return Sql.call("ROUND", number, 0, "ROUND_DOWN");
    }

    @Override
    protected String toFloat(String number) {
        return Sql.call("TO_DOUBLE", number);
    }

    /** With a scale of its own, TO_DECIMAL would cut instead of rounding. */
    @Override
    protected String toDecimal(String number, int scale) {
        return Sql.call("ROUND", Sql.call("TO_DECIMAL", number), scale, "ROUND_HALF_UP");
    }

    @Override
    protected String printWithMask(Expression date, String mask) {
        boolean timestamp = date.type().name().equals("TIMESTAMP");
        return Sql.call("TO_NVARCHAR", timestamp ? sql(date) : Sql.call("TO_TIMESTAMP", sql(date)), Sql.string(mask));
    }

    /** A mask widens for a longer number. How it rounds is not documented, so it never has to. */
    @Override
    protected String printPadded(Expression number, NumberFormat format) {
        int scale = number.type().scale();
        boolean rounds = scale == ColumnType.UNSTATED || scale > format.decimals();
        String mask = "0".repeat(format.minimumDigits())
                + (format.decimals() == 0 ? "" : "." + "0".repeat(format.decimals()));
        return Sql.call(
                "TO_NVARCHAR",
                rounds ? Sql.call("ROUND", sql(number), format.decimals(), "ROUND_HALF_UP") : sql(number),
                Sql.string(mask));
    }

    /** Trailing nines of a mask print nothing, but its point stays. */
    @Override
    protected String printShortest(Expression number) {
        return Sql.call("RTRIM", Sql.call("TO_NVARCHAR", sql(number), Sql.string("0." + "9".repeat(34))), "'.'");
    }

    @Override
    protected String asText(Expression value) {
        return Sql.call("TO_NVARCHAR", sql(value));
    }

    /** HANA has no type with a zone, so only another vendor's catalog leads here. */
    @Override
    protected String inUtc(String instant) {
        return instant;
    }
}
