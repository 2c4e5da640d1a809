package dev.joinc.config.keys;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes the JSON Schema of extraction files from the table of keys. */
final class JsonSchema {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FLAG = anyCase("true|false|yes|no");

    /** The forms of the values that are not free text, by their key. */
    private static final Map<String, String> PATTERNS = Map.of(
            "usePrimaryKey",
            FLAG,
            "exclude",
            FLAG,
            "deltaOnly",
            FLAG,
            "acrossClients",
            FLAG,
            "allowStale",
            FLAG,
            "keyScan",
            FLAG,
            "keepDeleted",
            FLAG,
            "limit",
            "[0-9]{1,18}",
            "lookBack",
            "[0-9]{1,7} ?[dhmDHM]|[0-9]{1,19}(\\.[0-9]{1,9})?",
            "type",
            anyCase("string|int|float|date|list *< *(string|int|float|date) *>"));

    /** Other YAML readers end a value between braces at the comma of a decimal, so that must be quoted for them. */
    private static final String OUTPUT_TYPE = anyCase(
            "(text|string|varchar|boolean|integer|int|bigint|real|double|date"
                    + "|datetime|timestamp|timestamptz|binary|(decimal|numeric|number) ?\\( ?[0-9]{1,2} ?(, ?[0-9]{1,2} ?)?\\))( +or +null)?");

    private JsonSchema() {}

    static String text() throws IOException {
        ObjectNode schema = JSON.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "joinc extraction file");
        schema.setAll(of(Keys.FILE, "", false));
        var indenter = new DefaultIndenter("  ", "\n");
        var printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(indenter);
        return JSON.writer(printer).writeValueAsString(schema) + "\n";
    }

    /** A key with nothing after it counts as absent, so an optional value may be null. */
    private static ObjectNode of(Shape shape, String key, boolean optional) {
        ObjectNode schema = JSON.createObjectNode();
        ArrayNode types = schema.putArray("type");
        if (shape instanceof Shape.Keyed keyed) {
            types.add("object");
            addKeys(keyed, schema);
        } else if (shape instanceof Shape.Named named) {
            types.add("object");
            ObjectNode value = of(named.value(), "", false);
            schema.set("additionalProperties", key.equals("types") ? restrict(value, OUTPUT_TYPE) : value);
        } else if (shape instanceof Shape.Items items) {
            types.add("array");
            schema.set("items", of(items.item(), "", false));
            schema.put("minItems", key.matches("joins|pseudonymize|excludeColumns") ? 0 : 1);
        } else {
            // joinc takes every value as the text that was typed, whatever other readers make of it.
            types.add("string").add("number").add("boolean");
            if (key.equals("value")) {
                types.add("array");
                schema.set("items", of(shape, "", false));
            } else if (PATTERNS.containsKey(key)) {
                restrict(schema, PATTERNS.get(key));
            }
            if (shape instanceof Shape.Text text && !text.usual().isEmpty()) {
                text.usual().forEach(schema.putArray("examples")::add);
            }
        }
        if (optional) {
            types.add("null");
        }
        return schema;
    }

    private static void addKeys(Shape.Keyed keyed, ObjectNode schema) {
        String required = keyed == Keys.FILE ? "tables" : keyed.names().get(0);
        schema.putArray("required").add(required);
        schema.put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        for (Key key : keyed.keys()) {
            boolean optional = !key.name().equals(required) && !key.name().matches("pseudonymize|excludeColumns");
            properties
                    .putObject(key.name())
                    .put("description", key.meaning())
                    .setAll(of(key.shape(), key.name(), optional));
        }
    }

    /** A pattern applies only to strings, so the other types stay only where their text would fit it. */
    private static ObjectNode restrict(ObjectNode schema, String pattern) {
        ArrayNode types = ((ArrayNode) schema.get("type")).removeAll().add("string");
        if ("1".matches(pattern)) {
            types.add("1.5".matches(pattern) ? "number" : "integer");
            schema.put("minimum", 0);
        } else if ("true".matches(pattern)) {
            types.add("boolean");
        }
        return schema.put("pattern", "^(" + pattern + ")$");
    }

    private static String anyCase(String pattern) {
        return Pattern.compile("[a-z]")
                .matcher(pattern)
                .replaceAll(letter -> "[" + letter.group() + letter.group().toUpperCase(Locale.ROOT) + "]");
    }
}
