package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads that fail halfway, and what the next attempt makes of their work. */
class ResumeTest extends LoadTest {
    private static final String FILE = "tables: [{table: T}]";
    private static final int ROWS = 4000;
    private static final UnaryOperator<Options> IN_RANGES =
            given -> given.withBytesPerRange(2000).withSpotChecks(0);

    @BeforeEach
    void fill() throws SQLException {
        sql(
                "CREATE TABLE T (ID INT PRIMARY KEY, V VARCHAR(20), N INT) AS SELECT X, 'Clearname' || X, 0 FROM SYSTEM_RANGE(1, "
                        + ROWS + ")");
        given(FILE);
        options = IN_RANGES;
    }

    @ParameterizedTest
    @EnumSource
    void theNextRunReadsOnlyTheRestAndIsExact(FileFormat format) throws Exception {
        options = given -> IN_RANGES.apply(given).withFormat(format);
        load(Load.DELTA, folder.resolve("uncut"));
        long all = rangesRead();
        failAfter(5);
        sql(
                "UPDATE T SET N = 1 WHERE MOD(ID, 100) = 0; DELETE FROM T WHERE ID IN (5, 3999); INSERT INTO T VALUES (0, 'new', 0)");

        delta();

        assertThat(all).isEqualTo(8);
        assertThat(rangesRead()).isEqualTo(all - 5);
        assertThat(figures().resumed()).isTrue();
        assertThat(verify()).allMatch(Job.Verification::isExact);
        assertThat(out.resolve(".joinc/saved")).doesNotExist();
        sql("UPDATE T SET N = 2 WHERE ID = 7");
        assertThat(delta().get(0).changes().written()).isEqualTo(1);
        assertThat(figures().method()).isEqualTo(Report.Method.CHECKSUM);
    }

    @ParameterizedTest
    @EnumSource
    void severalFailuresAddUpAndTheRowsOfAnUnfinishedRangeAreNotRepeated(FileFormat format) throws Exception {
        options = given -> IN_RANGES.apply(given).withFormat(format);
        failAfter(2);
        failAfter(2);
        // Every later range now brings rows that an earlier one has brought.
        sabotage = sql -> isRange(sql) ? sql + " OR \"T\".\"ID\" < 50" : sql;
        failAfter(2);
        sabotage = sql -> sql;

        assertThat(delta().get(0).rows()).isEqualTo(ROWS);
        assertThat(figures().resumed()).isTrue();
        assertThat(verify()).allMatch(Job.Verification::isExact);
    }

    @Test
    void aFinishedTableIsScannedAgainSoThatAllShowOneMoment() throws Exception {
        given("tables: [{table: H, columns: [ID, V]}, {table: I, columns: [V]}, {table: T}]");
        failAfter(0);
        sql("UPDATE H SET V = 'later' WHERE ID = 1; UPDATE I SET V = 'later' WHERE ID = 1");

        delta();

        assertThat(report.tables())
                .extracting(table -> ((Report.Loaded) table.figures()).resumed())
                .containsExactly(true, false, false);
        assertExact();
    }

    @Test
    void theChangeFilesAndTheGuardGoByThePublishedTable() throws Exception {
        full();
        sql("UPDATE T SET N = 1 WHERE ID = 1; DELETE FROM T WHERE ID = 2");
        failAfter(5);
        sql("UPDATE T SET N = 0 WHERE ID = 1; UPDATE T SET N = 1 WHERE ID = 3; DELETE FROM T WHERE ID = 4");
        given("tables: [{table: T, filter: ID < 1000}]");
        assertThatThrownBy(this::delta).hasMessageContainingAll("shrinking-table", "4,000");
        given(FILE);

        delta();

        assertThat(rows("T.delta-000001.csv")).containsExactly("3,Clearname3,1");
        assertThat(rows("T.deleted-000001.csv")).containsExactlyInAnyOrder("2", "4");
        assertExact();
    }

    @ParameterizedTest
    @CsvSource({
        "checkpoint, edit",
        "checkpoint, cut",
        "0/T.csv, edit",
        "0/T.csv, cut",
        "0/T.csv, remove",
        "0/T.keys, edit",
        "0/T.keys, remove"
    })
    void damagedWorkIsNotUsed(String name, String damage) throws Exception {
        failAfter(5);
        Path file;
        try (Stream<Path> saved = Files.list(out.resolve(".joinc/saved"))) {
            file = saved.findFirst().orElseThrow().resolve(name);
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= damage.equals("edit") ? 1 : 0;
        Files.write(file, Arrays.copyOf(bytes, bytes.length - (damage.equals("cut") ? 1 : 0)));
        if (damage.equals("remove")) {
            Files.delete(file);
        }

        assertStartsAgain();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"columns: [ID, V]", "primaryKey: [V]", "watch: [N]", "keepDeleted: true", "pseudonymize: [V]"})
    void workForOtherSettingsIsNotUsed(String setting) throws Exception {
        failAfter(5);
        given("tables: [{table: T, " + setting + "}]");
        quick = false;
        assertStartsAgain();
    }

    @Test
    void workOfAnotherFileIsNotUsed() throws Exception {
        failAfter(5);
        given(null, FILE + " # another");
        assertStartsAgain();
    }

    @Test
    void workFromAnotherDatabaseIsNotUsed() throws Exception {
        failAfter(5);
        url = "jdbc:h2:mem:OTHER;INIT=CREATE TABLE IF NOT EXISTS T (ID INT PRIMARY KEY, V VARCHAR(20), N INT)";
        assertStartsAgain();
    }

    @Test
    void workUnderAnotherPseudonymKeyIsNotUsed() throws Exception {
        given("tables: [{table: T, pseudonymize: [V]}]");
        failAfter(5);
        assertThat(contents().values()).noneMatch(content -> content.contains("Clearname"));
        options = given -> IN_RANGES.apply(given).withPseudonymKey("another key for tests");
        assertStartsAgain();
    }

    @ParameterizedTest
    @ValueSource(strings = {"T", "RENAMED"})
    void clearWorkGoesAsSoonAsARunHidesItsValues(String target) throws Exception {
        failAfter(5);
        assertThat(contents().values()).anyMatch(content -> content.contains("Clearname"));
        given("tables: [{table: T, target: " + target + ", pseudonymize: [V]}]");
        failAfter(0);
        assertThat(contents().values()).noneMatch(content -> content.contains("Clearname"));
    }

    @Test
    void aRunOfOtherTablesLeavesTheWork() throws Exception {
        given("tables: [{table: T}, {table: H}]");
        failAfter(5);
        onlyTables = Set.of("H");
        delta();
        onlyTables = Set.of("T");
        delta();
        assertThat(figures().resumed()).isTrue();
    }

    @Test
    void aStampThatHasMissedAChangeEndsTheResuming() throws Exception {
        options = given -> IN_RANGES.apply(given).withSpotChecks(ROWS);
        sabotage = sql -> sql.contains("UNION ALL") ? sql : sql.replace("CAST(\"T\".\"N\" AS VARCHAR)", "'x'");
        failAfter(5);
        sql("UPDATE T SET N = 1 WHERE ID = 1");
        assertStartsAgain();
        assertThat(notes).anyMatch(note -> note.contains("starts again, because a spot check"));
    }

    @Test
    void aKeyThatIsNotUniqueLosesNoRow() throws Exception {
        sql(
                "UPDATE T SET ID = -ID; CREATE TABLE U AS SELECT * FROM T; DROP TABLE T; ALTER TABLE U RENAME TO T; INSERT INTO T TABLE T");
        given("tables: [{table: T, primaryKey: [ID]}, {table: H}]");
        refusal = sql ->
                sql.contains("\"H\".\"OK\"") && !sql.contains("UNION ALL") ? new SQLException("gone", "08006") : null;
        assertThatThrownBy(this::delta).hasMessageContaining("was lost");
        refusal = sql -> null;

        assertStartsAgain();
        assertThat(rows("T.csv")).hasSize(2 * ROWS);
    }

    @Test
    void aRetryLogsInAgainAndGoesOn() throws Exception {
        var logins = new AtomicInteger();
        loseEveryThirdRange();
        options = given -> IN_RANGES.apply(given).withRetries(10).withReaders(1);

        extractWith(() -> {
            // The server is away for the second and third.
            if (logins.incrementAndGet() / 2 == 1) {
                throw new SQLException("away", "08001");
            }
            return connection();
        });

        assertThat(logins).hasValueGreaterThan(4);
        assertThat(figures().resumed()).isTrue();
        refusal = sql -> null;
        assertThat(verify()).allMatch(Job.Verification::isExact);
    }

    @ParameterizedTest
    @CsvSource({"28000, 2, LOGIN_REFUSED", "08001, 4, CONNECTION_LOST"})
    void aRefusedLoginIsTriedOnceAndAnAbsentServerThreeTimes(String state, int expected, FailureCode code) {
        var logins = new AtomicInteger();
        loseEveryThirdRange();
        options = given -> IN_RANGES.apply(given).withReaders(1);

        assertThatThrownBy(() -> extractWith(() -> {
                    if (logins.incrementAndGet() > 1) {
                        throw new SQLException("no", state);
                    }
                    return connection();
                }))
                .isInstanceOfSatisfying(
                        ExtractorFailure.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));

        assertThat(logins).hasValue(expected);
    }

    @Test
    void manyReadersTryARefusedLoginOnceToo() throws Exception {
        var logins = new AtomicInteger();
        options = given -> IN_RANGES.apply(given).withReaders(8);

        extractWith(() -> {
            if (logins.incrementAndGet() > 1) {
                LockSupport.parkNanos(20_000_000);
                throw new SQLException("no", "28000");
            }
            return connection();
        });

        assertThat(logins).hasValue(2);
    }

    @Test
    void theWaitGrowsAndACancelEndsIt() throws Exception {
        var said = new ArrayList<String>();
        refusal = sql -> isRange(sql) ? new SQLException("deadlock", "40001", 40001) : null;
        try (Database database = database()) {
            options = given -> IN_RANGES
                    .apply(given)
                    .withRetryWait(Duration.ofMillis(200))
                    .withListener(new Listener() {
                        @Override
                        public void note(String message) {
                            if (message.contains("Retry") && said.add(message) && said.size() == 3) {
                                database.cancel();
                            }
                        }
                    });
            assertThatThrownBy(() -> job(database, Load.DELTA).extract(out, output -> {}))
                    .hasMessageContaining("Waiting to retry stopped");
        }
        assertThat(said)
                .extracting(note -> note.substring(note.indexOf("Retry")))
                .containsExactly(
                        "Retry 1 of 3 starts in 0 s.", "Retry 2 of 3 starts in 1 s.", "Retry 3 of 3 starts in 5 s.");
    }

    private void extractWith(Database.Connector connector) throws Exception {
        try (Database database = Database.connect(connector, Dialect.H2)) {
            job(database, Load.DELTA).extract(out, output -> {});
        }
    }

    /** H2 ends all other sessions for this, and the test's own is the one that asks. */
    private void loseEveryThirdRange() {
        var ranges = new AtomicInteger();
        refusal = sql -> {
            if (!isRange(sql) || ranges.incrementAndGet() % 3 != 0) {
                return null;
            }
            assertThatCode(
                            () -> sql(
                                    "SELECT ABORT_SESSION(SESSION_ID) FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID <> SESSION_ID()"))
                    .doesNotThrowAnyException();
            return new SQLException("gone", "08006");
        };
    }

    private void assertStartsAgain() throws Exception {
        delta();
        assertThat(figures().resumed()).isFalse();
        assertExact();
    }

    /** Runs a delta load that loses its connection after so many ranges. */
    private void failAfter(int ranges) throws IOException {
        var left = new AtomicInteger(ranges);
        refusal = sql -> isRange(sql) && left.getAndDecrement() == 0 ? new SQLException("gone", "08006") : null;
        assertThatThrownBy(this::delta).hasMessageContaining("was lost");
        refusal = sql -> null;
        statements.clear();
    }

    private long rangesRead() {
        long count = statements.stream().filter(ResumeTest::isRange).count();
        statements.clear();
        return count;
    }

    /** A key scan names the other columns only in its checksum. */
    private static boolean isRange(String sql) {
        return sql.matches("(?s)SELECT\\s+\"T\".\"ID\",\\s+\"T\".\"V\".*\"ID\" (<|>=) .*");
    }
}
