package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Source;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Limits;
import dev.joinc.grammar.Operand;
import dev.joinc.grammar.Span;
import dev.joinc.grammar.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names of one extraction against the catalog, and checks that the database can express them. */
final class Resolver {
    /** Leaves room for a number within the 30 bytes of older Oracle databases. */
    private static final int LONGEST_ALIAS = 26;

    private final Extraction extraction;
    private final @Nullable DatabaseRules rules;
    private final Diagnostics diagnostics;
    private final boolean hasCatalog;
    private final Catalog.@Nullable Schema describedSchema;
    private final @Nullable String schema;
    private final List<NamedTable> tables = new ArrayList<>();
    private final Set<String> warnedNames = new HashSet<>();
    private final Set<String> mustBeCurrent = new HashSet<>();

    Resolver(Extraction extraction, @Nullable Catalog catalog, @Nullable DatabaseRules rules, Diagnostics diagnostics) {
        this.extraction = extraction;
        this.rules = rules;
        this.diagnostics = diagnostics;
        this.hasCatalog = catalog != null;
        String typed = extraction.schema();
        this.describedSchema = catalog == null ? null : findSchema(catalog, typed);
        boolean spelled = describedSchema != null && !describedSchema.name().isEmpty();
        this.schema = typed != null && describedSchema != null && spelled ? describedSchema.name() : typed;
        if (schema != null) {
            checkName(schema, spelled, whole("schema", schema), Span.of(schema));
        }
    }

    Catalog.@Nullable Schema describedSchema() {
        return describedSchema;
    }

    /** The extracted table. */
    NamedTable extracted(List<Source.ViewParameter> viewParameters) {
        return current(
                table(extraction.table(), null, List.of(), viewParameters, "", "table"),
                extraction.allowStale(),
                whole("table", extraction.table()));
    }

    /** A join's parent. The prefix stands before the join's keys in the paths of diagnostics. */
    NamedTable parent(Join join, String prefix, List<Source.ViewParameter> viewParameters) {
        return current(
                table(join.parent(), join.as(), join.primaryKey(), viewParameters, prefix, "parent"),
                join.allowStale(),
                whole(prefix + "parent", join.parent()));
    }

    /** The table that has been resolved to a source. */
    NamedTable tableOf(Source source) {
        for (NamedTable table : tables) {
            if (table.source().is(source)) {
                return table;
            }
        }
        throw new IllegalStateException("No table of this extraction is " + source.alias() + ".");
    }

    /** From here on, what the application no longer keeps current of a table is a mistake, unless it is meant. */
    private NamedTable current(NamedTable table, boolean allowStale, Field field) {
        Catalog.Table described = table.described();
        if (described != null && !allowStale) {
            Replacements.checkTable(described, field);
            mustBeCurrent.add(table.source().alias());
        }
        return table;
    }

    private NamedTable table(
            String typed,
            @Nullable String as,
            List<String> ownKey,
            List<Source.ViewParameter> viewParameters,
            String prefix,
            String nameKey) {
        Field field = whole(prefix + nameKey, typed);
        Catalog.Table described = null;
        if (describedSchema != null && !typed.isEmpty()) {
            String where = describedSchema.name().isEmpty()
                    ? "The catalog"
                    : "The schema " + Excerpt.of(describedSchema.name());
            described = find(
                    describedSchema.tables(), name(typed), field, Code.UNKNOWN_TABLE, () -> where + " has no table ");
            described = described != null && Replacements.isPacked(described, field) ? null : described;
        }
        String spelled = described == null ? typed : described.name();
        checkName(spelled, hasCatalog, field, Span.of(typed));
        if (as != null && as.isBlank()) {
            diagnostics.add(Diagnostic.about(prefix + "as", Code.INVALID_NAME, "A name cannot be empty."));
        }
        String name = as == null ? spelled : as;
        var source = new Source(schema, spelled, alias(name), viewParameters);
        var keyless = new NamedTable(name, source, described, List.of());
        var table = new NamedTable(
                name, source, described, key(keyless, ownKey.isEmpty() ? declaredKey(typed, spelled) : ownKey, prefix));
        tables.add(table);
        return table;
    }

    /** The column that a field of the extraction names. */
    Expression.@Nullable Column column(NamedTable table, String typed, String path) {
        return column(table, name(typed), whole(path, typed), Span.of(typed)) instanceof Expression.Column column
                ? column
                : null;
    }

    /** The catalog's name for a column that is not read, and so need not be current. */
    Optional<String> unread(NamedTable table, String typed, String path) {
        return Optional.ofNullable(table.described())
                .map(described -> find(described, name(typed), whole(path, typed)))
                .map(Catalog.Column::name);
    }

    /**
     * A column, or the database's row version, which no catalog lists. If no database is given, that of any will do.
     */
    Expression.@Nullable Column stamp(NamedTable table, String typed, String path) {
        Stream<String> rowVersions =
                rules == null ? Stream.of("xmin", "ORA_ROWSCN") : Stream.ofNullable(rules.rowVersionColumn());
        return rowVersions
                .filter(name -> name.equalsIgnoreCase(typed) && !table.hasColumn(typed))
                .findFirst()
                .map(name -> new Expression.Column(table.source(), name, ColumnType.ROW_VERSION, false, Place.of(path)))
                .orElseGet(() -> column(table, typed, path));
    }

    /** The column that a name in a text means. The span also covers its table. */
    Expression column(NamedTable table, Operand.Name name, Field field, Span span) {
        Catalog.Table described = table.described();
        if (described == null) {
            checkName(name.text(), name.quoted() || hasCatalog, field, name.span());
            if (mayDivide(name)
                    && !hasCatalog
                    && span.end() - span.start() < field.text().length()) {
                String message =
                        Excerpt.of(name.text()) + " is read as one name. If that is meant, put it in double quotes. ";
                field.report(Code.POSSIBLE_DIVISION, name.span(), message + Syntax.NO_DIVISION);
            }
            return new Expression.Column(table.source(), name.text(), ColumnType.UNKNOWN, true, field.at(span));
        }
        Catalog.Column column = find(described, name, field);
        if (column == null) {
            return new Expression.Invalid(field.at(span));
        } else if (mustBeCurrent.contains(table.source().alias())) {
            Replacements.checkColumn(described, column, field, span);
        }
        return column(table, column, field, span);
    }

    Expression.Column column(NamedTable table, Catalog.Column column, Field field, Span span) {
        checkName(column.name(), true, field, span);
        ColumnType type = rules == null ? column.type() : rules.typeOf(column);
        return new Expression.Column(
                table.source(), column.name(), type, column.nullable(), field.at(span), column.facts());
    }

    private Catalog.@Nullable Column find(Catalog.Table table, Operand.Name name, Field field) {
        return find(
                table.columns(), name, field, Code.UNKNOWN_COLUMN, () -> Excerpt.of(table.name()) + " has no column ");
    }

    /** SAP's names have slashes only around a namespace at their start. */
    private static boolean mayDivide(Operand.Name name) {
        return !name.quoted() && name.text().indexOf('/') > 0;
    }

    Field whole(String path, String text) {
        return new Field(path, text, diagnostics);
    }

    private Catalog.@Nullable Schema findSchema(Catalog catalog, @Nullable String typed) {
        Catalog.Schema first = catalog.schemas().all().get(0);
        if (typed == null
                || (first.name().isEmpty()
                        && catalog.schemas().matching(typed, false).isEmpty())) {
            return first;
        }
        return find(
                catalog.schemas(),
                name(typed),
                whole("schema", typed),
                Code.UNKNOWN_SCHEMA,
                () -> "There is no schema ");
    }

    /** The key that the extraction declares for a table; empty if it declares none. */
    private List<String> declaredKey(String typed, String spelled) {
        Map<String, List<String>> keys = extraction.primaryKeys();
        if (keys.isEmpty() || keys.containsKey(typed)) {
            return keys.getOrDefault(typed, List.of());
        }
        return new Names<>(keys.keySet(), name -> name)
                .find(spelled)
                .map(keys::get)
                .orElse(List.of());
    }

    private List<String> key(NamedTable table, List<String> declared, String prefix) {
        if (declared.isEmpty()) {
            return table.described() == null ? List.of() : table.described().primaryKey();
        }
        String path = prefix + "primaryKey";
        var key = new ArrayList<String>();
        for (int i = 0; i < declared.size(); i++) {
            Expression.Column column = column(table, declared.get(i), path + "[" + i + "]");
            key.add(column == null ? declared.get(i) : column.name());
        }
        return key;
    }

    private <T> @Nullable T find(Names<T> names, Operand.Name name, Field field, Code code, Supplier<String> lacks) {
        List<T> found = names.matching(name.text(), name.quoted());
        if (found.size() == 1) {
            return found.get(0);
        } else if (found.size() > 1) {
            field.report(
                    Code.AMBIGUOUS_NAME,
                    name.span(),
                    Excerpt.of(name.text()) + " matches " + found.size()
                            + " names that differ only in letter case. Spell it exactly.");
        } else if (!diagnostics.isFull(field.path())) {
            // Each item of a long list is a field of its own, and comparing spellings for them all would take minutes.
            String closest = diagnostics.errorCount() > Limits.DIAGNOSTICS ? null : names.closestTo(name.text());
            boolean inExpression =
                    name.span().end() - name.span().start() < field.text().length();
            closest = mayDivide(name) ? null : closest;
            String hint = closest == null
                            && name.quoted()
                            && !field.text().startsWith("[", name.span().start())
                    ? " A text is written in single quotes."
                    : mayDivide(name) ? " " + Syntax.NO_DIVISION : Spelling.didYouMean(closest);
            String fix = closest == null || !inExpression
                    ? closest
                    : name.quoted() ? Syntax.quoted(closest) : Syntax.written(closest);
            field.report(code, name.span(), lacks.get() + Excerpt.of(name.text()) + "." + hint, fix);
        }
        return null;
    }

    /** A name is exact if it is quoted or the catalog spells it; any other may have been meant to be folded. */
    private void checkName(String name, boolean exact, Field field, Span span) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            field.report(Code.INVALID_NAME, span, "A name cannot be empty or hold the character U+0000.");
        } else if (rules != null) {
            String problem = rules.nameProblem(name);
            if (problem != null) {
                field.report(
                        Code.INVALID_NAME,
                        span,
                        rules.displayName() + " cannot express the name " + Excerpt.of(name) + ": " + problem + ".");
            } else if (!exact) {
                warnIfFolded(rules, name, field, span);
            }
        }
    }

    private void warnIfFolded(DatabaseRules database, String name, Field field, Span span) {
        String folded = database.fold(name);
        // A name that needs quotes in the database's own SQL was never folded.
        if (!folded.equals(name) && name.matches("[\\p{L}\\p{Nd}_$#]+") && warnedNames.add(name)) {
            field.report(
                    Code.NAME_CASE,
                    span,
                    "Without a catalog " + Excerpt.of(name) + " is sent as written, but " + database.displayName()
                            + " stores an unquoted name as " + Excerpt.of(folded) + ".",
                    folded);
        }
    }

    private String alias(String table) {
        String stem = table.substring(0, Math.min(table.length(), LONGEST_ALIAS));
        for (int i = 0; i < stem.length(); i++) {
            char character = stem.charAt(i);
            if (character > 'z' || !(Character.isLetterOrDigit(character) || character == '_')) {
                stem = stem.replace(character, '_');
            }
        }
        String alias = stem;
        for (int number = 2; isTaken(alias); number++) {
            alias = stem + "_" + number;
        }
        return alias;
    }

    private boolean isTaken(String alias) {
        for (NamedTable taken : tables) {
            if (taken.source().alias().equalsIgnoreCase(alias)) {
                return true;
            }
        }
        return false;
    }

    private static Operand.Name name(String typed) {
        return new Operand.Name(typed, false, Span.of(typed));
    }
}
