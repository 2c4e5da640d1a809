package dev.joinc.compiler;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small catalog, and diagnostics in a form that fits a table row. */
final class Checks {
    static final Catalog CATALOG = Catalog.of(
            table(
                    "C",
                    List.of("MANDT", "ID"),
                    "MANDT VARCHAR(3)",
                    "ID INTEGER",
                    "A INTEGER",
                    "S NVARCHAR(10)",
                    "D DATE",
                    "F DOUBLE",
                    "N DECIMAL(9,2)",
                    "Z TIMESTAMP WITH TIME ZONE",
                    "B BOOLEAN",
                    "U UUID",
                    "X RAW(16)",
                    "EBELN VARCHAR(10)",
                    "ab INT",
                    "AB INT",
                    "order no INT"),
            table(
                    "P",
                    List.of("MANDT", "A"),
                    "MANDT VARCHAR(3)",
                    "A INTEGER",
                    "S VARCHAR(10)",
                    "D TIMESTAMP",
                    "U UUID",
                    "ONLY_P INT"),
            table("H", List.of("MANDT"), "MANDT VARCHAR(3)"),
            table("KEYLESS", List.of(), "A INTEGER"));

    private Checks() {}

    static Catalog.Table table(String name, List<String> key, String... columns) {
        return new Catalog.Table(
                name,
                Stream.of(columns)
                        .map(column -> column.split("(?<!order) ", 2))
                        .map(parts -> new Catalog.Column(parts[0], parts[1]))
                        .toList(),
                key);
    }

    /** {@code code<place>} or {@code code<place>fix} for each error and warning, or "valid". */
    static String summary(List<Diagnostic> found, String text) {
        String summary = found.stream()
                .filter(diagnostic -> diagnostic.severity() != Severity.ADVICE)
                .map(diagnostic -> diagnostic.code().id() + "<"
                        + diagnostic.span().in(text) + ">" + Objects.toString(diagnostic.fix(), ""))
                .collect(Collectors.joining("; "));
        return summary.isEmpty() ? "valid" : summary;
    }

    /** The codes against the given tables, or else against {@link #CATALOG}. */
    static List<String> codes(Extraction.Builder extraction, Catalog.Table... tables) {
        return Validator.create()
                .withCatalog(tables.length == 0 ? CATALOG : Catalog.of(tables))
                .validate(extraction.build())
                .stream()
                .map(found -> found.code().id() + " at " + found.field())
                .toList();
    }
}
