package dev.joinc.compiler.plan;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.values.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sample of the keys that a scan selects, from which it is split into ranges of about one size. */
public final class KeySample {
    /** The most ranges of one scan. */
    public static final int MOST_RANGES = 1000;

    private static final int WANTED_KEYS = 20_000;

    /** A boundary may be moved by this part of a range, if it then needs fewer columns. */
    private static final int SLACK = 16;

    /** No date type of any of the databases starts later. */
    private static final int FIRST_YEAR = 1900;

    private final Scan rows;
    private final Scan.Sample sample;
    private final DatabaseRules rules;
    private List<List<? extends @Nullable Object>> keys = new ArrayList<>();
    private long seen;
    private long stride = 1;

    /**
     * Prepares a sample.
     *
     * @param about how many rows there are to choose from. A wrong figure costs only time or balance
     * @param byBlocks whether that is the size of a stored table, and not the number of the scan's rows
     */
    public KeySample(Scan rows, List<Expression.Column> columns, long about, boolean byBlocks, DatabaseRules rules) {
        long share = (long) WANTED_KEYS * Scan.Sample.ALL / Math.max(WANTED_KEYS, about);
        this.rows = rows;
        this.sample = new Scan.Sample(columns, (int) Math.max(1, share), byBlocks);
        this.rules = rules;
    }

    /** The columns by which a plan's rows can be split: the start of its key, as far as that can be compared. */
    public static List<Expression.Column> columnsOf(Plan plan) {
        return isSplittable(plan)
                ? plan.key().stream()
                        // A boundary would show a clear value wherever the statement is shown.
                        .takeWhile(column -> !plan.pseudonymized().contains(column) && isOrdered(column.type()))
                        .toList()
                : List.of();
    }

    /** A limit is one for all rows, and a calculation view's rows depend on the columns that a query names. */
    public static boolean isSplittable(Plan plan) {
        Catalog.Table table = plan.described();
        return plan.limit() == null && table != null && !table.calculationView();
    }

    /** The query for the sample. */
    public Scan scan() {
        return rows.returning(sample);
    }

    /** Takes the next row of that query, as texts or as the driver's objects. */
    public void add(List<? extends @Nullable Object> row) {
        if (seen++ % stride == 0) {
            keys.add(row);
        }
        // Stale statistics can make a sample much larger than it was meant to be.
        if (keys.size() == 4 * WANTED_KEYS) {
            var all = keys;
            keys = IntStream.range(0, all.size() / 2)
                    .mapToObj(i -> all.get(2 * i))
                    .collect(Collectors.toCollection(ArrayList::new));
            stride *= 2;
        }
    }

    /** About how many rows the scan selects. */
    public long estimate() {
        return seen * Scan.Sample.ALL / sample.perMillion();
    }

    /** At most so many conditions, of which each row of the table meets exactly one. */
    public List<Condition> ranges(int most) {
        return rangesAt(boundaries(most, false));
    }

    /**
     * Where each of at most so many ranges but the first starts, as the first values of a row of the sample.
     *
     * @param tapering whether each range is smaller than the one before, so that readers who share them end together
     */
    public List<List<?>> boundaries(int most, boolean tapering) {
        int slack = Math.max(1, keys.size() / most / SLACK);
        var boundaries = new ArrayList<List<?>>();
        for (long i = 1; i < most; i++) {
            int at = (int) (tapering ? i * (2L * most - i) * keys.size() / most / most : i * keys.size() / most);
            if (at >= slack) {
                List<Object> key = boundValues(keys.get(at));
                List<Object> before = boundValues(keys.get(at - slack));
                int shared = Arrays.mismatch(key.toArray(), before.toArray());
                boundaries.add(keys.get(at).subList(0, shared < 0 || shared == key.size() ? key.size() : shared + 1));
            }
        }
        return boundaries;
    }

    /** The conditions of the ranges between some boundaries, which may be those of an earlier sample. */
    public List<Condition> rangesAt(List<? extends List<?>> boundaries) {
        return Ranges.at(
                sample.columns(), boundaries.stream().map(this::boundValues).toList());
    }

    private static boolean isOrdered(ColumnType type) {
        return switch (type.kind()) {
            case TEXT, INTEGER, DECIMAL, DATE, TIMESTAMP, UUID, BINARY -> !type.has(ColumnType.Trait.LARGE);
            case LARGE_TEXT, FLOAT, ZONED, BOOLEAN, OTHER, UNKNOWN -> false;
        };
    }

    /** The start of a key, as far as it can be a boundary. */
    private List<Object> boundValues(List<? extends @Nullable Object> row) {
        var key = new ArrayList<Object>();
        for (int i = 0; i < row.size() && key.size() == i; i++) {
            boundValue(row.get(i), sample.columns().get(i).type()).ifPresent(key::add);
        }
        return key;
    }

    /** Any value near the given one will do, so long as every database can compare with it. Oracle's '' cannot. */
    private Optional<Object> boundValue(@Nullable Object given, ColumnType type) {
        Object cell = given instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : given;
        String text = cell == null ? "" : cell.toString();
        try {
            if (text.isEmpty() || text.indexOf('\0') >= 0 || rules.textProblem(text) != null) {
                return Optional.empty();
            } else if (type.isNumber()) {
                BigDecimal number = Values.number(text);
                return number == null ? Optional.empty() : Optional.of(Values.exact(number));
            } else if (type.isDate()) {
                LocalDateTime time = Values.local(Values.date(Values.of(cell))).truncatedTo(ChronoUnit.SECONDS);
                Object date = type.kind() == Kind.DATE ? time.toLocalDate() : time;
                return time.getYear() < FIRST_YEAR ? Optional.empty() : Optional.of(date);
            } else if (type.kind() == Kind.BINARY) {
                return Values.isHexadecimal(text) ? Optional.of(new Expression.Bytes(text)) : Optional.empty();
            }
            return Optional.of(text);
        } catch (DiagnosticException noValue) {
            return Optional.empty();
        }
    }
}
