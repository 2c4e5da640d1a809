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
import dev.joinc.itests.simulation.SimulatedConnection;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Several readers on each dialect. The vendors' statements run on the simulations. */
@Timeout(120)
class ReadersTest extends FolderTest {
    private static final int ROWS = 24_000;

    private final List<String> statements = new CopyOnWriteArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();

    @BeforeEach
    void fill() throws SQLException {
        SimulatedConnection.prepare(source.connection());
        source.execute("CREATE TABLE T (MANDT VARCHAR(3), ID INT, V INT, PRIMARY KEY (MANDT, ID))"
                + " AS SELECT '100', X, 0 FROM SYSTEM_RANGE(1, " + ROWS + "); CREATE VIEW W AS TABLE T");
    }

    @ParameterizedTest
    @CsvSource({
        "H2, RAND(), RAND()",
        "ORACLE, SAMPLE BLOCK, ORA_HASH",
        "MSSQL, PERCENT, NEWID()",
        "HANA, TABLESAMPLE, RAND()"
    })
    void aTableIsSampledByBlocksAndAViewByRows(Dialect dialect, String byBlocks, String byRows) throws Exception {
        load(dialect, "tables: [{table: T}, {table: W, primaryKey: [MANDT, ID]}]", Load.FULL, sql -> {});

        assertThat(rows("T.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(rows("W.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(statements).anyMatch(sql -> sql.contains(byBlocks)).anyMatch(sql -> sql.contains(byRows));
        assertThat(statements).filteredOn(ReadersTest::isRange).hasSize(2 * 16);
        assertThat(notes).anyMatch(note -> note.contains("cannot share a snapshot"));
    }

    @Test
    void aKeyScanIsSplitToo() throws Exception {
        String yaml = "tables: [{table: T, watch: [V]}]";
        load(Dialect.H2, yaml, Load.FULL, sql -> {});
        source.execute("UPDATE T SET V = 1 WHERE MOD(ID, 6000) = 0");
        statements.clear();
        load(Dialect.H2, yaml, Load.DELTA, sql -> {});

        assertThat(statements).filteredOn(ReadersTest::isRange).hasSize(16);
        assertThat(rows("T.delta-000001.csv")).hasSize(4);
    }

    @Test
    void aWholeReadThatFindsTheSameRowsInAnotherOrderLeavesTheFileAlone() throws Exception {
        load(Dialect.H2, "tables: [{table: T, pseudonymize: [ID]}]", Load.DELTA, sql -> {});
        Object before = Files.getAttribute(out.resolve("T.csv"), "unix:ino");
        load(Dialect.H2, "tables: [{table: T, pseudonymize: [ID]}]", Load.DELTA, sql -> {});

        assertThat(Files.getAttribute(out.resolve("T.csv"), "unix:ino")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit: 23000", "pseudonymize: [MANDT]", "changeDate: {column: V}, keyScan: false"})
    void someTablesStayInOnePiece(String setting) throws Exception {
        load(Dialect.H2, "tables: [{table: T, " + setting + "}]", Load.FULL, sql -> {});

        assertThat(statements).noneMatch(ReadersTest::isRange);
        assertThat(rows("T.csv")).hasSize(setting.startsWith("limit") ? 23_000 : ROWS);
    }

    @Test
    void aSnapshotThatOneReaderLosesIsTakenAgain() throws Exception {
        var losses = new AtomicInteger(1);
        Intercepted losing = sql -> {
            if (isRange(sql) && losses.getAndDecrement() > 0) {
                throw new SQLException("ORA-01555: snapshot too old", "72000", 1555);
            }
        };
        load(Dialect.ORACLE, "tables: [{table: T}]", Load.FULL, losing);

        assertThat(rows("T.csv")).hasSize(ROWS).doesNotHaveDuplicates();
        assertThat(notes).anyMatch(note -> note.contains("Retry 1 of 3"));
        losses.set(100);
        assertThatThrownBy(() -> load(Dialect.ORACLE, "tables: [{table: T}]", Load.FULL, losing))
                .hasMessageContaining("ORA-01555");
    }

    /** No Oracle runs here, so this shows only the order of the statements that its manual asks for. */
    @Test
    void onOracleEveryReaderGoesToOneChangeNumberAndLeavesItInTheEnd() throws Exception {
        var sessions = new CopyOnWriteArrayList<List<String>>();
        var begun = new Phaser(4);
        var file = ExtractionFile.parse("f", "tables: [{table: T}]");
        Database.Connector connector = () -> {
            var session = new CopyOnWriteArrayList<String>();
            sessions.add(session);
            // A reader is opened only while work is waiting, so no range may end before all have begun.
            return Intercepted.over(
                    SimulatedConnection.withFlashback(DriverManager.getConnection(source.url()), session), sql -> {
                        if (isRange(sql)) {
                            begun.arriveAndAwaitAdvance();
                        }
                    });
        };
        try (Database database = Database.connect(connector, Dialect.ORACLE)) {
            new Job(file, file.tables(), database, Options.of(Load.FULL).withBytesPerRange(10_000))
                    .extract(out, output -> {});
        }

        assertThat(rows("T.csv")).hasSize(ROWS);
        assertThat(sessions)
                .hasSize(4)
                .allSatisfy(session -> assertThat(String.join(" ", session)).matches("enable 4711( read)+ disable"));
    }

    @Test
    void theNumberOfReadersAndTheFormatAreChecked() throws Exception {
        given("tables: [{table: T}]");

        assertThat(run("--readers", "0").expect(2).err()).contains("from 1 to 64");
        assertThat(run("--format", "orc").expect(2).err()).contains("PARQUET");
        assertThat(Cli.run("run", file, "--url", source.url(), "--format", "parquet")
                        .expect(2)
                        .err())
                .contains("need --out");
        assertThat(run("--format", "Parquet", "--readers", "2").expect(0).out()).contains("24,000 rows", "T.parquet");
    }

    private static boolean isRange(String sql) {
        return sql.matches("(?s).*ID. (<|>=) .*");
    }

    private void load(Dialect dialect, String yaml, Load load, Intercepted interception) throws Exception {
        var file = ExtractionFile.parse("f", yaml);
        Database.Connector connector = () -> {
            Connection real = DriverManager.getConnection(source.url());
            return Intercepted.over(
                    dialect == Dialect.H2 ? real : SimulatedConnection.over(real, dialect, UnaryOperator.identity()),
                    sql -> {
                        statements.add(sql);
                        interception.before(sql);
                    });
        };
        Options options = Options.of(load)
                .withReaders(4)
                .withRetryWait(Duration.ZERO)
                .withBytesPerRange(10_000)
                .withPseudonymKey(Cli.KEY)
                .withListener(new Listener() {
                    @Override
                    public void note(String message) {
                        notes.add(message);
                    }
                });
        try (Database database = Database.connect(connector, dialect)) {
            new Job(file, file.tables(), database, options).extract(out, output -> {});
        }
    }
}
