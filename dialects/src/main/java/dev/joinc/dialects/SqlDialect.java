package dev.joinc.dialects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Source;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one database writes names, values and limits. Implementations are immutable. */
public abstract class SqlDialect implements DatabaseRules {
    /** Longer lists are not bound value by value. */
    public static final int LONGEST_BOUND_LIST = 1000;

    /**
     * A value in bound form.
     *
     * @param template the SQL around the marker, in which {@code {0}} stands for it
     */
    public record BindValue(String template, Object value) {
        /** A value for a marker that stands by itself. */
        public static BindValue plain(Object value) {
            return new BindValue("{0}", value);
        }
    }

    /** The dialect behind the rules of one of the databases that joinc knows. */
    public static SqlDialect of(DatabaseRules rules) {
        return (SqlDialect) rules;
    }

    /** The same, for the database that a catalog describes. */
    public static SqlDialect of(DatabaseRules rules, @Nullable Catalog catalog) {
        Integer level = catalog == null ? null : catalog.compatibilityLevel();
        return level == null ? of(rules) : of(rules).atLevel(level);
    }

    /** This dialect, without what a database at a compatibility level lacks. */
    protected SqlDialect atLevel(int compatibilityLevel) {
        return this;
    }

    /** This dialect, in which each table is read through the index that is named for it, if the database can be told to. */
    public SqlDialect throughIndexes(Function<Source, Optional<String>> indexOf) {
        return this;
    }

    /** What follows a table's alias, with its leading space. */
    protected String tableHint(Source source) {
        return "";
    }

    /** How this database writes expressions. It is made on demand, so that validation never loads jOOQ. */
    public abstract FunctionWriter functions();

    /** How this database computes the checksum of a row. It is made on demand too. */
    protected abstract ChecksumWriter checksums();

    /** How this database writes the predicates of one statement. */
    protected PredicateWriter predicates(ValueWriter values) {
        return new PredicateWriter(this, functions(), values);
    }

    /** What an extractor needs to know of the server and its driver. */
    public abstract JdbcDialect jdbc();

    @Override
    public String fold(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    /** A name in quotes. */
    public final String quote(String name) {
        return openingQuote() + withQuotesDoubled(name) + closingQuote();
    }

    /** A column of a table, or a table of a schema. */
    final String quote(String owner, String name) {
        char opening = openingQuote();
        char closing = closingQuote();
        String first = withQuotesDoubled(owner);
        String second = withQuotesDoubled(name);
        return opening + first + closing + '.' + opening + second + closing;
    }

    /** What stands before a name in quotes. */
    protected char openingQuote() {
        return '"';
    }

    /** What stands after it, and is doubled inside it. */
    protected char closingQuote() {
        return '"';
    }

    /** A text as a literal, for comparison with the given type. */
    protected abstract String textLiteral(String text, ColumnType type);

    /**
     * A {@code LocalDate}, {@code LocalDateTime} or {@code OffsetDateTime} as a literal that no session setting
     * affects.
     */
    protected abstract String dateLiteral(Object date, ColumnType type);

    /** A literal that is a binary double, not a decimal. */
    protected String doubleLiteral(double number) {
        return "CAST('" + number + "' AS DOUBLE PRECISION)";
    }

    /** A truth value as a literal. */
    protected String booleanLiteral(boolean value) {
        return value ? "TRUE" : "FALSE";
    }

    /** Bytes as a literal. */
    protected String binaryLiteral(String hex) {
        return "X'" + hex + "'";
    }

    /** The bound form of a value, or null where only a literal compares correctly. */
    protected abstract @Nullable BindValue bindValue(Object value, ColumnType type);

    /** The most markers in one statement. Further values are written as literals. */
    protected abstract int mostBinds();

    /** The most values in one {@code IN} list. */
    protected int mostListValues() {
        return Integer.MAX_VALUE;
    }

    /** What stands before {@code =>} to set a view's input parameter, if {@link #hasViewParameters()}. */
    protected String viewParameter(String name) {
        throw new IllegalStateException(displayName() + " has no views with input parameters.");
    }

    /** The pattern of a {@link Predicate.Like} as this database reads it. */
    protected String likePattern(String pattern) {
        return pattern;
    }

    /** The literal after {@code ESCAPE} for a text of the given type, or null if patterns here need none. */
    protected @Nullable String escapeLiteral(ColumnType type) {
        return Literals.string(String.valueOf(Predicate.Like.ESCAPE));
    }

    /** What follows {@code SELECT} to limit the rows, if that is where this database does it. */
    protected @Nullable String limitBeforeColumns(long rows) {
        return null;
    }

    /** What ends the statement to limit the rows, if that is where this database does it. */
    protected @Nullable String limitAtEnd(long rows) {
        return "FETCH FIRST " + rows + " ROWS ONLY";
    }

    /** The clause that makes a query read only a percentage of a table's blocks, or null if there is none. */
    protected @Nullable String blockSample(String percent) {
        return "TABLESAMPLE SYSTEM (" + percent + ")";
    }

    /** Whether that clause stands between the table and its alias. */
    protected boolean samplesBeforeAlias() {
        return false;
    }

    /** Counts rows without overflowing. */
    protected String count() {
        return "COUNT(*)";
    }

    /** Only the database knows how to read a text as one of its special types, and it does so for literals. */
    final @Nullable BindValue bindValueOrNull(Object value, ColumnType type) {
        boolean special = type.kind() == Kind.OTHER || type.kind() == Kind.UUID || value instanceof Expression.Bytes;
        return special ? null : bindValue(value, type);
    }

    /** Any bound value as a literal. */
    final String literal(Object value, ColumnType type) {
        if (value instanceof String text) {
            return textLiteral(text, type);
        } else if (value instanceof Long) {
            return value.toString();
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Double number) {
            return doubleLiteral(number);
        } else if (value instanceof Expression.Bytes bytes) {
            return binaryLiteral(bytes.hex());
        }
        return value instanceof Boolean truth ? booleanLiteral(truth) : dateLiteral(value, type);
    }

    /** The reason for refusing a name that takes more bytes than the limit, or null. */
    protected static @Nullable String longerThan(int bytes, String name) {
        boolean fits = name.length() * 3L <= bytes || name.getBytes(UTF_8).length <= bytes;
        return fits ? null : "it is longer than " + bytes + " bytes";
    }

    private String withQuotesDoubled(String name) {
        char quote = closingQuote();
        return name.indexOf(quote) < 0 ? name : name.replace("" + quote, "" + quote + quote);
    }
}
