package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.itests.conformance.Engine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real standby of the tests' server, with max_standby_streaming_delay = 0, ends the sessions that hold it up. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StandbyOnPostgresTest extends FolderTest {
    private static final String STANDBY = System.getenv("JOINC_STANDBY_URL");

    @Override
    Scratch open() throws SQLException {
        assumeTrue(STANDBY != null, "set JOINC_STANDBY_URL to run the tests that need a standby");
        return Scratch.postgres();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aRunGoesOnAfterTheStandbyHasEndedItsConnections(int readers) throws Exception {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t SELECT generate_series(1, 8000), 1; ANALYZE t");
        awaitReplay();
        String url = STANDBY + "&currentSchema=" + source.connection().getSchema();
        var disturbed = new AtomicBoolean();
        Database.Connector connector = () -> Intercepted.over(DriverManager.getConnection(url), sql -> {
            if (sql.contains("\"v\"") && !disturbed.getAndSet(true)) {
                source.execute("UPDATE t SET v = 2");
                source.execute("VACUUM (TRUNCATE false) t");
                awaitReplay();
            }
        });
        var notes = new CopyOnWriteArrayList<String>();
        Options options = Options.of(Load.FULL)
                .withReaders(readers)
                .withRetryWait(Duration.ZERO)
                .withBytesPerRange(10_000)
                .withListener(new Listener() {
                    @Override
                    public void note(String message) {
                        notes.add(message);
                    }
                });
        ExtractionFile tables = ExtractionFile.parse("f", "tables: [{table: t}]");

        try (Database database = Database.connect(connector, Dialect.POSTGRES)) {
            new Job(tables, tables.tables(), database, options).extract(out, output -> {});
        }

        assertThat(rows("t.csv")).hasSize(8000).doesNotHaveDuplicates().allMatch(row -> row.endsWith(",2"));
        assertThat(notes).anyMatch(note -> note.contains("Retry 1 of 3"));
    }

    @Test
    void theZoneOnTheServersCommandLineIsTheRuns() throws Exception {
        source.execute("CREATE VIEW t AS SELECT current_setting('TimeZone') AS v");
        awaitReplay();
        given("tables: [{table: t}]");

        Cli.run(
                        "run",
                        file,
                        "--url",
                        STANDBY + "&currentSchema=" + source.connection().getSchema(),
                        "--out",
                        out)
                .expect(0);

        assertThat(rows("t.csv")).containsExactly("Asia/Kolkata");
    }

    /** The new table is there so that a commit sends all that came before it. */
    private void awaitReplay() throws SQLException {
        source.execute("CREATE TABLE mark (); DROP TABLE mark");
        String reached = "SELECT pg_last_wal_replay_lsn() >= '%s'"
                .formatted(
                        source.column("SELECT pg_current_wal_flush_lsn()::text").get(0));
        while (true) {
            try (Connection standby = DriverManager.getConnection(STANDBY)) {
                if (Engine.firstColumn(standby, reached, List.of()).contains(true)) {
                    return;
                }
            } catch (SQLException cancelled) {
                // This question has a snapshot too, which the standby may take away.
                assertThat(cancelled.getSQLState()).isEqualTo("40001");
            }
            LockSupport.parkNanos(10_000_000);
        }
    }
}
