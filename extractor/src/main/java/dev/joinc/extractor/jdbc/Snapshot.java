package dev.joinc.extractor.jdbc;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Extraction;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.grammar.Excerpt;
import java.io.Serializable;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one state of a database that a run reads. */
public final class Snapshot {
    private static final String DOING = "Starting to read";
    private static final int USUAL_READERS = 4;

    private final Database database;
    private final JdbcDialect server;
    private final CatalogReader tables;

    /** The statements that start it: its locks and settings. */
    private final List<String> opening = new ArrayList<>();

    /** The same for a connection that joins it, which must not wait for a lock. */
    private final List<String> joining = new ArrayList<>();

    private final Map<List<String>, Metadata.Relation> relations = new HashMap<>();
    private final Map<List<String>, Size> sizes = new HashMap<>();
    private final Set<String> viewsWithoutClient = new HashSet<>();
    private final KeyIndexes indexes = new KeyIndexes();
    private final HiddenData hidden;
    private final long openRowVersion;
    private final boolean consistent;
    private final String instance;
    private final String source;
    private final RowVersions versions;
    private final Clock clock;
    private final Optional<String> guessedZone;
    private final Catalog catalog;
    private final boolean toShare;
    private boolean allLocked = true;
    private boolean allPlain;
    private @Nullable String withoutTransaction;
    private @Nullable Entry shared;

    /**
     * What the server knows of a table without reading it.
     *
     * @param rows about how many it has, or null for a view and for a table without statistics
     * @param positionColumn the pseudocolumn that says where a row is stored, if ranges can go by it
     */
    public record Size(@Nullable Long rows, @Nullable String positionColumn) {}

    /**
     * How another connection starts to read. It is plain data, so it can travel to another machine.
     *
     * @param allLocked whether nobody can empty or replace any of the tables meanwhile
     */
    public record Entry(List<String> beginning, List<String> undo, boolean allLocked) implements Serializable {
        /** Ends a connection's transaction, and starts this one. */
        public void enter(Database connection) throws ExtractorFailure {
            connection.restart(beginning, undo);
        }

        /** Fails if a connection has read a table that was emptied or replaced, so that it may have seemed empty. */
        public void requireIntact(Database connection) throws ExtractorFailure {
            List<List<String>> replaced = allLocked
                    ? List.of()
                    : connection.ask(DOING, connection.server().replacedTablesQuery());
            if (!replaced.isEmpty()) {
                throw Failures.of("Reading " + Excerpt.of(replaced.get(0).get(0)) + " failed", JdbcDialect.Cause.DDL)
                        .as(FailureCode.SNAPSHOT_LOST);
            }
        }
    }

    /**
     * Starts a new transaction for the tables that some extractions name.
     *
     * @param visibleRows whether the rows that the login sees are meant; if not, a table that may hide some is refused
     * @param toShare whether other connections may come to read it
     */
    public Snapshot(Database database, List<Extraction> extractions, boolean visibleRows, boolean toShare)
            throws ExtractorFailure {
        this.toShare = toShare && database.canOpenAnother();
        this.database = database;
        this.server = database.server();
        this.tables = CatalogReader.find(database, extractions, null);
        this.allPlain = extractions.stream()
                .flatMap(extraction -> extraction.watch().stream())
                .noneMatch(column ->
                        column.equalsIgnoreCase(database.dialect().rules().rowVersionColumn()));
        var grants = new Grants(database);
        this.hidden = new HiddenData(database, grants, visibleRows);
        for (TableDescriber table : tables.tables()) {
            Lineage lineage = Lineage.of(database, table, grants);
            hidden.examine(table.relation(), lineage);
            prepare(table);
            allowFor(lineage);
        }
        if (!visibleRows) {
            // This also finds the policies on the tables behind a view.
            Stream.ofNullable(server.forbidHiddenRows()).forEach(this::addSetting);
        }
        List<String> zone = firstAnswer(database, server.zoneQueries());
        zone.stream().limit(1).forEach(this::addSetting);
        this.guessedZone = zone.stream().skip(1).filter(name -> !name.isEmpty()).findFirst();
        List<List<String>> isolation = database.wantsSnapshot() && withoutTransaction == null
                ? database.askIfPossible(DOING, server.snapshotQuery())
                : List.of();
        isolation.forEach(row -> addSetting(row.get(0)));
        this.consistent = server.snapshotQuery() == null || !isolation.isEmpty();
        if (!consistent) {
            indexes.choose(database, tables.tables());
        }
        this.instance = identify(database);
        List<List<String>> group = database.askIfPossible(DOING, server.replicaGroupQuery());
        this.source = group.isEmpty() ? instance : nameOf(group.get(0));
        this.versions = new RowVersions(database);
        // This comes before the snapshot, which then holds every row with a lower version.
        this.openRowVersion = database.askIfPossible(DOING, server.openRowVersionQuery()).stream()
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .findFirst()
                .orElse(0);
        begin();
        this.clock = stoppedAt(database.ask(DOING, server.clockQuery()).get(0));
        this.catalog = tables.describe();
    }

    /** The tables as they are in it. */
    public Catalog catalog() {
        return catalog;
    }

    /** The index through which a table must be read, so that no row is missed that moves meanwhile. */
    public Optional<String> keyIndexOf(@Nullable String schema, String table) {
        return Optional.ofNullable(relations.get(List.of(schemaOf(schema), table)))
                .flatMap(indexes::of);
    }

    /** The lowest {@code rowversion} that may be committed after its start, or 0 if that is not known. */
    public long openRowVersion() {
        return openRowVersion;
    }

    /** The database, as the server names itself. */
    public String source() {
        return source;
    }

    /** Whether an earlier {@link #source} means this database. One that can fail over is also known by its server. */
    public boolean isOf(String earlierSource) {
        return earlierSource.equals(source) || earlierSource.equals(instance);
    }

    /** The server's clock, stopped at the start. */
    public Clock clock() {
        return clock;
    }

    /** The zone of that clock, if the login cannot find out whether it is really its own. */
    public Optional<String> guessedZone() {
        return guessedZone;
    }

    /** Whether all statements really see the same rows. */
    public boolean isConsistent() {
        return consistent;
    }

    /** Whether other connections can read this very snapshot, for as long as its own stays open. */
    boolean isShared() {
        return shared != null;
    }

    /** How many connections read it, unless the user says otherwise. */
    public int usualReaders() {
        return shared != null ? USUAL_READERS : 1;
    }

    /** The way into it if it is shared, and otherwise into a new transaction with the same settings. */
    public Entry entry() {
        return shared != null ? shared : new Entry(concat(server.beginReading(), opening), List.of(), allLocked);
    }

    /** The schema in which a table was found. A null schema is the default one. */
    public String schemaOf(@Nullable String schema) {
        return Objects.requireNonNullElse(schema, catalog.schemas().all().get(0).name());
    }

    /** What the server knew at the start of a table that the extractions name. */
    public Size sizeOf(@Nullable String schema, String table) {
        return sizes.getOrDefault(List.of(schemaOf(schema), table), new Size(null, null));
    }

    /**
     * What the row versions of a table rest on, for each stored table behind it. A version stands for the same values of
     * some columns only while that text stays the same. There is none if versions do not show all their changes. No other
     * work may be running.
     */
    public Map<String, String> versionBasis(@Nullable String schema, String table, Set<String> columns)
            throws ExtractorFailure {
        Metadata.Relation relation = relations.get(List.of(schemaOf(schema), table));
        return relation == null ? Map.of() : versions.basis(relation, columns);
    }

    /** Fails if the login would get masks for a column of a table that the extractions name. */
    public void requireUnmasked(@Nullable String schema, String table, String column) throws ExtractorFailure {
        hidden.requireUnmasked(Objects.requireNonNull(relations.get(List.of(schemaOf(schema), table))), column);
    }

    /** Lets a further connection read, unless the URL has led it to another server. */
    void admit(Database other) throws ExtractorFailure {
        if (!identify(other).equals(instance)) {
            throw new ExtractorFailure(
                    FailureCode.WRONG_SETTING, "A further connection reached another server than the first.");
        }
        entry().enter(other);
    }

    /** What someone who starts a run should know about it. */
    public List<String> notes() {
        var notes = new ArrayList<>(hidden.notes());
        tables.tables().forEach(table -> table.note().ifPresent(notes::add));
        notes.addAll(tables.notes());
        notes.addAll(indexes.notes());
        if (withoutTransaction != null) {
            notes.add(
                    withoutTransaction
                            + " is memory-optimized, so this run has no snapshot, and its tables show different moments. Load the other tables in a run of their own.");
        } else if (!consistent && database.wantsSnapshot()) {
            notes.add(
                    "This database allows no snapshot, so the tables of a run show different moments. Have ALLOW_SNAPSHOT_ISOLATION turned on for it.");
        }
        return notes;
    }

    /**
     * Whether a table is a view that may test an SAP client in a way that does not show, while the session has none.
     */
    public boolean mayLackClient(String table) {
        return viewsWithoutClient.contains(table);
    }

    /** Goes on in a new transaction. The clock stays, so that no cursor passes the rows of the first one. */
    public void renew() throws ExtractorFailure {
        // A standby ends the connection whose idle transaction holds it up.
        if (database.recover() && !(identify(database).equals(instance) && versions.historyIsAsBefore())) {
            throw new ExtractorFailure(
                    FailureCode.CONNECTION_LOST,
                    "Reading failed: the connection was lost, and the server has been restarted or replaced. Run it again.");
        }
        begin();
        if (!tables.describe().equals(catalog) || !versions.areAsBefore()) {
            throw Failures.of("Reading failed", JdbcDialect.Cause.DDL);
        }
    }

    private void prepare(TableDescriber described) throws ExtractorFailure {
        Metadata.Relation table = described.relation();
        String name = Excerpt.of(table.name());
        // A public synonym has no schema, and is found in the default one.
        relations.put(List.of(Objects.requireNonNullElse(table.schema(), tables.defaultSchema()), table.name()), table);
        for (List<String> view : described.ask(server.missingClientQuery())) {
            if (!view.get(0).isEmpty()) {
                throw new ExtractorFailure(
                        FailureCode.HIDDEN_ROWS,
                        name + " would be empty, because it tests the session variable " + view.get(0)
                                + ", which is not set. Name the SAP client, as in --sap-client 100.");
            }
            viewsWithoutClient.add(table.name());
        }
        List<List<String>> locks = described.ask(server.lockQuery());
        locks.forEach(row -> opening.add(row.get(0)));
        locks.forEach(row -> joining.add(row.get(1)));
        allLocked &= !locks.isEmpty();
        // Not every database can sample a table through its synonym.
        if (table.name().equals(table.baseName()) && Objects.equals(table.schema(), table.baseSchema())) {
            sizes.put(List.of(String.valueOf(table.schema()), table.name()), measure(described));
        }
    }

    /** What lies behind a name can rule out a way of reading. */
    private void allowFor(Lineage lineage) throws ExtractorFailure {
        allPlain &= lineage.gap().isEmpty();
        for (Metadata.Name table : lineage.all()) {
            for (List<String> row :
                    database.askIfPossible(DOING, server.autoCommitQuery(), table.schema(), table.name())) {
                addSetting(row.get(0));
                withoutTransaction = table.label();
            }
        }
    }

    /** Statistics that say zero may never have been gathered. */
    private Size measure(TableDescriber described) throws ExtractorFailure {
        Long rows = described.ask(server.rowEstimateQuery()).stream()
                .map(row -> row.get(0))
                .filter(number -> number.matches("[1-9][0-9]{0,17}"))
                .map(Long::valueOf)
                .findFirst()
                .orElse(null);
        List<List<String>> position = described.ask(server.rowPositionQuery());
        return new Size(rows, position.isEmpty() ? null : position.get(0).get(0));
    }

    private void addSetting(String statement) {
        opening.add(statement);
        joining.add(statement);
    }

    /** The first query fixes the snapshot, so the locks must come before it. */
    private void begin() throws ExtractorFailure {
        database.restart(opening);
        JdbcDialect.Sharing sharing = toShare ? server.sharing() : null;
        shared = null;
        if (sharing != null && (allPlain || !sharing.onlyPlainReads())) {
            try {
                String name = database.ask(DOING, sharing.exportQuery()).get(0).get(0);
                var entry = new Entry(concat(sharing.begin().apply(name), joining), sharing.end(), allLocked);
                if (sharing.exporterBeginsAgain()) {
                    entry.enter(database);
                }
                shared = entry;
            } catch (ExtractorFailure notAllowed) {
                // If the connection itself has failed, so does this.
                database.restart(opening);
            }
        }
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private String identify(Database connection) throws ExtractorFailure {
        return nameOf(firstAnswer(connection, server.identityQueries()));
    }

    private String nameOf(List<String> names) {
        return (database.dialect().id() + " " + String.join(" ", names)).strip();
    }

    /** The first row of the first query that the login may run and that gives any; empty if there is none. */
    private static List<String> firstAnswer(Database connection, List<String> queries) throws ExtractorFailure {
        for (String query : queries) {
            List<List<String>> rows = connection.askIfPossible(DOING, query);
            if (!rows.isEmpty()) {
                return rows.get(0);
            }
        }
        return List.of();
    }

    /** The local time and that in UTC may have been read a moment apart, but no offset has seconds. */
    private static Clock stoppedAt(List<String> readings) {
        List<LocalDateTime> times = readings.stream()
                .map(text -> LocalDateTime.parse(text.strip().replace(' ', 'T')))
                .toList();
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(60
                * (int) Math.round(Duration.between(times.get(1), times.get(0)).toSeconds() / 60.0));
        return Clock.fixed(times.get(0).toInstant(offset), offset);
    }
}
