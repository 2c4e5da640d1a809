package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Folders;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in which some tables fail. */
class KeepGoingTest extends LoadTest {
    private static final String FILE = """
            parameters: {ids: {type: list<int>, from: list(B.ID)}, more: {type: list<int>, from: list(CHILD.ID)}}
            tables:
              - {table: H, columns: [ID, V]}
              - {table: B%s}
              - {table: I, target: CHILD, filter: ID IN <%%=ids%%>}
              - {table: I, target: GRANDCHILD, filter: ID IN <%%=more%%>}
              - {table: I, columns: [ID, N, V]}
            """;

    @BeforeEach
    void loadOnce() throws Exception {
        sql("CREATE TABLE B (ID INT PRIMARY KEY, D VARCHAR(8)) AS SELECT X, '20240131' FROM SYSTEM_RANGE(1, 300)");
        given(FILE.formatted(""));
        delta();
        sql("UPDATE H SET V = 'later'; UPDATE I SET V = 'later'; UPDATE B SET D = '20240201'");
        options = given -> given.withKeepGoing(true);
    }

    @ParameterizedTest
    @CsvSource({"22012, BAD_DATA", "HY000, DATABASE_ERROR", "08006, CONNECTION_LOST"})
    void anErrorOfTheDatabaseCostsOnlyItsTableAndThoseThatDependOnIt(String state, FailureCode code) throws Exception {
        refusal =
                sql -> sql.contains("\"B\".\"D\"") && !sql.contains("UNION ALL") ? new SQLException("no", state) : null;
        assertPartial(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE B", "DELETE FROM B WHERE ID > 3"})
    void soDoesATableThatIsGoneOrWouldShrink(String change) throws Exception {
        sql(change);
        assertPartial(FailureCode.INVALID_INPUT);
    }

    @Test
    void soDoesAValueThatDoesNotFit() throws Exception {
        given(FILE.formatted(", types: {D: DATE}"));
        sql("UPDATE B SET D = '20241345' WHERE ID = 77");
        options = given -> given.withKeepGoing(true).withFormat(FileFormat.PARQUET);

        assertThatThrownBy(this::full)
                .hasMessageContainingAll("`20241345`", "Its row has `ID` `77`.", "`DATE or NULL`");

        assertThat(Folders.names(out))
                .contains("H.parquet", "I.parquet", "B.csv", "CHILD.csv")
                .doesNotContain("H.csv", "B.parquet");
        assertThat(report.tables().get(1).error().code()).isEqualTo(FailureCode.UNFIT_VALUE);
    }

    @Test
    void withoutTheOptionNothingIsPublishedAndTheReportNamesTheTable() throws Exception {
        options = given -> given;
        refusal = sql -> sql.contains("\"B\".\"D\"") ? new SQLException("no", "22012") : null;

        assertThatThrownBy(this::full).hasMessageContaining("Reading `B` failed");

        assertThat(rows("H.csv")).contains("1,a");
        assertThat(report.status()).isEqualTo(Report.Status.FAILED);
        assertThat(statuses()).isEqualTo("SKIPPED FAILED SKIPPED SKIPPED SKIPPED");
    }

    @Test
    void ifEveryTableFailsSoDoesTheRun() throws Exception {
        Map<String, String> before = contents();
        refusal = sql -> sql.matches("(?s)SELECT\\s+\"[HBI]\".*") ? new SQLException("no", "22012") : null;

        assertThatThrownBy(this::full).hasMessageContaining("Reading `H` failed");

        assertThat(contents()).isEqualTo(before);
        assertThat(report.status()).isEqualTo(Report.Status.FAILED);
        assertThat(statuses()).isEqualTo("FAILED FAILED SKIPPED SKIPPED FAILED");
    }

    @Test
    void aServerThatDoesNotComeBackLeavesTheFinishedTablesToBePublished() throws Exception {
        var lost = new AtomicBoolean();
        options = given -> given.withKeepGoing(true).withReaders(1);
        refusal = sql -> {
            if (sql.contains("\"B\".\"D\"") && !lost.getAndSet(true)) {
                assertThatCode(
                                () -> sql(
                                        "SELECT ABORT_SESSION(SESSION_ID) FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID <> SESSION_ID()"))
                        .doesNotThrowAnyException();
            }
            return lost.get() ? new SQLException("gone", "08006") : null;
        };
        Database.Connector connector = () -> {
            if (lost.get()) {
                throw new SQLException("away", "08001");
            }
            return connection();
        };

        try (Database database = Database.connect(connector, Dialect.H2)) {
            assertThatThrownBy(() -> job(database, Load.FULL).extract(out, output -> {}))
                    .hasMessageContaining("away");
        }

        assertThat(rows("H.csv")).contains("1,later");
        assertThat(notes).anyMatch(note -> note.contains("Retry 3 of 3"));
        assertThat(statuses()).isEqualTo("OK FAILED SKIPPED SKIPPED FAILED");
    }

    @Test
    void aNewPseudonymKeyIsNotPublishedForOnlySomeTables() throws Exception {
        given("tables: [{table: H, pseudonymize: [V]}, {table: B, pseudonymize: [D]}]");
        full();
        List<String> before = rows("H.csv");
        options = given -> given.withKeepGoing(true).withPseudonymKey("another key for tests");
        refusal = sql -> sql.contains("\"B\".\"D\"") ? new SQLException("no", "22012") : null;

        assertThatThrownBy(this::full).hasMessageContaining("changed-pseudonym-key");

        assertThat(rows("H.csv")).isEqualTo(before);
    }

    private void assertPartial(FailureCode code) throws Exception {
        Map<String, String> before = contents();
        var told = new ArrayList<String>();
        try (Database database = database()) {
            assertThatThrownBy(() -> job(database, Load.DELTA).extract(out, output -> told.add(output.table())))
                    .isInstanceOf(code == FailureCode.INVALID_INPUT ? InvalidInput.class : ExtractorFailure.class);
        }

        assertThat(told).containsExactly("H", "I");
        assertThat(report.status()).isEqualTo(Report.Status.PARTIAL);
        assertThat(statuses()).isEqualTo("OK FAILED SKIPPED SKIPPED OK");
        assertThat(report.tables().get(1).error().code()).isEqualTo(code);
        assertThat(rows("H.csv")).contains("1,later");
        assertThat(rows("I.csv")).contains("1,1,later");
        assertThat(names())
                .containsExactly(
                        "B.csv",
                        "CHILD.csv",
                        "GRANDCHILD.csv",
                        "H.csv",
                        "H.delta-000001.csv",
                        "I.csv",
                        "I.delta-000001.csv");
        for (String name : List.of("B.csv", "CHILD.csv", "GRANDCHILD.csv")) {
            assertThat(contents().get(name)).isEqualTo(before.get(name));
        }
        assertThat(contents().get("joinc-state.json").split("\"lastSuccess\": \"" + report.started()))
                .hasSize(3);
    }

    private String statuses() {
        return report.tables().stream().map(table -> table.status().name()).collect(Collectors.joining(" "));
    }
}
