package dev.joinc.dialects.hana;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.ColumnType.Trait;
import dev.joinc.dialects.ChecksumWriter;
import dev.joinc.dialects.FunctionWriter;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.Literals;
import dev.joinc.dialects.PredicateWriter;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.dialects.ValueWriter;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** HANA's names and values. */
public final class HanaDialect extends SqlDialect {
    @Override
    public String displayName() {
        return "HANA";
    }

    @Override
    public FunctionWriter functions() {
        return new HanaFunctions(this);
    }

    @Override
    protected PredicateWriter predicates(ValueWriter values) {
        return new HanaPredicates(this, values);
    }

    @Override
    protected ChecksumWriter checksums() {
        return new HanaChecksums(this);
    }

    @Override
    public JdbcDialect jdbc() {
        return new HanaJdbc();
    }

    @Override
    public @Nullable String nameProblem(String name) {
        return longerThan(127, name);
    }

    /** A date can be the empty one, 0000-00-00. */
    @Override
    public ColumnType typeOf(Catalog.Column column) {
        ColumnType type = column.type();
        return switch (type.name()) {
            case "CLOB", "NCLOB" -> type.as(Kind.LARGE_TEXT, ColumnType.UNSTATED);
            case "ST_POINT", "ST_GEOMETRY" ->
                ColumnType.of(Kind.BINARY, type.name()).with(Trait.LARGE);
            case "BLOB" -> type.with(Trait.LARGE);
            default -> type.isDate() ? type.with(Trait.SPECIAL_VALUES) : type;
        };
    }

    @Override
    public boolean hasViewParameters() {
        return true;
    }

    /** @see <a href="https://github.com/SAP-docs/sap-hana-cloud-hana-database/blob/e8899d6/docs/devguide-for-cf-mta-webide/050-HANA-Cloud-DB-Dev-Web-Access/odata-parameter-entity-sets-2ec9709.md">Parameters of calculation views</a> */
    @Override
    protected String viewParameter(String name) {
        return "PLACEHOLDER." + quote("$$" + name + "$$");
    }

    @Override
    public int fractionDigits() {
        return 7;
    }

    @Override
    protected String textLiteral(String text, ColumnType type) {
        return Literals.isAscii(text) ? Literals.string(text) : "N" + Literals.string(text);
    }

    @Override
    protected String dateLiteral(Object date, ColumnType type) {
        return date(Literals.string(dateText(date)), date);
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
    protected @Nullable BindValue bindValue(Object value, ColumnType type) {
        if (value instanceof String text) {
            boolean fits = text.length() <= (type.size() > 0 ? type.size() : 5000);
            return fits && (Literals.isAscii(text) || type.isNational() || type.isUnknown())
                    ? BindValue.plain(text)
                    : null;
        } else if (value instanceof Number) {
            return new BindValue(
                    Literals.cast(
                            "{0}", value instanceof Long ? "BIGINT" : value instanceof Double ? "DOUBLE" : "DECIMAL"),
                    value);
        }
        return value instanceof Boolean ? null : new BindValue(date("{0}", value), dateText(value));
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
            return Literals.call("TO_DATE", text, "'YYYY-MM-DD'");
        }
        int fractionDigits = Literals.timestamp(date).length() - "2024-01-31 13:45:00.".length();
        return Literals.call(
                "TO_TIMESTAMP",
                text,
                "'YYYY-MM-DD HH24:MI:SS" + (fractionDigits > 0 ? ".FF" + fractionDigits : "") + "'");
    }

    private static String dateText(Object date) {
        return date instanceof LocalDate ? date.toString() : Literals.timestamp(date);
    }
}
