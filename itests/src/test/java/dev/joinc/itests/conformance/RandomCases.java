package dev.joinc.itests.conformance;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random extractions over random rows. Each comes with its meaning, from which the expected rows are computed. */
final class RandomCases {
    private static final List<String> NAMES = List.copyOf(RandomRows.COLUMNS.keySet());

    private final long seed;
    private final Random random;
    private final RandomRows values;
    private final List<Fixture> tables;
    private Map<String, Object> parameters;

    /** A column or cast. The table's name goes in place of {@code @}. */
    private record Side(String text, Kind kind, Function<List<String>, Object> value) {}

    private enum Kind {
        EXACT,
        FLOAT,
        DATE,
        TEXT
    }

    private record Filter(String text, Function<List<String>, Boolean> holds) {}

    private record Link(Fixture parent, Side onChild, Side onParent, Filter filter) {}

    RandomCases(long seed) {
        this.seed = seed;
        this.random = new Random(seed);
        this.values = new RandomRows(random);
        this.tables = List.of(values.table("RA"), values.table("RB"), values.table("RC"));
    }

    CaseFile file(int count) {
        return new CaseFile(
                "random",
                tables,
                IntStream.rangeClosed(1, count).mapToObj(this::next).toList());
    }

    private Case next(int number) {
        parameters = new LinkedHashMap<>();
        Filter filter = filter(2);
        var links = new ArrayList<Link>();
        var joins = new ArrayList<Object>();
        Fixture child = tables.get(0);
        for (int i = values.pick(0, 0, 0, 1, 1, 2, 3); i > 0; i--) {
            Fixture parent = tables.get((tables.indexOf(child) + 1 + random.nextInt(2)) % 3);
            Side onChild = side();
            Side onParent = onChild.kind() == Kind.TEXT
                    ? onChild
                    : Stream.generate(this::side)
                            .filter(side -> side.kind() == onChild.kind())
                            .findFirst()
                            .orElseThrow();
            links.add(new Link(parent, onChild, onParent, filter(1)));
            String condition = onChild.text().replace("@", child.name() + ".") + " = "
                    + onParent.text().replace("@", parent.name() + ".");
            joins.add(Map.of(
                    "parent",
                    parent.name(),
                    "condition",
                    condition,
                    "filter",
                    links.get(links.size() - 1).filter().text()));
            child = parent;
        }
        List<String> expected = tables.get(0).rows().stream()
                .filter(row -> passes(row, filter, links))
                .map(row -> row.get(0))
                .toList();
        return new Case(
                "seed " + seed + ", number " + number + ": " + filter.text(),
                Map.of(
                        "table",
                        "RA",
                        "textDates",
                        "yyyymmdd",
                        "filter",
                        filter.text(),
                        "joins",
                        joins,
                        "parameters",
                        parameters,
                        "rows",
                        expected));
    }

    private static boolean passes(List<String> row, Filter filter, List<Link> links) {
        if (!Boolean.TRUE.equals(filter.holds().apply(row)) || links.isEmpty()) {
            return Boolean.TRUE.equals(filter.holds().apply(row));
        }
        Link link = links.get(0);
        return link.parent().rows().stream()
                .anyMatch(parent -> Boolean.TRUE.equals(Reference.compare(
                                link.onChild().value().apply(row),
                                "=",
                                link.onParent().value().apply(parent)))
                        && passes(parent, link.filter(), links.subList(1, links.size())));
    }

    private Filter filter(int depth) {
        int shape = depth == 0 ? 3 : random.nextInt(6);
        if (shape > 2) {
            return random.nextInt(8) == 0 ? like() : test();
        }
        Filter left = filter(depth - 1);
        if (shape == 0) {
            return new Filter(
                    "NOT (" + left.text() + ")",
                    row -> Reference.not(left.holds().apply(row)));
        }
        Filter right = filter(depth - 1);
        BiFunction<Boolean, Boolean, Boolean> link = shape == 1 ? Reference::and : Reference::or;
        return new Filter(
                "(" + left.text() + (shape == 1 ? " AND " : " or ") + right.text() + ")",
                row -> link.apply(left.holds().apply(row), right.holds().apply(row)));
    }

    private Filter like() {
        String pattern = values.pick("", "%", "_") + values.word() + values.pick("", "%");
        return new Filter("S LIKE " + literal(pattern), row -> Reference.like(cell(row, "S"), pattern));
    }

    private Filter test() {
        Side side = random.nextInt(8) == 0 ? new Side("@TD", Kind.DATE, RandomCases::textDate) : side();
        String subject = side.text().replace("@", "");
        Object first = valueFor(side);
        Object second = valueFor(side);
        boolean negated = random.nextBoolean();
        String not = negated ? " NOT" : "";
        BiFunction<List<String>, Function<Object, Boolean>, Boolean> negate = (row, test) -> {
            Boolean result = test.apply(side.value().apply(row));
            return negated ? Reference.not(result) : result;
        };
        String operator =
                side.kind() == Kind.TEXT ? values.pick("=", "<>") : values.pick("=", "<>", "<", "<=", ">", ">=");
        return switch (random.nextInt(side.kind() == Kind.TEXT ? 5 : 6)) {
            case 0 -> new Filter(subject + " IS" + not + " NULL", row -> negate.apply(row, Objects::isNull));
            case 1 ->
                new Filter(
                        subject + not + " IN (" + written(first) + ", " + written(second) + ")",
                        row -> negate.apply(
                                row,
                                value -> Reference.or(
                                        Reference.compare(value, "=", first), Reference.compare(value, "=", second))));
            case 5 ->
                new Filter(
                        subject + not + " BETWEEN " + written(first) + " AND " + written(second),
                        row -> negate.apply(
                                row,
                                value -> Reference.and(
                                        Reference.compare(value, ">=", first),
                                        Reference.compare(value, "<=", second))));
            default ->
                new Filter(
                        subject + " " + operator + " " + written(first),
                        row -> Reference.compare(side.value().apply(row), operator, first));
        };
    }

    private Side side() {
        List<String> marks = values.pick(
                List.of("", "", "."),
                List.of(", '9,999'", ",", "."),
                List.of(", '9.999,9'", ".", ","),
                List.of(", '9,9'", "", ","));
        List<String> mask = values.pick(
                List.of("0000", "0000", "en"),
                List.of("0.00", "0.00", "en"),
                List.of("9,990.0", "#,##0.0", "en"),
                List.of("9.990,00", "#,##0.00", "de"));
        List<String> printed = values.dateFormat();
        return switch (random.nextInt(12)) {
            case 0 -> new Side("@K", Kind.EXACT, row -> typed(row, "K"));
            case 1 -> new Side("@N", Kind.EXACT, row -> typed(row, "N"));
            case 2 -> new Side("@S", Kind.TEXT, row -> typed(row, "S"));
            case 3 -> new Side("@D", Kind.DATE, row -> typed(row, "D"));
            case 4 -> new Side("@TS", Kind.DATE, row -> typed(row, "TS"));
            case 5 ->
                new Side(
                        "CAST_TO_INT(@XN" + marks.get(0) + ")",
                        Kind.EXACT,
                        row -> Reference.toInt(cell(row, "XN"), marks.get(1), marks.get(2)));
            case 6 ->
                new Side(
                        "CAST_TO_FLOAT(@XN" + marks.get(0) + ")",
                        Kind.FLOAT,
                        row -> Reference.toFloat(cell(row, "XN"), marks.get(1), marks.get(2)));
            case 7 -> new Side("CAST_TO_INT(@N)", Kind.EXACT, row -> Reference.toInt(cell(row, "N"), "", "."));
            case 8 ->
                new Side(
                        "CAST_TO_STRING(@N, '" + mask.get(0) + "')",
                        Kind.TEXT,
                        row -> Reference.print(
                                (BigDecimal) typed(row, "N"), mask.get(1), Locale.forLanguageTag(mask.get(2))));
            case 9 ->
                new Side(
                        "CAST_TO_STRING(@TS, '" + String.join("", printed) + "')",
                        Kind.TEXT,
                        row -> Reference.print((LocalDateTime) typed(row, "TS"), printed));
            default ->
                new Side(
                        "CAST_TO_DATETIME(@XD, '" + String.join("", values.dateFormat) + "')",
                        Kind.DATE,
                        row -> Reference.toDate(cell(row, "XD"), values.dateFormat));
        };
    }

    private Object valueFor(Side side) {
        return switch (side.kind()) {
            case EXACT, FLOAT -> values.number();
            case DATE -> values.time();
            case TEXT ->
                Objects.requireNonNullElse(
                        side.value().apply(tables.get(0).rows().get(random.nextInt(25))), "A");
        };
    }

    private String written(Object value) {
        if (random.nextInt(3) > 0) {
            return value instanceof String text
                    ? literal(text)
                    : value instanceof LocalDateTime ? "DATE('" + value + "')" : value.toString();
        }
        String name = "p" + parameters.size();
        parameters.put(
                name,
                Map.of(
                        "type",
                        value instanceof String ? "string" : value instanceof LocalDateTime ? "date" : "float",
                        "value",
                        value.toString()));
        return "<%=" + name + "%>";
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** A text date stands for its midnight, and an unset one sorts before every date. */
    private static Object textDate(List<String> row) {
        return "00000000".equals(cell(row, "TD"))
                ? LocalDateTime.MIN
                : Reference.toDate(cell(row, "TD"), List.of("yyyy", "mm", "dd"));
    }

    private static String cell(List<String> row, String column) {
        return row.get(NAMES.indexOf(column));
    }

    private static Object typed(List<String> row, String column) {
        return VendorTypes.value(cell(row, column), RandomRows.COLUMNS.get(column));
    }
}
