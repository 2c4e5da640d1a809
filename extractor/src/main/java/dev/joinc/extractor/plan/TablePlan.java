package dev.joinc.extractor.plan;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.Origin;
import dev.joinc.dialects.BoundScan;
import dev.joinc.dialects.CompiledPlan;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.jdbc.BoundSql;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.track.Tracked;
import dev.joinc.grammar.Excerpt;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of an extraction file, compiled for one database and its catalog.
 *
 * @param tracked its cursor, and what the parameters of the run's files take from it
 */
public record TablePlan(
        ExtractionFile file,
        ExtractionFile.Table entry,
        CompiledPlan compiled,
        OutputTypes types,
        List<Tracked> tracked) {
    /** The name of its output. */
    public String name() {
        return entry.name();
    }

    /** Its names and types, resolved. */
    public Plan plan() {
        return compiled.plan();
    }

    /** Its name in the source. */
    public String table() {
        return plan().source().table();
    }

    /** The columns that are written. */
    public List<Expression.Column> written() {
        return plan().columns();
    }

    /** The key by which written rows can be found again in the source; empty if there is none. */
    public List<Expression.Column> key() {
        return keyProblem().isPresent() ? List.of() : plan().key();
    }

    /** The names of the columns of the {@link #key}. */
    public List<String> keyNames() {
        return key().stream().map(Expression.Column::name).toList();
    }

    /** Why it has no {@link #key}, as the end of a sentence. */
    public Optional<String> keyProblem() {
        List<Expression.Column> key = plan().key();
        if (key.isEmpty()) {
            return Optional.of("its key is not known. Add `primaryKey`");
        } else if (!written().containsAll(key)) {
            return Optional.of("`columns` leaves out part of its key");
        }
        return Collections.disjoint(key, plan().pseudonymized())
                ? Optional.empty()
                : Optional.of("its key is pseudonymized");
    }

    /** The names of the columns that are read as pseudonyms. */
    public List<String> pseudonymized() {
        return plan().pseudonymized().stream()
                .map(Expression.Column::name)
                .sorted()
                .toList();
    }

    /** Some of its columns, by their full types. */
    public Map<String, String> declarations(List<Expression.Column> columns) {
        Names<Catalog.Column> described = requireNonNull(plan().described()).columns();
        var declarations = new LinkedHashMap<String, String>();
        for (Expression.Column column : columns) {
            declarations.put(
                    column.name(),
                    described
                            .find(column.name())
                            .map(Catalog.Column::declaration)
                            .orElse(column.type().name()));
        }
        return declarations;
    }

    /** Whether its output keeps the rows that have left the source or the selection. */
    public boolean keepsDeleted() {
        return entry.keepsDeleted();
    }

    /** The columns of its output, by their full types. */
    public Map<String, String> storedColumns() {
        Map<String, String> columns = declarations(written());
        if (keepsDeleted()) {
            columns.put(Header.DELETED_AT, "TIMESTAMP WITH TIME ZONE");
        }
        return columns;
    }

    /** The format of its text dates, as the file writes it or else as the catalog gives it. */
    public @Nullable String textDates() {
        return Stream.concat(
                        Stream.ofNullable(plan().textDates()),
                        written().stream().flatMap(column -> Stream.ofNullable(plan().textDatesOf(column.type()))))
                .findFirst()
                .map(DateFormat::text)
                .orElse(null);
    }

    /** Whether it is a view that sums over the columns that are selected, so that no others may be read with them. */
    public boolean isCalculationView() {
        return requireNonNull(plan().described()).calculationView();
    }

    /** Its own columns in which the file says that an update shows. */
    public List<Expression.Column> watched() {
        return isCalculationView() || watchesVersion() ? List.of() : plan().stamps();
    }

    /** Whether its file says where an update shows. */
    public boolean hasDeltaSettings() {
        return !watchesVersion() && (plan().hasDeltaCondition() || !watched().isEmpty());
    }

    /** The parameters that select its rows by those of other tables, by their names. */
    public Map<String, Origin> selectingParameters() {
        return file.selectingParameters(entry);
    }

    /** The parameters of its delta filters that serve as cursors. */
    public Set<String> cursorParameters() {
        return file.cursorParameters(entry).keySet();
    }

    /** The query of a load with the file's own values. */
    public BoundScan query(Load load) {
        return compiled.bind(load, Map.of(), Map.of());
    }

    /** The statement for a question about its data, with the file's own values. */
    public BoundSql query(Scan scan) {
        return sql(compiled.bind(scan, Map.of(), Map.of()));
    }

    /** Whether one of its tables can be asked now. A view whose parameter takes the rows of another table cannot. */
    public boolean canAsk(Source source) {
        return compiled.bind(Scan.of(source, Condition.always(false)), Map.of(), Map.of())
                .isValid();
    }

    /** The places in its file of diagnostics about it. */
    public List<Finding> place(List<Diagnostic> diagnostics) {
        return file.place(entry, diagnostics);
    }

    /** A finding at one of its keys. */
    public Finding finding(String field, Code code, String message) {
        return place(List.of(Diagnostic.about(field, code, message))).get(0);
    }

    /** Fails if the login gets masks for a column that it uses in any way, since one could also decide which rows are selected. */
    public void requireUnmasked(Snapshot snapshot) throws ExtractorFailure {
        List<Expression.Column> used = Stream.of(
                        plan().columns().stream(),
                        plan().watched().stream(),
                        plan().scan(Load.DELTA).condition().columns(),
                        tracked.stream().map(Tracked::column))
                .flatMap(columns -> columns)
                .toList();
        for (Expression.Column column : used) {
            snapshot.requireUnmasked(column.source().schema(), column.source().table(), column.name());
        }
    }

    /** Fails if its relative dates would count from a clock whose zone is a guess, and another zone would change them. */
    public void requireKnownZone(Snapshot snapshot, Load load) throws ExtractorFailure {
        if (snapshot.guessedZone().isEmpty()) {
            return;
        }
        Function<ZoneOffset, BoundScan> in = zone -> new CompiledPlan(
                        plan(),
                        SqlDialect.of(compiled.rules()),
                        snapshot.clock().withZone(zone))
                .bind(load, Map.of(), Map.of());
        BoundScan west = in.apply(ZoneOffset.ofHours(-12));
        BoundScan east = in.apply(ZoneOffset.ofHours(14));
        if (west.now() != null
                && !(west.isValid() && east.isValid() && sql(west).equals(sql(east)))) {
            throw new ExtractorFailure(
                    FailureCode.WRONG_SETTING,
                    Excerpt.of(name())
                            + " has a relative date, and this login cannot see the server's time zone. Check it with"
                            + " SHOW timezone in psql, and name it once, as in: ALTER ROLE CURRENT_USER SET timezone = "
                            + Excerpt.printable("'" + snapshot.guessedZone().get() + "'"));
        }
    }

    /** The bound form of a valid query, as plain data. */
    static BoundSql sql(BoundScan query) {
        return new BoundSql(query.sql(), query.binds());
    }

    /** Such a file asks for every update. An exact load gives that, and knows when the version is not enough. */
    private boolean watchesVersion() {
        return plan().stamps().stream().anyMatch(column -> column.type().equals(ColumnType.ROW_VERSION))
                && JdbcDialect.of(compiled.rules()).historyQuery() != null;
    }
}
