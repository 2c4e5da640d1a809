package dev.joinc.compiler.assist;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.check.Scope;
import dev.joinc.compiler.check.Surroundings;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A field of an extraction: what kind of text it holds, and the names that are in reach there.
 *
 * @param schema the extraction's schema in the catalog, or null if there is none
 */
public record Slot(
        Holds holds,
        Scope scope,
        @Nullable Catalog catalog,
        Catalog.@Nullable Schema schema,
        Map<String, Parameter> parameters) {
    private static final Pattern FIELD = Pattern.compile("(?s)(?:joins\\[([0-9]{1,9})]\\.)?(.*?)(?:\\[[0-9]++])?");

    /** The kinds of text in a field. */
    public enum Holds {
        SCHEMA,
        /** The name of any table of the schema. */
        TABLE,
        /** The name of the extracted table or of an earlier parent. */
        CHILD,
        COLUMN,
        /** The name of an input parameter of a calculation view. */
        VIEW_PARAMETER,
        CONDITION,
        MATCH,
        FILTER,
        /** An expression that reads no column. */
        VALUE,
        /** Plain text, which may have parameters in it. */
        TEMPLATE
    }

    /** The field at a path, if the extraction has it and it holds names or an expression. */
    public static Optional<Slot> of(Extraction extraction, @Nullable Catalog catalog, String field) {
        Matcher parts = FIELD.matcher(field);
        Holds holds = parts.matches() ? holds(parts.group(2)) : null;
        if (holds == null) {
            return Optional.empty();
        }
        Optional<Surroundings> found = parts.group(1) == null
                ? Optional.of(Surroundings.ofTable(extraction, catalog))
                : Surroundings.ofJoin(extraction, catalog, Integer.parseInt(parts.group(1)));
        Map<String, Parameter> parameters = Objects.requireNonNullElse(extraction.parameters(), Map.of());
        return found.map(around -> new Slot(holds, around.scope(), catalog, around.schema(), parameters));
    }

    /** Whether every column needs its table in front. */
    boolean linksTables() {
        return holds == Holds.CONDITION || holds == Holds.MATCH;
    }

    private static @Nullable Holds holds(String key) {
        return switch (key) {
            case "schema" -> Holds.SCHEMA;
            case "table", "parent" -> Holds.TABLE;
            case "child" -> Holds.CHILD;
            case "columns",
                    "excludeColumns",
                    "primaryKey",
                    "pseudonymize",
                    "watch",
                    "types",
                    "creationDate.column",
                    "changeDate.column" -> Holds.COLUMN;
            case "viewParameters" -> Holds.VIEW_PARAMETER;
            case "condition" -> Holds.CONDITION;
            case "match" -> Holds.MATCH;
            case "filter", "deltaFilter" -> Holds.FILTER;
            case "creationDate.from", "creationDate.to" -> Holds.VALUE;
            default -> key.startsWith("viewParameters.") ? Holds.TEMPLATE : null;
        };
    }
}
