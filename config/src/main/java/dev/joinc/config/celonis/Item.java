package dev.joinc.config.celonis;

import dev.joinc.config.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of an export. Any of its fields may be absent, null or empty, which all mean the same. */
final class Item {
    private final Node node;
    private final Map<String, Node> fields = new HashMap<>();

    /** In the flat shape, the rows of other arrays that belong to it, under the nested shape's names. */
    private final Map<String, List<Item>> linked = new HashMap<>();

    Item(Node node) {
        this.node = node;
        if (node instanceof Node.Mapping mapping) {
            mapping.entries().stream()
                    .filter(entry -> !isNull(entry.value()))
                    .forEach(entry -> fields.put(entry.key().text(), entry.value()));
        }
    }

    Node node() {
        return node;
    }

    /** The field's node, or the object's own. */
    Node nodeOf(String field) {
        return fields.getOrDefault(field, node);
    }

    boolean has(String field) {
        return fields.containsKey(field)
                && !(fields.get(field) instanceof Node.Scalar scalar
                        && scalar.text().isBlank());
    }

    /** Whether the field holds a list or object, where a text was expected. */
    boolean isNested(String field) {
        return has(field) && !(fields.get(field) instanceof Node.Scalar);
    }

    /** A field's text exactly; empty if there is none. */
    String text(String field) {
        return fields.get(field) instanceof Node.Scalar scalar ? scalar.text() : "";
    }

    /** One of a fixed set of words, in upper case; or a number, without a fraction of zeros. */
    String word(String field) {
        return text(field).strip().toUpperCase(Locale.ROOT).replaceFirst("^(-?[0-9]+)\\.0+$", "$1");
    }

    /** The item's own text if it is a bare value, and else its field's. */
    @Nullable
    String valueOr(String field) {
        return (node instanceof Node.Scalar ? node : fields.get(field)) instanceof Node.Scalar scalar
                ? scalar.text()
                : null;
    }

    boolean isTrue(String field) {
        return word(field).equals("TRUE");
    }

    boolean isFalse(String field) {
        return word(field).equals("FALSE");
    }

    /** A position in a sequence; 0 if there is none. */
    long order(String field) {
        return word(field).matches("-?[0-9]{1,18}") ? Long.parseLong(word(field)) : 0;
    }

    /** The objects in a field, which may be a list of them or just one. */
    List<Item> items(String field) {
        Node value = fields.get(field);
        return linked.getOrDefault(field, value == null || value instanceof Node.Scalar ? List.of() : all(value));
    }

    void link(String field, Item row) {
        linked.computeIfAbsent(field, name -> new ArrayList<>()).add(row);
    }

    static List<Item> all(Node node) {
        return node instanceof Node.Sequence list
                ? list.items().stream()
                        .filter(item -> !isNull(item))
                        .map(Item::new)
                        .toList()
                : List.of(new Item(node));
    }

    private static boolean isNull(Node node) {
        return node instanceof Node.Scalar scalar
                && (scalar.isAbsent() || (scalar.isPlain() && scalar.text().equals("null")));
    }
}
