package dev.joinc.dialects;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.dialects.ChecksumWriter.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The nearly equal rows on which a server must prove a table's checksum. Row 0 has each column's first sample, and every
 * other row differs from it in one column or in two neighbours. A column is a {@code CASE} over the row's number, so the
 * text grows with the sum of columns and rows.
 */
final class ChecksumProbe {
    /** The length of a value that stands for an unbounded one. It is beyond what any server joins in one piece. */
    private static final int LONG = 9000;

    /** Each row holds every column, so the columns share this length, lest a wide table keep the server busy. */
    private static final int ROW_LENGTH = 64_000;

    private final List<Expression.Column> columns;
    private final List<Rule> rules;
    private final List<String> usual = new ArrayList<>();
    private final List<StringBuilder> exceptions = new ArrayList<>();
    private int rows = 1;

    ChecksumProbe(List<Expression.Column> columns, List<Rule> rules) {
        this.columns = columns;
        this.rules = rules;
        Set<Integer> thorough = lastAndWidestOfEachRule();
        int share = Math.min(LONG, ROW_LENGTH / columns.size() + 1);
        for (int i = 0; i < columns.size(); i++) {
            List<String> values = rules.get(i).samples().upTo(thorough.contains(i) ? LONG : share);
            usual.add(values.get(0));
            exceptions.add(new StringBuilder());
            for (String value : values.subList(1, thorough.contains(i) ? values.size() : 2)) {
                set(rows++, i, value);
            }
            if (thorough.contains(i)) {
                set(rows++, i, "NULL");
            }
        }
        moveBetweenLastNeighbours();
    }

    int rows() {
        return rows;
    }

    /** The rows as a derived table with the alias and the column names of the real one. */
    String table(SqlDialect dialect, String fromNothing) {
        String number = dialect.quote("R", "N");
        var values = new StringJoiner(",\n  ");
        for (int i = 0; i < columns.size(); i++) {
            String value = "CASE " + number + exceptions.get(i) + " ELSE " + usual.get(i) + " END";
            values.add(Literals.cast(value, rules.get(i).declaration()) + " AS "
                    + dialect.quote(columns.get(i).name()));
        }
        return "(SELECT " + values + "\n  FROM " + rowNumbers(dialect, fromNothing) + " WHERE " + number + " < " + rows
                + ") " + dialect.quote(columns.get(0).source().alias());
    }

    /** The numbers are those of two digits in a base that is large enough, because a long UNION is slow to compile. */
    private String rowNumbers(SqlDialect dialect, String fromNothing) {
        int base = (int) Math.ceil(Math.sqrt(rows));
        String name = dialect.quote("N");
        String digits = IntStream.range(0, base)
                .mapToObj(digit -> "SELECT " + digit + " AS " + name + fromNothing)
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
        String high = dialect.quote("H");
        String low = dialect.quote("L");
        String number = high + "." + name + " * " + base + " + " + low + "." + name;
        return "(SELECT " + number + " AS " + name + " FROM " + digits + " " + high + ", " + digits + " " + low + ") "
                + dialect.quote("R");
    }

    /** These columns get all their samples, at full length. The others show only that their last place counts. */
    private Set<Integer> lastAndWidestOfEachRule() {
        var last = new HashMap<String, Integer>();
        var widest = new HashMap<String, Integer>();
        for (int i = 0; i < columns.size(); i++) {
            // A type can have one piece for short columns and another for long ones.
            String rule = (rules.get(i).declaration() + rules.get(i).piece()).replaceAll("\\([0-9, ]+\\)", "");
            last.put(rule, i);
            widest.merge(rule, i, (earlier, later) -> width(earlier) > width(later) ? earlier : later);
        }
        var both = new HashSet<>(last.values());
        both.addAll(widest.values());
        return both;
    }

    private int width(int column) {
        int size = columns.get(column).type().size();
        return size > 0 ? size : Integer.MAX_VALUE;
    }

    /** Both kinds of move go unseen if the pieces are joined without their boundaries. */
    private void moveBetweenLastNeighbours() {
        boolean nullMoved = false;
        for (int i = columns.size() - 1; i > 0; i--) {
            if (rules.get(i - 1).samples() instanceof Samples.Texts left
                    && rules.get(i).samples() instanceof Samples.Texts right) {
                if (!nullMoved) {
                    addRow(i, left.literal().apply("a"), "NULL");
                    addRow(i, "NULL", right.literal().apply("a"));
                    nullMoved = true;
                }
                if (width(i - 1) > 1 && width(i) > 1) {
                    addRow(i, left.literal().apply("ab"), right.literal().apply("c"));
                    addRow(i, left.literal().apply("a"), right.literal().apply("bc"));
                    return;
                }
            }
        }
    }

    private void addRow(int column, String before, String value) {
        set(rows, column - 1, before);
        set(rows++, column, value);
    }

    private void set(int row, int column, String value) {
        exceptions.get(column).append(" WHEN ").append(row).append(" THEN ").append(value);
    }
}
