package dev.joinc.dialects.mssql;

import dev.joinc.compiler.format.DateField;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.format.NumberFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.Conversions;
import dev.joinc.dialects.DateText;
import dev.joinc.dialects.Slices;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * SQL Server has no regular expressions, so LIKE shapes pick the clean text and TRY_CONVERT checks the rest. Alone it
 * would not do: it reads blank text as 0 or 1900-01-01, and takes dates in other layouts than its style.
 */
final class MssqlConversions extends Conversions {
    /** What {@code [0-9]} holds depends on the collation. */
    private static final String BINARY = " COLLATE Latin1_General_BIN2";

    private static final String STYLE_121 = "????-??-?? ??:??:??.???????";

    MssqlConversions(SqlDialect dialect) {
        super(dialect);
    }

    /** The fraction is cut off as text, because a conversion would round it. The type allows 18 digits. */
    @Override
    protected String readInteger(String text, String lengthGuard) {
        String guard =
                lengthGuard + text + BINARY + " LIKE '%[0-9]%'" + unlike(text, "%[^-+.0-9]%", "_%[-+]%", "%.%.%");
        String whole = Sql.call("LEFT", text, Sql.call("CHARINDEX", "'.'", "(" + text + " + '.')" + BINARY) + " - 1");
        return digitsToInteger(Sql.call("TRY_CONVERT", "numeric(19, 1)", Sql.onlyIf(guard, whole + " + '.0'")));
    }

    @Override
    protected String readFloat(String text, String lengthGuard) {
        String guard = lengthGuard + text + BINARY + " LIKE '%[0-9]%'"
                + unlike(text, "%[^-+.0-9eE]%", "%[^eE][-+]%", "%.%.%", "%[eE]%[.eE]%", "%[-+eE]")
                + unlike(text, "[eE]%", "[-+.][eE]%", "[-+].[eE]%")
                + unlike(text, "%[eE]%[0-9][0-9][0-9][0-9]", "%[eE]%[2-9][0-9][0-9]");
        return Sql.call("TRY_CONVERT", "float", Sql.onlyIf(guard, text));
    }

    @Override
    protected String readDate(DateText date) {
        String guard = date.text() + BINARY + " LIKE "
                + Sql.string(date.shape(MssqlConversions::shape, separator -> separator));
        if (date.format().has(DateField.HOUR)) {
            guard += " AND " + date.part(DateField.HOUR) + " < '24'";
        }
        return date.format().hasTime()
                ? Sql.call("TRY_CONVERT", "datetime2", Sql.onlyIf(guard, date.dayAndTime("T")), 126)
                : Sql.call("TRY_CONVERT", "datetime2", Sql.onlyIf(guard, date.day()), 112);
    }

    @Override
    protected String digitsToInteger(String digits) {
        return Sql.call("CONVERT", "bigint", digits);
    }

    @Override
    protected String printPadded(Expression number, NumberFormat format) {
        return withLeadingZeros(printFixed(number, format.decimals()), format);
    }

    private String printFixed(Expression number, int decimals) {
        return Sql.call("CONVERT", "varchar(41)", rounded(number, decimals));
    }

    @Override
    protected String printGrouped(Expression number, NumberFormat format) {
        String mask = format.minimumDigits() <= 1
                ? "N" + format.decimals()
                : "#," + "0".repeat(format.minimumDigits())
                        + (format.decimals() == 0 ? "" : "." + "0".repeat(format.decimals()));
        return Sql.call("FORMAT", rounded(number, format.decimals()), Sql.string(mask), "'en-US'");
    }

    /** Every decimal here has a scale, so only another vendor's catalog leads here. */
    @Override
    protected String printShortest(Expression number) {
        return withoutTrailing(".", withoutTrailing("0", printFixed(number, 18)));
    }

    /** FORMAT is slow and follows the session's language, so the fields are cut from one fixed style. */
    @Override
    protected String printFields(Expression date, List<DateFormat.Element> elements) {
        String widened = Sql.call(
                "CONVERT",
                "datetime2(7)",
                MssqlDialect.isDatetime(date.type()) ? Sql.call("CONVERT", "datetime2(3)", sql(date)) : sql(date));
        String full = Sql.call("CONVERT", "char(27)", widened, 121);
        var slices = new Slices(this, full, STYLE_121);
        for (DateFormat.Element element : elements) {
            switch (element.field()) {
                case YEAR -> slices.take(0, 4);
                case SHORT_YEAR -> slices.take(2, 2);
                case MONTH -> slices.take(5, 2);
                case DAY -> slices.take(8, 2);
                case HOUR -> slices.take(11, 2);
                case HOUR_12 ->
                    slices.add(lookUp(
                            substring(full, 12, 2),
                            24,
                            hour -> twoDigits(hour),
                            hour -> twoDigits((hour + 11) % 12 + 1)));
                case MINUTE -> slices.take(14, 2);
                case SECOND -> slices.take(17, 2);
                case FRACTION -> slices.take(20, element.width());
                default -> slices.constant(element.text());
            }
        }
        return slices.sql();
    }

    /** Without a length, a conversion to text stops at 30 characters. */
    @Override
    protected String asText(Expression value) {
        return switch (value.type().kind()) {
            case INTEGER -> Sql.call("CONVERT", "varchar(41)", sql(value));
            case UUID -> Sql.call("LOWER", Sql.call("CONVERT", "varchar(36)", sql(value)));
            default -> Sql.call("CONVERT", "nvarchar(max)", sql(value));
        };
    }

    @Override
    protected String inUtc(String instant) {
        return Sql.call("CONVERT", "datetime2", Sql.call("SWITCHOFFSET", instant, "'+00:00'"));
    }

    @Override
    protected String truncate(String number) {
        return Sql.call("ROUND", number, 0, 1);
    }

    @Override
    protected String toFloat(String number) {
        return Sql.call("CONVERT", "float", number);
    }

    /** TRIM needs SQL Server 2017. */
    @Override
    protected String trim(Expression text) {
        return Sql.call("LTRIM", Sql.call("RTRIM", sql(text)));
    }

    @Override
    protected String concat(List<String> texts) {
        return texts.size() == 1 ? texts.get(0) : "(" + String.join(" + ", texts) + ")";
    }

    @Override
    protected String substring(String text, Object from, int length) {
        return Sql.call("SUBSTRING", text, from, length);
    }

    @Override
    protected String length(String text) {
        return Sql.call("LEN", text);
    }

    private String rounded(Expression number, int decimals) {
        return Sql.call("TRY_CONVERT", "numeric(38, " + decimals + ")", sql(number));
    }

    private static String withoutTrailing(String character, String text) {
        return Sql.replace(Sql.call("RTRIM", Sql.replace(text, character, " ")), " ", character);
    }

    private static String unlike(String text, String... patterns) {
        return Stream.of(patterns)
                .map(pattern -> " AND " + text + BINARY + " NOT LIKE " + Sql.string(pattern))
                .collect(Collectors.joining());
    }

    private static String shape(DateFormat.Element element) {
        return switch (element.field()) {
            case MONTH_NAME, MERIDIEM -> "[A-Z]".repeat(element.width());
            case MINUTE, SECOND -> "[0-5][0-9]";
            default -> "[0-9]".repeat(element.width());
        };
    }
}
