package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Source;
import dev.joinc.dialects.Checksum;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the stamp of each table of a load: its row version, or else a checksum that the server has proved, or none. */
public final class Stamps {
    private final Run run;
    private final Map<String, Stamp> byTable = new ConcurrentHashMap<>();
    private boolean restarted;

    /**
     * This must come before any row is read, because a probe that fails can end the transaction.
     *
     * @param distrusted the methods that have missed a change of a table
     * @param exact whether a table's load compares stamps. Any other stays plain SQL, and takes no checksums
     */
    public Stamps(Run run, Function<TablePlan, List<String>> distrusted, java.util.function.Predicate<TablePlan> exact)
            throws ExtractorFailure {
        this.run = run;
        for (TablePlan table : run.tables()) {
            byTable.put(table.name(), choose(table, distrusted.apply(table), exact.test(table)));
        }
        if (restarted) {
            run.readers().renew();
        }
    }

    /** Whether a load trusts what the table's file says of its updates. */
    static boolean isQuick(Run run, TablePlan table) {
        return run.options().load() == Load.DELTA
                && table.hasDeltaSettings()
                && (run.options().quick() || !table.entry().extraction().keyScan());
    }

    /** The methods that have missed a change of a table. A full load gives them another chance. */
    static List<String> distrusted(Run run, @Nullable TableState state) {
        TableState.Index index = state == null || run.options().load() == Load.FULL ? null : state.keyIndex();
        return index == null ? List.of() : Objects.requireNonNullElse(index.distrusted(), List.of());
    }

    public Stamp of(TablePlan table) {
        return requireNonNull(byTable.get(table.name()));
    }

    /** Goes on without a table's checksum, which the server has refused on its real rows. */
    public void giveUp(TablePlan table, ExtractorFailure refusal) {
        byTable.put(table.name(), refused(refusal));
    }

    private Stamp choose(TablePlan table, List<String> distrusted, boolean exact) throws ExtractorFailure {
        if (table.key().isEmpty()) {
            return Stamp.NONE;
        }
        Optional<Stamp> version = distrusted.contains(Stamp.VERSION) ? Optional.empty() : rowVersion(table);
        if (version.isPresent() || !exact) {

            return version.orElse(Stamp.NONE);
        }
        return distrusted.contains(Stamp.CHECKSUM)
                ? Stamp.none("its checksum has missed a change before. After a full load, joinc tries it again")
                : checksum(table);
    }

    private Optional<Stamp> rowVersion(TablePlan table) throws ExtractorFailure {
        Source source = table.plan().source();
        var basis = new TreeMap<>(run.snapshot()
                .versionBasis(
                        source.schema(),
                        source.table(),
                        table.declarations(table.written()).keySet()));
        DatabaseRules rules = table.compiled().rules();
        Map<String, ColumnType> readable = requireNonNull(table.plan().described()).columns().all().stream()
                .collect(Collectors.toMap(Catalog.Column::name, rules::typeOf, (first, second) -> first));
        var columns = new TreeMap<>(JdbcDialect.of(rules).rowVersion(readable, basis.size() > 1));
        basis.replaceAll((stored, facts) -> Digest.of(facts + columns.keySet()));
        List<Expression> values = columns.entrySet().stream()
                .<Expression>map(column ->
                        new Expression.Column(source, column.getKey(), column.getValue(), false, Place.NOWHERE))
                .toList();
        return basis.isEmpty() || values.isEmpty()
                ? Optional.empty()
                : Optional.of(new Stamp(values, new TableState.Stamping(Stamp.VERSION, basis), ""));
    }

    private Stamp checksum(TablePlan table) throws ExtractorFailure {
        Checksum written = table.compiled().checksum();
        if (!(written instanceof Checksum.Supported checksum)) {
            return Stamp.none(((Checksum.Unsupported) written).reason());
        }
        List<String> results;
        try {
            results =
                    run.database().ask("Proving the checksum of " + Excerpt.of(table.name()), checksum.probe()).stream()
                            .map(row -> row.get(0))
                            .toList();
        } catch (ExtractorFailure refusal) {
            if (!mayBeRefusal(refusal)) {
                throw refusal;
            }
            run.database().restart(List.of());
            restarted = true;
            return refused(refusal);
        }
        return checksum.passes(results)
                ? new Stamp(
                        List.of(checksum.expression()),
                        new TableState.Stamping(Stamp.CHECKSUM, Map.of("sql", Digest.of(checksum.probe()))),
                        "")
                : Stamp.none("this server's checksum does not tell nearly equal rows apart");
    }

    /** Whether a statement's checksum could be the cause of its failure. A read without one settles that. */
    public static boolean mayBeRefusal(ExtractorFailure failure) {
        return failure.databaseCode().isPresent()
                && !failure.code().isRetryable()
                && failure.code() != FailureCode.UNREADABLE_VALUE;
    }

    private static Stamp refused(ExtractorFailure refusal) {
        return Stamp.none(
                "the server refuses its checksum (" + refusal.databaseCode().orElseThrow() + ")");
    }
}
