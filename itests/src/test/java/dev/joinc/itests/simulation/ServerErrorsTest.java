package dev.joinc.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.DataReport;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.itests.Intercepted;
import dev.joinc.itests.Scratch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A simulated server answers with one of its vendor's errors. */
class ServerErrorsTest {
    private final List<String> notes = new ArrayList<>();
    private final Options options = Options.of(Load.FULL).withListener(new Listener() {
        @Override
        public void note(String message) {
            notes.add(message);
        }
    });

    @TempDir
    Path folder;

    private Scratch source;
    private ExtractionFile file;

    @BeforeEach
    void givenTwoTables() throws Exception {
        source = Scratch.h2();
        SimulatedConnection.prepare(source.connection());
        source.execute(
                "CREATE TABLE A (ID INT PRIMARY KEY) AS VALUES 1; CREATE TABLE B (ID INT PRIMARY KEY) AS VALUES 1");
        file = ExtractionFile.parse("f", "tables: [{table: A}, {table: B}]");
    }

    @AfterEach
    void dropThem() throws SQLException {
        source.close();
    }

    @Test
    void aSnapshotThatHasGrownTooOldCostsOnlyItsTable() throws Exception {
        extractWhileReadingBFails(1555, 1);
        assertThat(folder.resolve("A.csv")).hasContent("ID\n1");
        assertThat(folder.resolve("B.csv")).hasContent("ID\n2");
        assertThat(notes)
                .singleElement()
                .asString()
                .contains("`B` and the other tables that are not done are read as of now");
    }

    @Test
    void aDeadlockIsRetriedAndAllTablesShowTheLaterMoment() throws Exception {
        extractWhileReadingBFails(60, 1);
        assertThat(folder.resolve("A.csv")).hasContent("ID\n2");
        assertThat(folder.resolve("B.csv")).hasContent("ID\n2");
    }

    @ParameterizedTest
    @CsvSource({"1555, 8, quieter hour", "1466, 1, was altered"})
    void aLossInEveryAttemptOrAnAlteredTableEndsTheRun(int code, int times, String advice) {
        assertThatThrownBy(() -> extractWhileReadingBFails(code, times)).hasMessageContainingAll("Reading `B`", advice);
        assertThat(folder.resolve("A.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"ORACLE, 1039, behind each view", "MSSQL, 262, SHOWPLAN", "HANA, 258, OPTIMIZER ADMIN"})
    void aPlanThatIsRefusedNamesThePrivilegeAndKeepsTheCounts(Dialect dialect, int code, String privilege)
            throws Exception {
        JdbcDialect server = JdbcDialect.of(dialect.rules());
        Vendor vendor = Vendor.of(dialect);
        Connection connection =
                SimulatedConnection.translating(DriverManager.getConnection(source.url()), dialect, sql -> {
                    if (sql.equals(server.explain("").get(0))) {
                        throw new SQLException("refused", "42000", code);
                    }
                    return server.endExplain().contains(sql) ? "SELECT 1 WHERE 1 = 0" : vendor.translate(sql);
                });
        try (Database database = Database.over(connection, dialect)) {
            assertThat(new Job(file, file.tables(), database, options)
                            .check(true)
                            .get(1)
                            .steps())
                    .extracting(DataReport.Step::rows)
                    .containsExactly(1L);
        }
        assertThat(notes).anyMatch(note -> note.contains(privilege));
    }

    private void extractWhileReadingBFails(int code, int times) throws Exception {
        var left = new AtomicInteger(times);
        Connection oracle =
                SimulatedConnection.over(DriverManager.getConnection(source.url()), Dialect.ORACLE, sql -> sql);
        Connection failing = Intercepted.over(oracle, sql -> {
            if (sql.contains("\"B\".\"ID\"") && left.getAndDecrement() > 0) {
                source.execute("UPDATE A SET ID = 2; UPDATE B SET ID = 2");
                throw new SQLException("refused", "72000", code);
            }
        });
        try (Database database = Database.over(failing, Dialect.ORACLE)) {
            new Job(file, file.tables(), database, options.withRetryWait(Duration.ZERO)).extract(folder, output -> {});
        }
    }
}
