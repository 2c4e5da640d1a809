package dev.joinc.itests.conformance;

import dev.joinc.Dialect;
import dev.joinc.compiler.Catalog;
import java.util.List;
import java.util.Map;

/** A table with its rows, in types that {@link VendorTypes} translates. A null cell is NULL. */
public record Fixture(
        String name,
        Map<String, String> columns,
        List<String> primaryKey,
        List<List<String>> rows,
        List<String> except) {
    /** A table without a key that every database can hold. */
    public Fixture(String name, Map<String, String> columns, List<List<String>> rows) {
        this(name, columns, List.of(), rows, List.of());
    }

    boolean existsOn(Dialect dialect) {
        return !except.contains(dialect.id());
    }

    /** The table as the dialect's database would describe it. */
    Catalog.Table describe(Dialect dialect) {
        List<Catalog.Column> described = columns.entrySet().stream()
                .map(column -> new Catalog.Column(column.getKey(), VendorTypes.declaration(column.getValue(), dialect)))
                .toList();
        return new Catalog.Table(name, described, primaryKey);
    }
}
