package dev.joinc.config;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.Validator;
import dev.joinc.config.keys.Keys;
import dev.joinc.config.yaml.Document;
import dev.joinc.config.yaml.Fields;
import dev.joinc.config.yaml.Node;
import dev.joinc.grammar.Span;
import dev.joinc.grammar.Syntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An extraction file. It is immutable.
 *
 * <p>The conditions and filters in it are checked by {@link #validate}, or by compiling its extractions.
 */
public final class ExtractionFile {
    private static final List<String> KEYS = Keys.FILE.names();
    private static final Pattern STEP = Pattern.compile("\\[([0-9]+)]|([^.\\[]+)");

    private final Document document;
    private final Map<String, Parameter> parameters;
    private final Map<String, Origin> origins;
    private final Set<String> overridden;
    private final List<Table> tables;
    private final Settings settings;

    /**
     * What holds for the whole file.
     *
     * @param givenSchema the schema that stands in for the file's own
     */
    private record Settings(
            @Nullable String schema,
            @Nullable String catalog,
            @Nullable String givenSchema) {}

    /** How a table's rows are stored, which does not concern its SQL. */
    record Storage(Map<String, OutputType> types, Set<String> orNull, boolean keepsDeleted) {}

    /** One item of {@code tables}. */
    public static final class Table {
        private final String name;
        private final Extraction extraction;
        private final Storage storage;
        private final Node node;

        Table(String name, Extraction extraction, Storage storage, Node node) {
            this.name = name;
            this.extraction = extraction;
            this.storage = storage;
            this.node = node;
        }

        /** Its target or else its table, which names its output. */
        public String name() {
            return name;
        }

        /** What it reads. */
        public Extraction extraction() {
            return extraction;
        }

        /** The types that the file chooses for some of its columns, by their names as they were typed. */
        public Map<String, OutputType> types() {
            return Collections.unmodifiableMap(storage.types());
        }

        /** Whether a value that does not fit becomes NULL, in a column as {@link #types} names it. */
        public boolean nullsUnfit(String column) {
            return storage.orNull().contains(column);
        }

        /** Whether its output keeps the rows that have left the source or the selection. */
        public boolean keepsDeleted() {
            return storage.keepsDeleted();
        }

        /** Where it stands in the file. */
        public Span span() {
            return node.span();
        }

        /** Whether it has a {@code schema} of its own, which {@link ExtractionFile#withSchema} leaves alone. */
        public boolean hasOwnSchema() {
            Node own = node.child("schema");
            return own != null && !(own instanceof Node.Scalar scalar && scalar.isAbsent());
        }

        Node node() {
            return node;
        }
    }

    private ExtractionFile(
            Document document,
            Map<String, Parameter> parameters,
            Map<String, Origin> origins,
            Set<String> overridden,
            List<Table> tables,
            Settings settings) {
        this.settings = settings;
        this.overridden = Set.copyOf(overridden);
        this.document = document;
        this.parameters = Map.copyOf(parameters);
        this.origins = Collections.unmodifiableMap(new LinkedHashMap<>(origins));
        this.tables = tables.stream()
                .map(table -> new Table(
                        table.name(), table.extraction().withParameters(this.parameters), table.storage, table.node()))
                .toList();
    }

    /**
     * Reads a file.
     *
     * @throws InvalidInput if it is not YAML or JSON, is past a limit, or has an error in its keys and values
     */
    public static ExtractionFile read(Path file) throws IOException, InvalidInput {
        return inspect(file).requireValid();
    }

    /**
     * Reads a text, under the name that findings will show.
     *
     * @throws InvalidInput if it is not YAML or JSON, is past a limit, or has an error in its keys and values
     */
    public static ExtractionFile parse(String name, String text) throws InvalidInput {
        return inspect(name, text).requireValid();
    }

    /**
     * Reads what can be read of a file, so that all its errors can be reported at once. While it has any
     * {@link #findings()}, its extractions may lack a part, such as a filter under a mistyped key.
     *
     * @throws InvalidInput if it is not YAML or JSON, or is past a limit
     */
    public static ExtractionFile inspect(Path file) throws IOException, InvalidInput {
        return of(Document.read(file));
    }

    /** As {@link #inspect(Path)}, for a text under the name that findings will show. */
    public static ExtractionFile inspect(String name, String text) throws InvalidInput {
        return of(Document.parse(name, text));
    }

    /** The tables, in the order of the file. */
    public List<Table> tables() {
        return tables;
    }

    /** The declared parameters. */
    public Map<String, Parameter> parameters() {
        return parameters;
    }

    /** The parameters whose values come from extracted rows, also where {@link #withValue} overrides that. */
    public Map<String, Origin> origins() {
        return origins;
    }

    /** Whether {@link #withValue} has set the parameter. */
    public boolean isOverridden(String parameter) {
        return overridden.contains(parameter);
    }

    /**
     * The parameters of a table that take the current rows of another: all that have a {@code from} and are not
     * overridden, except where they are {@link #cursorParameters cursors}.
     */
    public Map<String, Origin> selectingParameters(Table table) {
        if (origins.isEmpty()) {
            return Map.of();
        }
        Map<String, Origin> selecting = originsIn(table.extraction().deltaFilters());
        selecting.values().removeIf(origin -> origin.aggregate() != Origin.Aggregate.LIST);
        selecting.putAll(originsIn(table.extraction().fullLoadTexts()));
        selecting.keySet().removeAll(overridden);
        return selecting;
    }

    /**
     * The {@code max} and {@code min} parameters in a table's and its joins' delta filters, whose values it remembers
     * between runs.
     */
    public Map<String, Origin> cursorParameters(Table table) {
        Map<String, Origin> cursors = originsIn(table.extraction().deltaFilters());
        cursors.values().removeIf(origin -> origin.aggregate() == Origin.Aggregate.LIST);
        return cursors;
    }

    /** The file's name and text. */
    public SourceText source() {
        return document.source();
    }

    /** The mistakes in the file's keys and values. */
    public List<Finding> findings() {
        return document.findings();
    }

    /** This file with a value for one of its parameters, which overrides both {@code value} and {@code from}. */
    public ExtractionFile withValue(String parameter, Object value) {
        return withValues(Map.of(parameter, value));
    }

    /** As {@link #withValue}, for several parameters. */
    public ExtractionFile withValues(Map<String, ?> values) {
        var changed = new HashMap<>(parameters);
        values.forEach((name, value) ->
                changed.put(name, requireNonNull(parameters.get(name), name).withValue(value)));
        var given = new HashSet<>(overridden);
        given.addAll(values.keySet());
        return new ExtractionFile(document, changed, origins, given, tables, settings);
    }

    /** This file with another schema in place of its own. A table that names a schema itself keeps that one. */
    public ExtractionFile withSchema(String schema) {
        List<Table> moved = tables.stream()
                .map(table -> table.hasOwnSchema()
                        ? table
                        : new Table(table.name(), table.extraction().withSchema(schema), table.storage, table.node()))
                .toList();
        var changed = new Settings(settings.schema(), settings.catalog(), schema);
        return new ExtractionFile(document, parameters, origins, overridden, moved, changed);
    }

    /**
     * A catalog file as it applies to this file. If it lacks the schema that {@link #withSchema} gave, the tables of
     * the file's own schema stand in for those.
     */
    public Catalog adapt(Catalog catalog) {
        List<Catalog.Schema> schemas = new ArrayList<>(catalog.schemas().all());
        if (settings.givenSchema() == null || catalog.schemas().has(settings.givenSchema())) {
            return catalog;
        }
        Catalog.Schema own = Optional.ofNullable(settings.schema())
                .flatMap(catalog.schemas()::find)
                .orElse(schemas.get(0));
        schemas.add(0, new Catalog.Schema("", own.tables()));
        return new Catalog(schemas, catalog.compatibilityLevel());
    }

    /** Everything there is to say about the file and the given tables of it. */
    public List<Finding> validate(List<Table> selected, Validator validator, Load load) {
        return Finding.inOrder(
                FileRules.findings(this, selected, validator, load).toList());
    }

    /** The schemas and tables that the given tables name and a catalog lacks. */
    public List<Finding> missingFrom(Catalog catalog, List<Table> selected) {
        Validator validator = Validator.create().withCatalog(catalog);
        return Finding.inOrder(selected.stream()
                .flatMap(table -> place(
                        table,
                        validator.validate(table.extraction()).stream()
                                .filter(found -> found.isError()
                                        && found.code() != Code.SELF_JOIN
                                        && found.code() != Code.REPLACED_TABLE
                                        && found.field().matches("schema|table|.*\\.parent"))
                                .toList())
                        .stream())
                .toList());
    }

    /** The places in the file of diagnostics about a table. */
    public List<Finding> place(Table table, List<Diagnostic> diagnostics) {
        var byNode = new IdentityHashMap<Node, List<Diagnostic>>();
        var placed = new ArrayList<Finding>();
        for (Diagnostic found : diagnostics) {
            if (found.field().equals("schema") && settings.givenSchema() != null && !table.hasOwnSchema()) {
                placed.add(Finding.of(found, new SourceText("--schema", settings.givenSchema())));
                continue;
            }
            Node node = table.node();
            // Schema and text dates may be set for the whole file.
            if (KEYS.contains(found.field()) && node.child(found.field()) == null) {
                node = document.root();
            }
            boolean exact = true;
            for (Matcher step = STEP.matcher(found.field()); exact && step.find(); ) {
                Node next =
                        step.group(1) == null ? node.child(step.group(2)) : node.item(Integer.parseInt(step.group(1)));
                exact = next != null;
                node = next == null ? node : next;
            }
            byNode.computeIfAbsent(node, unused -> new ArrayList<>())
                    .add(exact ? found : Diagnostic.about(found.field(), found.code(), found.message()));
        }
        byNode.forEach((node, inNode) -> placed.addAll(document.place(node, inNode)));
        return Finding.inOrder(placed);
    }

    /** A finding at a parameter's {@code from}. */
    public Finding atOrigin(String parameter, Code code, String message) {
        return at(List.of("parameters", parameter, "from"), code, message);
    }

    /** A finding at a column's name under a table's {@code types}. */
    public Finding atType(Table table, String column, Code code, String message) {
        Node key = table.node().child("types") instanceof Node.Mapping types
                ? types.entries().stream()
                        .<Node>map(Node.Entry::key)
                        .filter(name -> name instanceof Node.Scalar scalar
                                && scalar.text().equals(column))
                        .findFirst()
                        .orElse(types)
                : table.node();
        return document.place(key, List.of(Diagnostic.about("types", code, message)))
                .get(0);
    }

    /** The path under {@code catalog}, as it was typed. */
    @Nullable
    String catalogPath() {
        return settings.catalog();
    }

    /** A finding at the path under {@code catalog}. */
    Finding atCatalog(String message) {
        return at(List.of("catalog"), Code.INVALID_CATALOG, message);
    }

    private Finding at(List<String> keys, Code code, String message) {
        Node node = document.root();
        for (String key : keys) {
            node = Objects.requireNonNullElse(node.child(key), node);
        }
        return document.place(node, List.of(Diagnostic.about("", code, message)))
                .get(0);
    }

    private ExtractionFile requireValid() throws InvalidInput {
        InvalidInput.ifAnyError(findings());
        return this;
    }

    private static ExtractionFile of(Document document) {
        var fields = new Fields(document, document.root(), KEYS);
        var parameters = new ParameterReader(document, fields.get("parameters"));
        fields.require("tables", "an extraction file lists the tables to extract");
        if (fields.get("tables") instanceof Node.Sequence list && list.items().isEmpty()) {
            document.report(list, Code.MISSING_FIELD, "`tables` is empty, so there is nothing to extract.");
        }
        var settings = new Settings(fields.word("schema"), fields.word("catalog"), null);
        List<Table> tables = TableReader.readAll(document, fields, settings.schema());
        var file = new ExtractionFile(document, parameters.parameters, parameters.origins, Set.of(), tables, settings);
        new FileRules(file, document).check();
        return file;
    }

    private Map<String, Origin> originsIn(List<String> texts) {
        var used = new TreeMap<String, Origin>();
        texts.stream()
                .flatMap(text -> Syntax.parametersIn(text).stream())
                .filter(origins::containsKey)
                .forEach(name -> used.put(name, requireNonNull(origins.get(name))));
        return used;
    }
}
