package dev.joinc.config.yaml;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Spelling;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mapping with known keys. Whatever does not fit is reported, and then read as absent. */
public final class Fields {
    private static final Pattern EDGE_SPACE = Pattern.compile("^\\h++|(?<!\\h)\\h++$");

    private final Document document;
    private final Node node;
    private final Map<String, Node> values = new LinkedHashMap<>();
    private boolean misshapen;

    /** A mistyped key is reported and read as the one that was meant, so that nothing is reported as missing too. */
    public Fields(Document document, Node node, List<String> keys) {
        this.document = document;
        this.node = node;
        this.misshapen = !(node instanceof Node.Mapping) && !isAbsent(node);
        var mistyped = new LinkedHashMap<String, Node>();
        for (Node.Entry entry : entries(document, node)) {
            String key = entry.key().text();
            if (keys.contains(key)) {
                values.put(key, entry.value());
            } else if (!document.isFull()) {
                String closest =
                        Spelling.closest(EDGE_SPACE.matcher(key).replaceAll("").replaceFirst("(?s):.*", ""), keys);
                document.report(
                        entry.key(),
                        Code.UNKNOWN_KEY,
                        "There is no key " + Excerpt.of(key) + " here." + hint(key, closest, keys),
                        key.contains(":") ? null : closest);
                misshapen |= closest == null || key.contains(":");
                if (closest != null) {
                    mistyped.put(closest, entry.value());
                }
            }
        }
        mistyped.forEach(values::putIfAbsent);
    }

    /** The entries of a mapping whose keys are the user's names, without repeats. */
    public static List<Node.Entry> entries(Document document, @Nullable Node node) {
        if (!(node instanceof Node.Mapping mapping)) {
            if (node != null && !isAbsent(node)) {
                document.report(
                        node,
                        Code.INVALID_VALUE,
                        "Keys and values are expected here, written `key: value` with a space after the colon.");
            }
            return List.of();
        }
        var entries = new LinkedHashMap<String, Node.Entry>();
        for (Node.Entry entry : mapping.entries()) {
            Node.Entry first = entries.putIfAbsent(entry.key().text(), entry);
            if (first != null) {
                document.report(
                        entry.key(),
                        Code.DUPLICATE_KEY,
                        Excerpt.of(entry.key().text()) + " is already set on line "
                                + document.source().line(first.key().span().start())
                                + ". Keep one, or combine the two.");
            }
        }
        return List.copyOf(entries.values());
    }

    /** Between braces, YAML ends a value at the comma of {@code DECIMAL(13,2)} and takes the rest for a key. */
    public static @Nullable Node rejoinScales(@Nullable Node node) {
        if (!(node instanceof Node.Mapping mapping)) {
            return node;
        }
        var entries = new ArrayList<Node.Entry>();
        for (Node.Entry entry : mapping.entries()) {
            Node.Entry last = entries.isEmpty() ? null : entries.get(entries.size() - 1);
            if (last != null
                    && last.value() instanceof Node.Scalar type
                    && type.text().matches(".*\\([ *0-9]+")
                    && entry.key().text().matches("(?i)-?[0-9]+ ?\\)( +or +null)?")) {
                entries.set(
                        entries.size() - 1,
                        new Node.Entry(
                                last.key(),
                                new Node.Scalar(type.text() + "," + entry.key().text(), type.style(), type.span())));
            } else {
                entries.add(entry);
            }
        }
        return new Node.Mapping(entries, mapping.span());
    }

    /** A name or value. Around an unquoted one, pasted spaces are dropped and pasted quotes are refused. */
    public static @Nullable String word(Document document, Node node) {
        if (!(node instanceof Node.Scalar scalar)) {
            document.report(node, Code.INVALID_VALUE, "A single value is expected here, not a list or mapping.");
            return null;
        } else if (!scalar.isPlain() || scalar.text().isEmpty()) {
            return scalar.text();
        }
        String text = scalar.text();
        if (text.charAt(0) > '~' || text.charAt(text.length() - 1) > '~') {
            text = EDGE_SPACE.matcher(text).replaceAll("");
        }
        if (text.length() > 1
                && "“”„‘’‚".indexOf(text.charAt(0)) >= 0
                && "“”‘’".indexOf(text.charAt(text.length() - 1)) >= 0) {
            text = text.substring(1, text.length() - 1);
            document.report(
                    node,
                    Code.INVALID_VALUE,
                    "YAML would take these curly quotes as part of the value. Use straight ones.",
                    "'" + text.replace("'", "''") + "'");
        }
        return text;
    }

    /** The mapping itself. */
    public Node node() {
        return node;
    }

    /** The value of a key, even an empty one, or null. */
    public @Nullable Node raw(String key) {
        return values.get(key);
    }

    /** The value of a key, or null if there is none or it is empty. */
    public @Nullable Node get(String key) {
        Node value = values.get(key);
        return value == null || isAbsent(value) ? null : value;
    }

    /** A name or value, or null. */
    public @Nullable String word(String key) {
        Node value = get(key);
        return value == null ? null : word(document, value);
    }

    /** Reports a key that is needed and absent. */
    public void require(String key, String purpose) {
        if (get(key) == null && !misshapen) {
            document.report(node, Code.MISSING_FIELD, "`" + key + "` is missing: " + purpose + ".");
        }
    }

    /** A condition or filter exactly as it was typed, or the empty text. */
    public String expression(String key) {
        Node value = get(key);
        if (value instanceof Node.Scalar scalar) {
            YamlErrors.misread(document.source(), scalar).ifPresent(document::report);
            return scalar.text();
        } else if (value != null) {
            document.report(
                    value,
                    Code.INVALID_VALUE,
                    "One text is expected here. Write `|` after the key, and the text indented on the next lines.");
        }
        return "";
    }

    /** A yes or no; no if it is absent. */
    public boolean flag(String key) {
        String word = word(key);
        if (word != null && !word.matches("(?i)true|false|yes|no")) {
            document.report(requireNonNull(get(key)), Code.INVALID_VALUE, "`" + key + "` is true or false.");
        }
        return word != null && !word.matches("(?i)false|no");
    }

    /** The items of a list; none if it is absent. */
    public List<Node> items(String key) {
        Node value = get(key);
        if (value instanceof Node.Sequence sequence) {
            return sequence.items();
        } else if (value != null) {
            String fix = value instanceof Node.Scalar scalar && scalar.isPlain() ? "[" + scalar.text() + "]" : null;
            document.report(
                    value,
                    Code.INVALID_VALUE,
                    "`" + key + "` is a list. Put it in brackets, or start each item with `- `.",
                    fix);
        }
        return List.of();
    }

    /** A list of names or values; none if it is absent or an item is no text. */
    public List<String> words(String key) {
        List<Node> items = items(key);
        List<String> words = items.stream()
                .map(item -> word(document, item))
                .filter(Objects::nonNull)
                .toList();
        return words.size() == items.size() ? words : List.of();
    }

    private static String hint(String key, @Nullable String closest, List<String> keys) {
        if (key.startsWith("\u00A0")) {
            return " Its line is indented with no-break spaces, and YAML needs plain ones.";
        } else if (key.contains(":")) {
            return key.contains(":\u00A0")
                    ? " The space after its colon is a no-break one."
                    : " A space must follow the colon.";
        }
        return closest != null ? Spelling.didYouMean(closest) : " The keys are " + String.join(", ", keys) + ".";
    }

    private static boolean isAbsent(Node node) {
        return node instanceof Node.Scalar scalar && scalar.isAbsent();
    }
}
