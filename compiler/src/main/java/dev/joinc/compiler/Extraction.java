package dev.joinc.compiler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to read from one table, as the user typed it. Nothing is checked until it is validated or compiled.
 *
 * @param columns the columns to read; empty for all
 * @param excludedColumns the columns to leave out of all
 * @param primaryKeys keys by table name, which override the catalog's, and give way to a join's own
 * @param viewParameters the values of a calculation view's input parameters, which may hold parameters
 * @param watch further columns in which an update shows
 * @param keyScan whether the extractor's delta load compares all keys, to find what no cursor can
 * @param allowStale whether the table is meant although the application no longer keeps it current
 * @param parameters the declared parameters, or null if their names and types are first known when values are bound
 */
public record Extraction(
        @Nullable String schema,
        String table,
        List<String> columns,
        List<String> excludedColumns,
        Map<String, List<String>> primaryKeys,
        List<String> pseudonymized,
        String filter,
        String deltaFilter,
        @Nullable CreationDate creationDate,
        @Nullable ChangeDate changeDate,
        List<String> watch,
        boolean keyScan,
        boolean allowStale,
        @Nullable String textDates,
        @Nullable Long limit,
        List<Join> joins,
        Map<String, String> viewParameters,
        @Nullable Map<String, Parameter> parameters) {

    /** Copies the collections. */
    public Extraction {
        columns = List.copyOf(columns);
        excludedColumns = List.copyOf(excludedColumns);
        primaryKeys = Map.copyOf(primaryKeys);
        pseudonymized = List.copyOf(pseudonymized);
        watch = List.copyOf(watch);
        joins = List.copyOf(joins);
        viewParameters = Collections.unmodifiableMap(new LinkedHashMap<>(viewParameters));
        parameters = parameters == null ? null : Map.copyOf(parameters);
    }

    /** Starts an extraction of a table. */
    public static Builder of(String table) {
        return new Builder(table);
    }

    /** This extraction with other declared parameters. */
    public Extraction withParameters(Map<String, Parameter> declared) {
        return with(schema, declared);
    }

    /** This extraction in another schema. */
    public Extraction withSchema(@Nullable String name) {
        return with(name, parameters);
    }

    private Extraction with(@Nullable String inSchema, @Nullable Map<String, Parameter> declared) {
        return new Extraction(
                inSchema,
                table,
                columns,
                excludedColumns,
                primaryKeys,
                pseudonymized,
                filter,
                deltaFilter,
                creationDate,
                changeDate,
                watch,
                keyScan,
                allowStale,
                textDates,
                limit,
                joins,
                viewParameters,
                declared);
    }

    /** The texts that can hold parameters, other than the delta filters. */
    public List<String> fullLoadTexts() {
        var texts = new ArrayList<>(List.of(filter));
        if (creationDate != null) {
            Stream.of(creationDate.from(), creationDate.to())
                    .flatMap(Stream::ofNullable)
                    .forEach(texts::add);
        }
        texts.addAll(viewParameters.values());
        for (Join join : joins) {
            texts.add(join.filter());
            texts.add(join.link() == Join.Link.MATCH ? join.text() : "");
            texts.addAll(join.viewParameters().values());
        }
        return texts;
    }

    /** The delta filters of the table and of its joins. */
    public List<String> deltaFilters() {
        return Stream.concat(Stream.of(deltaFilter), joins.stream().map(Join::deltaFilter))
                .toList();
    }

    /** A range of days, both included. Each end is an ISO date, an expression without a column, or open. */
    public record CreationDate(
            String column, @Nullable String from, @Nullable String to) {
        /** Refuses a missing column at once. */
        public CreationDate {
            requireNonNull(column, "column");
        }
    }

    /** The column that a delta load compares with the greatest value so far, less the look-back. */
    public record ChangeDate(String column, LookBack lookBack) {
        /** Refuses a missing part at once. */
        public ChangeDate {
            requireNonNull(column, "column");
            requireNonNull(lookBack, "lookBack");
        }
    }

    /** Collects the parts of an extraction. Unlike its result, it is not thread-safe. */
    public static final class Builder {
        private final String table;
        private final Map<String, List<String>> primaryKeys = new HashMap<>();
        private final List<Join> joins = new ArrayList<>();
        private List<String> columns = List.of();
        private List<String> excludedColumns = List.of();
        private List<String> pseudonymized = List.of();
        private List<String> watch = List.of();
        private Map<String, String> viewParameters = Map.of();
        private boolean keyScan = true;
        private boolean allowStale;
        private String filter = "";
        private String deltaFilter = "";
        private @Nullable String schema;
        private @Nullable CreationDate creationDate;
        private @Nullable ChangeDate changeDate;
        private @Nullable String textDates;
        private @Nullable Long limit;
        private @Nullable Map<String, Parameter> parameters;

        private Builder(String table) {
            this.table = requireNonNull(table, "table");
        }

        /** The schema of all its tables. Without one, names are left to the session's default. */
        public Builder schema(@Nullable String name) {
            schema = name;
            return this;
        }

        /** The columns to read, in this order. */
        public Builder columns(List<String> names) {
            columns = List.copyOf(names);
            return this;
        }

        /** The columns to leave out, if all others are read. Only a catalog can tell which those are. */
        public Builder excludeColumns(List<String> names) {
            excludedColumns = List.copyOf(names);
            return this;
        }

        /** The primary key of the extracted table or of a parent. */
        public Builder primaryKey(String ofTable, List<String> names) {
            primaryKeys.put(requireNonNull(ofTable, "ofTable"), List.copyOf(names));
            return this;
        }

        /** The columns that the extractor writes as keyed hashes. The SQL reads them like any other. */
        public Builder pseudonymize(List<String> names) {
            pseudonymized = List.copyOf(names);
            return this;
        }

        /** What every extracted row must satisfy. */
        public Builder filter(String text) {
            filter = requireNonNull(text, "filter");
            return this;
        }

        /** What a row must also satisfy in a delta load. */
        public Builder deltaFilter(String text) {
            deltaFilter = requireNonNull(text, "deltaFilter");
            return this;
        }

        /** See {@link CreationDate}. */
        public Builder creationDate(String column, @Nullable String from, @Nullable String to) {
            creationDate = new CreationDate(column, from, to);
            return this;
        }

        /** See {@link ChangeDate}. */
        public Builder changeDate(String column, Duration lookBack) {
            return changeDate(column, new LookBack.Time(requireNonNull(lookBack, "lookBack")));
        }

        /** See {@link ChangeDate}. */
        public Builder changeDate(String column, LookBack lookBack) {
            changeDate = new ChangeDate(column, lookBack);
            return this;
        }

        /** Further columns in which an update shows. Only the extractor uses them. */
        public Builder watch(List<String> names) {
            watch = List.copyOf(names);
            return this;
        }

        /** Whether the extractor's delta load compares all keys. It does unless this turns it off. */
        public Builder keyScan(boolean wanted) {
            keyScan = wanted;
            return this;
        }

        /** Whether the table is meant although the application no longer keeps it current. */
        public Builder allowStale(boolean wanted) {
            allowStale = wanted;
            return this;
        }

        /** The format, such as {@code yyyymmdd}, in which text columns hold dates. */
        public Builder textDates(@Nullable String format) {
            textDates = format;
            return this;
        }

        /** The most rows to read. */
        public Builder limit(long rows) {
            limit = rows;
            return this;
        }

        /** Adds a join that goes on from the previous parent. */
        public Builder join(String parent, String condition) {
            return join(parent, condition, "");
        }

        /** Adds a join that goes on from the previous parent, with a filter on its own. */
        public Builder join(String parent, String condition, String parentFilter) {
            return join(
                    Join.to(parent).condition(condition).filter(parentFilter).build());
        }

        /** Adds a join on the parent's primary key, with a filter on the parent, which may be blank. */
        public Builder joinOnPrimaryKey(String parent, String parentFilter) {
            return join(Join.to(parent).usePrimaryKey().filter(parentFilter).build());
        }

        /** Adds any join to the tree. */
        public Builder join(Join join) {
            joins.add(requireNonNull(join, "join"));
            return this;
        }

        /** The values of a HANA calculation view's input parameters. Each may hold parameters. */
        public Builder viewParameters(Map<String, String> values) {
            viewParameters = new LinkedHashMap<>(values);
            return this;
        }

        /** Declares all parameters, so that their names and types are checked before any value is bound. */
        public Builder parameters(Map<String, Parameter> declared) {
            parameters = Map.copyOf(declared);
            return this;
        }

        /** The immutable extraction. */
        public Extraction build() {
            return new Extraction(
                    schema,
                    table,
                    columns,
                    excludedColumns,
                    primaryKeys,
                    pseudonymized,
                    filter,
                    deltaFilter,
                    creationDate,
                    changeDate,
                    watch,
                    keyScan,
                    allowStale,
                    textDates,
                    limit,
                    joins,
                    viewParameters,
                    parameters);
        }
    }
}
