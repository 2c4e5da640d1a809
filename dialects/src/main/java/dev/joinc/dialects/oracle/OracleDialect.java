package dev.joinc.dialects.oracle;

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
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Oracle's names and values. */
public final class OracleDialect extends SqlDialect {
    /** Binding again compares these texts, which is fastest if they are the same objects. */
    private static final Map<Integer, String> AS_CHAR = new ConcurrentHashMap<>();

    /** Without it, a masked conversion follows the session's calendar. */
    static final String CALENDAR = "'NLS_CALENDAR=GREGORIAN'";

    private static final String SECONDS = "'YYYY-MM-DD HH24:MI:SS'";

    @Override
    public String displayName() {
        return "Oracle";
    }

    @Override
    public FunctionWriter functions() {
        return new OracleFunctions(this);
    }

    @Override
    protected ChecksumWriter checksums() {
        return new OracleChecksums(this);
    }

    @Override
    protected PredicateWriter predicates(ValueWriter values) {
        return new OraclePredicates(this, values);
    }

    @Override
    public JdbcDialect jdbc() {
        return new OracleJdbc();
    }

    @Override
    public @Nullable String nameProblem(String name) {
        if (name.indexOf('"') >= 0) {
            return "it has no way to write a double quote in a name";
        }
        return name.equals("ROWID") ? "it is reserved even in quotes" : longerThan(128, name);
    }

    @Override
    public @Nullable String textProblem(String text) {
        return longerThan(4000, text) == null ? null : "Oracle cannot compare with a text of more than 4,000 bytes.";
    }

    /** A DATE holds a time, and a FLOAT is a decimal. A binary float can be NaN, and a date lie before the year 1. */
    @Override
    public ColumnType typeOf(Catalog.Column column) {
        ColumnType type = column.type();
        return switch (type.name()) {
            case "DATE" ->
                type.as(Kind.TIMESTAMP, 0)
                        .with(Trait.SPECIAL_VALUES)
                        .with(Trait.DAY_OR_TIME)
                        .with(Trait.UNCHECKED_DATE);
            case "TIMESTAMP" -> type.with(Trait.SPECIAL_VALUES).with(Trait.UNCHECKED_DATE);
            case "FLOAT" -> new ColumnType(Kind.DECIMAL, type.name(), ColumnType.UNSTATED, ColumnType.UNSTATED);
            case "LONG" -> ColumnType.of(Kind.OTHER, type.name()).with(Trait.LARGE);
            case "XMLTYPE", "SYS.XMLTYPE" ->
                ColumnType.of(Kind.OTHER, type.name()).with(Trait.LARGE).with(Trait.LOCATOR);
            case "CLOB", "NCLOB" ->
                type.as(Kind.LARGE_TEXT, ColumnType.UNSTATED).with(Trait.LOCATOR);
            case "BLOB" -> type.with(Trait.LARGE).with(Trait.LOCATOR);
            case "LONG RAW" -> type.with(Trait.LARGE);
            default -> type.isDate() || type.kind() == Kind.FLOAT ? type.with(Trait.SPECIAL_VALUES) : type;
        };
    }

    @Override
    public boolean storesEmptyTextAsNull() {
        return true;
    }

    @Override
    public String rowVersionColumn() {
        return "ORA_ROWSCN";
    }

    @Override
    public int fractionDigits() {
        return 9;
    }

    /** Against any other column, a national literal would convert the column and lose its index. */
    @Override
    protected String textLiteral(String text, ColumnType type) {
        return type.isNational() && !Literals.isAscii(text) ? "N" + Literals.string(text) : Literals.string(text);
    }

    /** The escape character must be in the character set of the text, or Oracle counts it as two. */
    @Override
    protected String escapeLiteral(ColumnType type) {
        return (type.isNational() ? "N" : "") + super.escapeLiteral(type);
    }

    /** Whole seconds are sent as a DATE: a TIMESTAMP would widen a DATE column and lose its index. */
    @Override
    protected String dateLiteral(Object date, ColumnType type) {
        String text = Literals.timestamp(date);
        if (date instanceof OffsetDateTime) {
            return "TIMESTAMP '" + text + " +00:00'";
        } else if (text.endsWith(" 00:00:00")) {
            return "DATE '" + text.substring(0, 10) + "'";
        }
        return text.contains(".")
                ? "TIMESTAMP '" + text + "'"
                : Literals.call("TO_DATE", Literals.string(text), SECONDS, CALENDAR);
    }

    @Override
    protected String binaryLiteral(String hex) {
        return Literals.call("HEXTORAW", Literals.string(hex));
    }

    @Override
    protected String doubleLiteral(double number) {
        return number + "d";
    }

    /** Dates are bound as text, which no driver moves between zones or calendars. A bound double would be a NUMBER. */
    @Override
    protected @Nullable BindValue bindValue(Object value, ColumnType type) {
        if (value instanceof String text) {
            return boundText(text, type);
        } else if (value instanceof LocalDateTime time && time.getNano() != 0) {
            return new BindValue(
                    "TO_TIMESTAMP({0}, 'YYYY-MM-DD HH24:MI:SS.FF', " + CALENDAR + ")", Literals.timestamp(time));
        } else if (value instanceof LocalDateTime || value instanceof LocalDate) {
            return new BindValue("TO_DATE({0}, " + SECONDS + ", " + CALENDAR + ")", Literals.timestamp(value));
        }
        return value instanceof Long || value instanceof BigDecimal ? BindValue.plain(value) : null;
    }

    /**
     * A literal is a CHAR, so it matches a padded column; a bound text does not unless it is cast. Bound text also
     * passes through the database's character set, which may lack what a national column holds.
     */
    private static @Nullable BindValue boundText(String text, ColumnType type) {
        if (EmptyText.matches(text)) {
            // The form of a test depends on such a value, so it is part of the statement's text.
            return null;
        } else if (type.isPadded() || type.isUnknown()) {
            return Literals.isAscii(text) && text.length() <= 2000
                    ? new BindValue(
                            AS_CHAR.computeIfAbsent(text.length(), length -> "CAST({0} AS CHAR(" + length + "))"), text)
                    : null;
        }
        return type.isNational() && !Literals.isAscii(text) ? null : BindValue.plain(text);
    }

    /** The limit is about 65,000, but statements get slow long before. */
    @Override
    protected int mostBinds() {
        return 10_000;
    }

    @Override
    protected int mostListValues() {
        return 1000;
    }

    @Override
    protected String blockSample(String percent) {
        return "SAMPLE BLOCK (" + percent + ")";
    }

    @Override
    protected boolean samplesBeforeAlias() {
        return true;
    }
}
