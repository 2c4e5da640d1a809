package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Login;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several readers on a real server, beside sessions that write, lock and kill. */
@Timeout(120)
class ReadersOnPostgresTest extends FolderTest {
    private static final int ROWS = 30_000;

    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<String> statements = new CopyOnWriteArrayList<>();

    @Override
    Scratch open() throws SQLException {
        return Scratch.postgres();
    }

    @Test
    void underAWriterFourReadersShowOneStateOfAllTables() throws Exception {
        source.execute("""
                CREATE TABLE a AS SELECT n id, 100 amount FROM generate_series(1, 30000) n;
                CREATE TABLE b AS TABLE a; ALTER TABLE a ADD PRIMARY KEY (id); ALTER TABLE b ADD PRIMARY KEY (id);
                CREATE VIEW c AS TABLE b; ANALYZE a, b""");
        var writes = new AtomicInteger();
        // Before each statement of any reader, money moves between the tables, and rows move between the ranges.
        Intercepted writer = sql -> {
            int n = writes.incrementAndGet();
            synchronized (source) {
                source.execute(("UPDATE a SET amount = amount - 1, id = -id WHERE abs(id) %% 3000 = %1$d;"
                                + "UPDATE b SET amount = amount + 1, id = -id WHERE abs(id) %% 3000 = %1$d")
                        .formatted(n));
            }
        };
        for (Load load : Load.values()) {
            load(
                    "tables: [{table: a, watch: [amount]}, {table: b}, {table: c, primaryKey: [id], watch: [amount]}]",
                    source.url(),
                    Options.of(load),
                    writer);

            Map<String, Integer> first = amounts("a.csv");
            assertThat(first).hasSize(ROWS).containsValue(99);
            first.replaceAll((id, amount) -> 200 - amount);
            assertThat(amounts("b.csv").equals(first)).as("b mirrors a").isTrue();
            assertThat(amounts("c.csv").equals(first)).as("its view does too").isTrue();
        }
        assertThat(statements)
                .filteredOn(sql -> sql.matches("(?s).*(ctid|id.) (<|>=) .*"))
                .hasSizeGreaterThanOrEqualTo(2 * 3 * 16);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (k varchar(9) COLLATE \"de-x-icu\", n int); CREATE VIEW v AS TABLE t",
                "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1-kn', deterministic = false);"
                        + " CREATE TABLE t (k varchar(9) COLLATE loose, n int); CREATE VIEW v AS TABLE t",
                "CREATE TABLE t (k varchar(9), n int) PARTITION BY RANGE (n); CREATE TABLE t1 PARTITION OF t DEFAULT;"
                        + " CREATE TABLE t2 PARTITION OF t FOR VALUES FROM (0) TO (9000); CREATE VIEW v AS TABLE t"
            })
    void collationsPartitionsAndStaleStatisticsLoseNoRow(String definition) throws Exception {
        source.execute(definition + """
                ; INSERT INTO t SELECT (ARRAY['a', 'A', 'ä', 'Z', 'b', '10', '9', '_', NULL])[1 + n % 9], n
                FROM generate_series(1, 60000) n;
                ANALYZE t; DELETE FROM t WHERE n > 30000""");
        load("tables: [{table: t}, {table: v, primaryKey: [k, n]}]", source.url(), Options.of(Load.FULL), sql -> {});

        assertThat(rows("t.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(rows("v.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(statements)
                .filteredOn(sql -> sql.matches("(?s).*ctid (<|>=) .*"))
                .hasSize(16);
        assertThat(statements)
                .filteredOn(sql -> sql.matches("(?s).*\"k\" (<|>|=).*"))
                .hasSizeBetween(4, 16);
    }

    @Test
    void aServerThatGrantsFewerConnectionsOnlyMakesTheRunSlower() throws Exception {
        Scratch.Guest guest = source.guest();
        source.execute("CREATE TABLE t AS SELECT generate_series(1, 30000) n; ANALYZE t; GRANT SELECT ON t TO "
                + guest.name() + "; ALTER ROLE " + guest.name() + " CONNECTION LIMIT 1");
        load("tables: [{table: t}]", guest.url(), Options.of(Load.FULL), sql -> {
            while (sql.contains("ctid >=") && notes.isEmpty()) {
                Thread.onSpinWait();
            }
        });

        assertThat(rows("t.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(notes).singleElement().asString().contains("fewer than 4 readers", "too many connections");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLostConnectionOrACancelStopsEveryReaderAndChangesNothing(boolean kill) throws Exception {
        String name = source.connection().getSchema();
        source.execute("""
                CREATE TABLE t AS SELECT generate_series(1, 30000) id; CREATE TABLE pause AS SELECT 0 seconds;
                CREATE FUNCTION slowly(id int) RETURNS int STABLE LANGUAGE sql
                AS 'SELECT id FROM pg_sleep((TABLE pause))';
                CREATE VIEW v AS SELECT id, slowly(id) slow FROM t""");
        var tables = ExtractionFile.parse("f", "tables: [{table: v, primaryKey: [id]}]");
        load("tables: [{table: v, primaryKey: [id]}]", source.url(), Options.of(Load.FULL), sql -> {});
        String before = state() + rows("v.csv");
        source.execute("UPDATE pause SET seconds = 1000");
        String sleepers = "FROM pg_stat_activity WHERE application_name = '" + name + "' AND wait_event = 'PgSleep'";

        try (Database database =
                new Login(source.url() + "&ApplicationName=" + name, null, List.of()).connect(null, null)) {
            var run = new FutureTask<>(() -> {
                new Job(
                                tables,
                                tables.tables(),
                                database,
                                Options.of(Load.FULL).withBytesPerRange(10_000).withRetries(0))
                        .extract(out, output -> {});
                return true;
            });
            new Thread(run).start();
            while (source.column("SELECT pid " + sleepers).size() < 4 && !run.isDone()) {
                Thread.sleep(20);
            }
            if (kill) {
                source.execute("SELECT pg_terminate_backend(max(pid)) " + sleepers);
            } else {
                database.cancel();
            }
            assertThatThrownBy(run::get).cause().hasMessageContaining(kill ? "was lost" : "it was cancelled");
        }

        assertThat(source.column("SELECT pid " + sleepers)).isEmpty();
        assertThat(state() + rows("v.csv")).isEqualTo(before);
        assertThat(Cli.files(out)).containsExactly("v.csv");
    }

    private Map<String, Integer> amounts(String name) throws IOException {
        return rows(name).stream()
                .map(row -> row.split(","))
                .collect(Collectors.toMap(row -> row[0], row -> Integer.valueOf(row[1])));
    }

    /** It names no number of readers, so there are the usual four. */
    private void load(String yaml, String url, Options options, Intercepted interception) throws Exception {
        var tables = ExtractionFile.parse("f", yaml);
        var listener = new Listener() {
            @Override
            public void note(String message) {
                notes.add(message);
            }
        };
        Database.Connector connector = () -> Intercepted.over(DriverManager.getConnection(url), sql -> {
            statements.add(sql);
            interception.before(sql);
        });
        try (Database database = Database.connect(connector, Dialect.POSTGRES)) {
            new Job(
                            tables,
                            tables.tables(),
                            database,
                            options.withBytesPerRange(10_000).withListener(listener))
                    .extract(out, output -> {});
        }
    }
}
