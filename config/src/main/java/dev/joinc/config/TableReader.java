package dev.joinc.config;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.LookBack;
import dev.joinc.compiler.Names;
import dev.joinc.config.keys.Keys;
import dev.joinc.config.yaml.Document;
import dev.joinc.config.yaml.Fields;
import dev.joinc.config.yaml.Node;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the items of an extraction file's {@code tables}. */
final class TableReader {
    private static final List<String> KEYS = Keys.TABLE.names();
    private static final List<String> JOIN_KEYS = Keys.JOIN.names();
    private static final Pattern LOOK_BACK = Pattern.compile("(?i)([0-9]{1,7}) ?([dhm])");

    private final Document document;
    private final Fields fields;
    private final @Nullable String name;
    private final List<String> primaryKey;

    private TableReader(Document document, Node node) {
        this.document = document;
        this.fields = new Fields(document, node, KEYS);
        fields.require("table", "it names the table to extract");
        this.name = fields.word("table");
        this.primaryKey = nonEmptyList(fields, "primaryKey");
    }

    /** Reads all items. The fields are those of the file. */
    static List<ExtractionFile.Table> readAll(Document document, Fields fields, @Nullable String schema) {
        String textDates = fields.word("textDates");
        List<TableReader> readers = fields.items("tables").stream()
                .map(node -> new TableReader(document, node))
                .toList();
        var keyed = new Names<>(
                readers.stream()
                        .filter(reader ->
                                reader.name() != null && !reader.primaryKey().isEmpty())
                        .toList(),
                reader -> reader.schema(schema) + "\0" + reader.name());
        var tables = new ArrayList<ExtractionFile.Table>();
        for (TableReader reader : readers) {
            ExtractionFile.Table table = reader.read(
                    schema,
                    textDates,
                    parent -> keyed.find(reader.schema(schema) + "\0" + parent)
                            .map(TableReader::primaryKey)
                            .orElse(List.of()));
            if (table != null) {
                tables.add(table);
            }
        }
        return tables;
    }

    private @Nullable String name() {
        return name;
    }

    /** The key that this item declares, which also serves where its table is another's parent. */
    private List<String> primaryKey() {
        return primaryKey;
    }

    private @Nullable String schema(@Nullable String ofFile) {
        return fields.get("schema") == null ? ofFile : fields.word("schema");
    }

    /**
     * The table, or null if it has no name.
     *
     * @param keyOf the key that the file declares for a table of the same schema; empty if it declares none
     */
    private ExtractionFile.@Nullable Table read(
            @Nullable String schema, @Nullable String textDates, Function<String, List<String>> keyOf) {
        if (name == null) {
            return null;
        }
        Extraction.Builder builder = Extraction.of(name)
                .schema(schema(schema))
                .textDates(fields.get("textDates") == null ? textDates : fields.word("textDates"))
                .columns(nonEmptyList(fields, "columns"))
                .excludeColumns(namesToHide("excludeColumns", "every column would be written"))
                .pseudonymize(namesToHide("pseudonymize", "every value would be written in the clear"))
                .viewParameters(viewParameters(fields))
                .filter(fields.expression("filter"))
                .deltaFilter(fields.expression("deltaFilter"))
                .watch(nonEmptyList(fields, "watch"))
                .allowStale(fields.flag("allowStale"))
                .keyScan(fields.get("keyScan") == null || fields.flag("keyScan"));
        readJoins(builder, keyOf);
        if (!primaryKey.isEmpty()) {
            builder.primaryKey(name, primaryKey);
        }
        readCreationDate(builder);
        readChangeDate(fields, builder::changeDate);
        readLimit(builder);
        String target = fields.word("target");
        return new ExtractionFile.Table(
                target == null || target.isEmpty() ? name : target, builder.build(), storage(), fields.node());
    }

    private void readJoins(Extraction.Builder builder, Function<String, List<String>> keyOf) {
        for (Node item : fields.items("joins")) {
            var join = new Fields(document, item, JOIN_KEYS);
            join.require("parent", "it names the table to join");
            String parent = join.word("parent");
            if (parent == null) {
                // The later joins would be checked against the wrong child.
                return;
            }
            Join.Builder read = Join.to(parent)
                    .child(join.word("child"))
                    .as(join.word("as"))
                    .primaryKey(nonEmptyList(join, "primaryKey"))
                    .filter(join.expression("filter"))
                    .exclude(join.flag("exclude"))
                    .deltaOnly(join.flag("deltaOnly"))
                    .acrossClients(join.flag("acrossClients"))
                    .allowStale(join.flag("allowStale"))
                    .deltaFilter(join.expression("deltaFilter"))
                    .viewParameters(viewParameters(join));
            readLink(join, read);
            readChangeDate(join, read::changeDate);
            builder.join(read.build());
            if (!keyOf.apply(parent).isEmpty()) {
                builder.primaryKey(parent, keyOf.apply(parent));
            }
        }
    }

    private void readLink(Fields join, Join.Builder builder) {
        boolean onKey = join.flag("usePrimaryKey");
        String key = join.get("match") == null ? "condition" : "match";
        Node text = join.get(key);
        if (text != null && (onKey || (key.equals("match") && join.get("condition") != null))) {
            document.report(
                    text, Code.INVALID_VALUE, "A join has only one of `condition`, `match` and `usePrimaryKey`.");
        }
        String written = join.expression(key);
        // A link that is no text has been reported, and must not be reported again as empty.
        if (onKey || !(text == null || text instanceof Node.Scalar)) {
            builder.usePrimaryKey();
        } else if (key.equals("match")) {
            builder.match(written);
        } else {
            builder.condition(written);
        }
    }

    /** A key that has lost its list would hide nothing. */
    private List<String> namesToHide(String key, String result) {
        Node written = fields.raw(key);
        if (written != null && fields.get(key) == null) {
            document.report(
                    written,
                    Code.MISSING_FIELD,
                    "`" + key + "` names no column, so " + result + ". List the columns, or remove the key.");
        }
        return fields.words(key);
    }

    private ExtractionFile.Storage storage() {
        var types = new LinkedHashMap<String, OutputType>();
        var orNull = new HashSet<String>();
        for (Node.Entry entry : Fields.entries(document, Fields.rejoinScales(fields.get("types")))) {
            String text = Fields.word(document, entry.value());
            String name = text == null ? "" : text.replaceFirst("(?i)\\sor\\s+null\\s*$", "");
            OutputType type = OutputType.parse(name).orElse(null);
            if (type != null) {
                types.put(entry.key().text(), type);
                if (!name.equals(text)) {
                    orNull.add(entry.key().text());
                }
            } else if (text != null) {
                document.report(
                        entry.value(),
                        Code.INVALID_VALUE,
                        "A type is TEXT, BOOLEAN, INTEGER, BIGINT, REAL, DOUBLE, DATE, TIMESTAMP, TIMESTAMPTZ, BINARY,"
                                + " or a decimal of up to 38 digits, such as DECIMAL(18,2). It may end in `or NULL`.");
            }
        }
        return new ExtractionFile.Storage(types, orNull, fields.flag("keepDeleted"));
    }

    private Map<String, String> viewParameters(Fields of) {
        var values = new LinkedHashMap<String, String>();
        for (Node.Entry entry : Fields.entries(document, of.get("viewParameters"))) {
            String value = Fields.word(document, entry.value());
            if (entry.value() instanceof Node.Scalar scalar && scalar.isAbsent()) {
                document.report(
                        entry.key(),
                        Code.MISSING_FIELD,
                        "This input parameter has no value. An empty text is written `''`.");
            }
            values.put(entry.key().text(), value == null ? "" : value);
        }
        return values;
    }

    private void readCreationDate(Extraction.Builder builder) {
        Fields range = dateColumn(fields, "creationDate", Keys.CREATION_DATE.names());
        String column = range == null ? null : range.word("column");
        if (range != null && column != null) {
            builder.creationDate(column, range.word("from"), range.word("to"));
        }
    }

    private void readChangeDate(Fields of, BiConsumer<String, LookBack> builder) {
        Fields change = dateColumn(of, "changeDate", Keys.CHANGE_DATE.names());
        String column = change == null ? null : change.word("column");
        if (change == null || column == null) {
            return;
        }
        builder.accept(column, lookBack(change));
    }

    private LookBack lookBack(Fields change) {
        String text = change.word("lookBack");
        if (text == null) {
            return new LookBack.Usual();
        } else if (text.matches("0+")) {
            return new LookBack.Time(Duration.ZERO);
        } else if (text.matches("[0-9]{1,19}(\\.[0-9]{1,9})?")) {
            return new LookBack.Amount(new BigDecimal(text));
        }
        Matcher parts = LOOK_BACK.matcher(text);
        if (!parts.matches()) {
            document.report(
                    requireNonNull(change.get("lookBack")),
                    Code.INVALID_VALUE,
                    "A look-back is a time such as 1d, 12h or 30m or, on a counter, a plain number.");
            return new LookBack.Usual();
        }
        ChronoUnit unit = switch (parts.group(2)) {
            case "d", "D" -> ChronoUnit.DAYS;
            case "h", "H" -> ChronoUnit.HOURS;
            default -> ChronoUnit.MINUTES;
        };
        return new LookBack.Time(Duration.of(Long.parseLong(parts.group(1)), unit));
    }

    private @Nullable Fields dateColumn(Fields of, String key, List<String> keys) {
        Node node = of.get(key);
        if (node == null) {
            return null;
        }
        var settings = new Fields(document, node, keys);
        settings.require("column", "it names the column that holds the date");
        return settings;
    }

    private void readLimit(Extraction.Builder builder) {
        String limit = fields.word("limit");
        if (limit != null && limit.matches("[0-9]{1,18}")) {
            builder.limit(Long.parseLong(limit));
        } else if (limit != null) {
            document.report(
                    requireNonNull(fields.get("limit")),
                    Code.INVALID_VALUE,
                    "`limit` is a number of rows, in digits alone.");
        }
    }

    private List<String> nonEmptyList(Fields of, String key) {
        if (of.get(key) instanceof Node.Sequence list && list.items().isEmpty()) {
            document.report(
                    list, Code.INVALID_VALUE, "This list is empty. Name at least one column, or remove `" + key + "`.");
        }
        return of.words(key);
    }
}
