package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnFacts;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Explains the tables and columns that SQL cannot read, or that the application no longer keeps current. */
final class Replacements {
    private static final String OR_ALLOW = " instead or, if the stored values are meant, add `allowStale: true`.";

    private Replacements() {}

    /** Reports a table whose rows SQL cannot read. */
    static boolean isPacked(Catalog.Table table, Field field) {
        String container = table.facts().packedIn();
        if (container != null) {
            field.report(
                    Code.PACKED_TABLE,
                    Span.of(field.text()),
                    Excerpt.of(table.name())
                            + " is a pool or cluster table, so SQL cannot read it: the application keeps its rows packed"
                            + (container.isEmpty() ? "" : " in " + Excerpt.of(container))
                            + ". Extract it through the application.");
        }
        return container != null;
    }

    static void checkTable(Catalog.Table table, Field field) {
        if (!table.facts().replacedBy().isEmpty() && staleColumns(table).isEmpty()) {
            field.report(
                    Code.REPLACED_TABLE,
                    Span.of(field.text()),
                    "To SQL, " + Excerpt.of(table.name()) + " is empty or stale. Read " + replacement(table)
                            + OR_ALLOW);
        }
    }

    static void checkColumn(Catalog.Table table, Catalog.Column column, Field field, Span span) {
        if (column.facts().is(ColumnFacts.Mark.STALE)) {
            field.report(
                    Code.STALE_COLUMN,
                    span,
                    Excerpt.of(table.name() + "." + column.name()) + " is no longer kept current. Read "
                            + replacement(table) + OR_ALLOW);
        }
    }

    /** Warns of a table that is written with all its columns but some. */
    static void checkAllColumns(Catalog.Table table, Set<String> excluded, Field field) {
        List<String> stale = staleColumns(table);
        stale.removeAll(excluded);
        if (!stale.isEmpty()) {
            field.report(
                    Code.WRITES_STALE_COLUMNS,
                    Span.of(field.text()),
                    "These columns of " + Excerpt.of(table.name()) + " are no longer kept current: "
                            + stale.stream().map(Excerpt::of).collect(Collectors.joining(", "))
                            + ". List them under `excludeColumns`, or read " + replacement(table) + ".");
        }
    }

    private static List<String> staleColumns(Catalog.Table table) {
        var names = new ArrayList<String>();
        for (Catalog.Column column : table.columns().all()) {
            if (column.facts().is(ColumnFacts.Mark.STALE)) {
                names.add(column.name());
            }
        }
        return names;
    }

    private static String replacement(Catalog.Table table) {
        List<String> names = table.facts().replacedBy();
        return names.isEmpty()
                ? "the application's view of it"
                : names.stream().map(Excerpt::of).collect(Collectors.joining(" or "));
    }
}
