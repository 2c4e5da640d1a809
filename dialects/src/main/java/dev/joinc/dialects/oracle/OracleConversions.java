package dev.joinc.dialects.oracle;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.PatternConversions;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;

final class OracleConversions extends PatternConversions {
    /** The session's decimal character, which is all that a conversion without a mask accepts. */
    private static final String DECIMAL_MARK = "SUBSTR(TO_CHAR(1.5), 2, 1)";

    private static final int LONGEST_MASK = 61;
    private static final int MOST_DIGITS = 38;

    OracleConversions(SqlDialect dialect) {
        super(dialect);
    }

    /**
     * A range such as [0-9] follows the session's sort order, and $ may match before a last line break. Checking the
     * characters first makes both harmless.
     */
    @Override
    protected String matches(String text, String pattern, String alphabet) {
        String foreign = Sql.call("COALESCE", length(Sql.call("LTRIM", text, Sql.string(alphabet))), 0);
        return foreign + " = 0 AND " + Sql.call("REGEXP_LIKE", text, Sql.string("^" + pattern + "$"));
    }

    @Override
    protected String replaceAll(String text, String pattern, String replacement) {
        return Sql.call("REGEXP_REPLACE", text, Sql.string(pattern), Sql.string(replacement));
    }

    /** The branches of a CASE must share a character set, and our constants are in the database's. */
    @Override
    protected String trim(Expression text) {
        return Sql.call("TRIM", text.type().isNational() || text.type().isUnknown() ? asText(text) : sql(text));
    }

    /** An empty replacement would be NULL, so it is left out. */
    @Override
    protected String remove(String text, String character) {
        return Sql.call("REPLACE", text, Sql.string(character));
    }

    @Override
    protected String digitsToInteger(String digits) {
        return Sql.call("TO_NUMBER", digits);
    }

    @Override
    protected String textToFloat(String text) {
        return toFloat(Sql.call("REPLACE", text, "'.'", DECIMAL_MARK));
    }

    @Override
    protected String textToTimestamp(String text, String mask) {
        return Sql.call(
                mask.contains("FF") ? "TO_TIMESTAMP" : "TO_DATE", text, Sql.string(mask), OracleDialect.CALENDAR);
    }

    @Override
    protected String toFloat(String number) {
        return Sql.cast(number, "BINARY_DOUBLE");
    }

    @Override
    protected String toDecimal(String number, int scale) {
        return Sql.cast(number, "NUMBER(38, " + scale + ")");
    }

    /** A DATE has no fraction to print. */
    @Override
    protected String printWithMask(Expression date, String mask) {
        String value = mask.contains("FF") ? Sql.cast(sql(date), "TIMESTAMP(9)") : sql(date);
        return Sql.call("TO_CHAR", value, Sql.string(mask), OracleDialect.CALENDAR);
    }

    /** A number that is wider than its mask prints as ####, so the mask is as wide as the column or Oracle allows. */
    @Override
    protected String printPadded(Expression number, NumberFormat format) {
        ColumnType type = number.type();
        boolean sized = type.size() > 0 && type.scale() > 0;
        int digits = Math.max(format.minimumDigits(), sized ? type.size() - type.scale() + 1 : MOST_DIGITS);
        var mask = new StringBuilder(format.decimals() == 0 ? "" : "." + "0".repeat(format.decimals()));
        for (int place = 0; place < digits && mask.length() < LONGEST_MASK - 1; place++) {
            mask.insert(0, format.isGrouped() && place > 0 && place % 3 == 0 ? "," : "");
            mask.insert(0, place < format.minimumDigits() ? '0' : '9');
        }
        // Rounding first keeps the sign off a number that rounds to zero.
        boolean rounds = type.scale() == ColumnType.UNSTATED || type.scale() > format.decimals();
        return Sql.call(
                "TO_CHAR",
                rounds ? Sql.call("ROUND", sql(number), format.decimals()) : sql(number),
                Sql.string("FM" + mask));
    }

    @Override
    protected String printGrouped(Expression number, NumberFormat format) {
        return printPadded(number, format);
    }

    @Override
    protected String printShortest(Expression number) {
        String mask = "FM" + "9".repeat(MOST_DIGITS - 1) + "0." + "9".repeat(LONGEST_MASK - MOST_DIGITS - 1);
        return Sql.call("RTRIM", Sql.call("TO_CHAR", sql(number), Sql.string(mask)), "'.'");
    }

    @Override
    protected String asText(Expression value) {
        return Sql.call("TO_CHAR", sql(value));
    }

    @Override
    protected String inUtc(String instant) {
        return Sql.call("SYS_EXTRACT_UTC", instant);
    }
}
