package dev.joinc.dialects.mssql;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.ColumnType.Trait;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.values.Values;
import dev.joinc.dialects.ChecksumWriter;
import dev.joinc.dialects.FunctionWriter;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.Literals;
import dev.joinc.dialects.PredicateWriter;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.dialects.ValueWriter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SQL Server's names and values. */
public final class MssqlDialect extends SqlDialect {
    private static final int LONGEST_VARCHAR = 8000;
    private static final int FIRST_DATETIME_YEAR = 1753;

    /** The server drops a backslash before a line break from a literal, together with the line break. */
    private static final Pattern CONTINUATION = Pattern.compile("(?<=\\\\)(?=[\r\n])");

    /** OPENJSON is a syntax error below this compatibility level, whatever the server's version. */
    static final int LEVEL_WITH_JSON = 130;

    private final boolean hasOpenJson;
    private final Function<Source, Optional<String>> indexOf;

    /** The dialect of a database at the level of SQL Server 2016 or later. */
    public MssqlDialect() {
        this(true, source -> Optional.empty());
    }

    private MssqlDialect(boolean hasOpenJson, Function<Source, Optional<String>> indexOf) {
        this.hasOpenJson = hasOpenJson;
        this.indexOf = indexOf;
    }

    @Override
    protected SqlDialect atLevel(int compatibilityLevel) {
        return new MssqlDialect(compatibilityLevel >= LEVEL_WITH_JSON, indexOf);
    }

    @Override
    public SqlDialect throughIndexes(Function<Source, Optional<String>> indexOf) {
        return new MssqlDialect(hasOpenJson, indexOf);
    }

    /** Under READ COMMITTED a scan follows its index's order unless it locks the whole table, so it needs no ORDER BY. */
    @Override
    protected String tableHint(Source source) {
        return indexOf.apply(source)
                .map(index -> " WITH (INDEX(" + quote(index) + "))")
                .orElse("");
    }

    @Override
    public String displayName() {
        return "SQL Server";
    }

    @Override
    public FunctionWriter functions() {
        return new MssqlFunctions(this);
    }

    @Override
    protected ChecksumWriter checksums() {
        return new MssqlChecksums(this);
    }

    @Override
    protected PredicateWriter predicates(ValueWriter values) {
        return new MssqlPredicates(this, values, hasOpenJson);
    }

    @Override
    public JdbcDialect jdbc() {
        return new MssqlJdbc();
    }

    @Override
    public String fold(String name) {
        return name;
    }

    /** Double quotes would depend on the session's QUOTED_IDENTIFIER. */
    @Override
    protected char openingQuote() {
        return '[';
    }

    @Override
    protected char closingQuote() {
        return ']';
    }

    @Override
    public @Nullable String nameProblem(String name) {
        if (name.indexOf('\uFFFF') >= 0
                || (name.indexOf('\\') >= 0 && CONTINUATION.matcher(name).find())) {
            return "it holds U+FFFF or a backslash before a line break";
        }
        return name.length() > 128 ? "it is longer than 128 characters" : null;
    }

    /** The legacy large types cannot be compared, and a timestamp without a size is a row version. */
    @Override
    public ColumnType typeOf(Catalog.Column column) {
        ColumnType type = column.type();
        if (column.declaration().strip().equalsIgnoreCase("timestamp")) {
            return ColumnType.parse("rowversion");
        }
        return switch (type.name()) {
            case "CHAR", "VARCHAR" -> type.with(Trait.CODE_PAGE);
            case "TEXT" -> type.as(Kind.LARGE_TEXT, ColumnType.UNSTATED).with(Trait.CODE_PAGE);
            case "NTEXT" -> type.as(Kind.LARGE_TEXT, ColumnType.UNSTATED);
            case "VECTOR" -> type.with(Trait.VECTOR);
            case "IMAGE" -> type.with(Trait.LARGE);
            default -> type;
        };
    }

    @Override
    public int fractionDigits() {
        return 7;
    }

    /** A datetime counts in 1/300 s, which shows as milliseconds that end in 0, 3 or 7. */
    @Override
    public boolean canHold(ColumnType type, LocalDateTime time) {
        int lastDigit = time.getNano() / 1_000_000 % 10;
        return !isDatetime(type) || lastDigit == 0 || lastDigit == 3 || lastDigit == 7;
    }

    /** A node is read as its bytes in hexadecimal, which the server would take for a path such as {@code /1/3/}. */
    @Override
    protected String textLiteral(String text, ColumnType type) {
        if (isHierarchyId(type) && (text.isEmpty() || Values.isHexadecimal(text))) {
            return Literals.cast(binaryLiteral(text), "hierarchyid");
        }
        String prefix = Literals.isAscii(text) ? "" : "N";
        if (text.indexOf('\\') < 0 || !CONTINUATION.matcher(text).find()) {
            return prefix + Literals.string(text);
        }
        // Starting from a max type keeps a long concatenation from being cut.
        String start = "(CAST('' AS " + (prefix.isEmpty() ? "varchar" : "nvarchar") + "(max)) + ";
        return CONTINUATION
                .splitAsStream(text)
                .map(part -> prefix + Literals.string(part))
                .collect(Collectors.joining(" + ", start, ")"));
    }

    @Override
    protected String dateLiteral(Object date, ColumnType type) {
        return date(Literals.string(dateText(date)), date, type);
    }

    @Override
    protected String binaryLiteral(String hex) {
        return "0x" + hex;
    }

    @Override
    protected String doubleLiteral(double number) {
        String text = Double.toString(number);
        return text.contains("E") ? text : text + "E0";
    }

    @Override
    protected String booleanLiteral(boolean value) {
        return value ? "1" : "0";
    }

    /**
     * The driver sends text as nvarchar, which would convert a varchar column and lose its index. Dates are bound as
     * text, which no driver moves between zones or calendars.
     */
    @Override
    protected BindValue bindValue(Object value, ColumnType type) {
        if (value instanceof String text) {
            boolean narrow = !type.isNational() && text.length() <= LONGEST_VARCHAR && Literals.isAscii(text);
            return new BindValue(narrow ? "CAST({0} AS varchar(8000))" : "{0}", text);
        }
        return value instanceof Number || value instanceof Boolean
                ? BindValue.plain(value)
                : new BindValue(date("{0}", value, type), dateText(value));
    }

    /** The limit is 2,100, and the driver's own call takes a few. */
    @Override
    protected int mostBinds() {
        return 2000;
    }

    /** A bracket is a wildcard here, and brackets also make any wildcard an ordinary character. */
    @Override
    protected String likePattern(String pattern) {
        var written = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            boolean escaped = pattern.charAt(i) == Predicate.Like.ESCAPE;
            char character = pattern.charAt(escaped ? ++i : i);
            boolean wildcard = character == '[' || (escaped && character != Predicate.Like.ESCAPE);
            written.append(wildcard ? "[" + character + "]" : character);
        }
        return written.toString();
    }

    @Override
    protected @Nullable String escapeLiteral(ColumnType type) {
        return null;
    }

    @Override
    protected String limitBeforeColumns(long rows) {
        return "TOP (" + rows + ")";
    }

    @Override
    protected String blockSample(String percent) {
        return "TABLESAMPLE SYSTEM (" + percent + " PERCENT)";
    }

    @Override
    protected String count() {
        return "COUNT_BIG(*)";
    }

    static boolean isHierarchyId(ColumnType type) {
        return type.name().equals("HIERARCHYID");
    }

    static boolean isDatetime(ColumnType type) {
        return type.name().equals("DATETIME");
    }

    /** A datetime column is compared with a datetime, for the reason given at {@link MssqlFunctions#meeting}. */
    static String dateType(Object date, ColumnType type) {
        if (date instanceof LocalDateTime time) {
            return isDatetime(type) && time.getYear() >= FIRST_DATETIME_YEAR ? "datetime" : "datetime2";
        }
        return date instanceof LocalDate ? "date" : "datetimeoffset";
    }

    /** These two layouts mean the same in every language. */
    static String dateText(Object date) {
        if (date instanceof LocalDate) {
            return date.toString().replace("-", "");
        }
        return Literals.timestamp(date).replace(' ', 'T') + (date instanceof OffsetDateTime ? "+00:00" : "");
    }

    private static String date(String text, Object date, ColumnType type) {
        String dateType = dateType(date, type);
        return dateType.equals("datetime")
                ? Literals.cast(text, dateType)
                : Literals.call("CONVERT", dateType, text, date instanceof LocalDate ? "112" : "126");
    }
}
