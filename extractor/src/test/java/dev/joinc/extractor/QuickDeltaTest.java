package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta loads that trust the file's settings, and the changes that a cursor alone would miss. */
class QuickDeltaTest extends LoadTest {
    @Test
    void rowsThatAreDeletedOrLeaveTheFilterGo() throws Exception {
        given("tables: [{table: H, columns: [ID, V], filter: OK = 'Y', changeDate: {column: CH}}]");
        full();
        sql("UPDATE H SET OK = 'N' WHERE ID = 1; DELETE FROM H WHERE ID = 3");
        exactDelta();
        assertThat(rows("H.csv")).isEmpty();
        assertThat(out.resolve("H.deleted-000001.csv")).hasContent("ID\n1\n3");
        assertThat(out.resolve("H.delta-000001.csv")).hasContent("ID,V");
    }

    @Test
    void itemsArriveWhenAnOldParentEntersItsFilter() throws Exception {
        given("""
                tables:
                  - {table: I, columns: [ID, N], changeDate: {column: CH}, joins: [{parent: H, usePrimaryKey: true, filter: OK = 'Y'}]}""");
        full();
        sql("UPDATE H SET OK = 'Y'");
        exactDelta();
        assertThat(rows("I.delta-000001.csv")).containsExactly("2,1");
        assertThat(names()).containsExactly("I.csv", "I.delta-000001.csv");
    }

    @Test
    void aLateCommitArrives() throws Exception {
        given(HEADERS);
        try (Connection writer = DriverManager.getConnection(url)) {
            writer.setAutoCommit(false);
            writer.createStatement().execute("INSERT INTO H VALUES (4, 'Y', 'late', '2020-01-01')");
            full();
            writer.commit();
        }
        exactDelta();
        assertThat(rows("H.delta-000001.csv")).containsExactly("4,late");
    }

    /** The last change leaves its stamp as it was, so only a cursor that has stayed in the past finds it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DATE                     | '2024-03-01'             | '9999-12-31'                       |
            TIMESTAMP                | '2024-03-01 10:00:00'    | DATEADD(HOUR, 30, LOCALTIMESTAMP)  |
            TIMESTAMP WITH TIME ZONE | '2024-03-01 10:00:00+02' | DATEADD(HOUR, 3, CURRENT_TIMESTAMP) |
            VARCHAR(8)               | '20240301'               | '99991231'                         | yyyymmdd
            VARCHAR(8)               | '20240301'               | '99999999'                         | yyyymmdd
            VARCHAR(8)               | '20240301'               | '99991231'                         |
            DECIMAL(21,7)            | 20240301100000.1234567   | 99991231235959.9999999             |
            """)
    void aFutureDateDoesNotMoveTheCursor(String type, String past, String future, String textDates) throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY, V INT, CH %s); INSERT INTO T VALUES (1, 0, %s), (2, 0, %s)"
                .formatted(type, past, future));
        given("tables: [{table: T, columns: [ID, V], changeDate: {column: CH}, textDates: %s}]"
                .formatted(Objects.toString(textDates, "")));
        full();
        sql("UPDATE T SET V = 1 WHERE ID = 1");
        exactDelta();
        assertThat(rows("T.delta-000001.csv")).containsExactly("1,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "'00000000'", "''"})
    void aNewRowWithoutADateArrives(String unset) throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY, CH VARCHAR(8)) AS VALUES (1, '20240301')");
        given("tables: [{table: T, columns: [ID], textDates: yyyymmdd, changeDate: {column: CH}}]");
        full();
        sql("INSERT INTO T VALUES (2, " + unset + ")");
        exactDelta();
        assertThat(rows("T.delta-000001.csv")).containsExactly("2");
    }

    /** Both rows change without their stamps, so the delta shows exactly where the cursor less the look-back is. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            BINARY(8)     | X'00000000000000ff'    | X'0000000000000100'    | X'0000000000000100'    |
            VARCHAR(10)   | '0000000041'           | '0000000042'           | '0000000042'           |
            VARCHAR(10)   | '0000000031'           | '0000000032'           | '0000000042'           | 10
            DECIMAL(21,7) | 20240301100000.1234566 | 20240301100000.1234567 | 20240301100000.1234567 |
            BIGINT        | 899                    | 900                    | 1000                   | 100
            DATE          | '2024-02-28'           | '2024-02-29'           | '2024-03-01'           |
            TIMESTAMP     | '2024-03-01 08:59:59'  | '2024-03-01 09:00:00'  | '2024-03-01 10:00:00'  |
            """)
    void anyOrderedColumnIsACursor(String type, String before, String start, String greatest, String lookBack)
            throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY, V INT, CH %s); INSERT INTO T VALUES (1, 0, %s), (2, 0, %s), (3, 0, %s)"
                .formatted(type, before, start, greatest));
        given("textDates: yyyymmdd\ntables: [{table: T, columns: [ID, V], changeDate: {column: CH, lookBack: %s}}]"
                .formatted(Objects.toString(lookBack, "")));
        full();
        sql("UPDATE T SET V = 1 WHERE ID < 3");
        delta();
        assertThat(notes).isEmpty();
        assertThat(rows("T.delta-000001.csv")).containsExactly("2,1");
    }

    @Test
    void aWatchedColumnShowsAnUpdateAndOnlyRealChangesAreInTheDelta() throws Exception {
        given("tables: [{table: H, columns: [ID, V], watch: [OK]}]");
        full();
        sql("UPDATE H SET OK = 'X', V = 'new' WHERE ID = 1; UPDATE H SET OK = 'X' WHERE ID = 2");
        exactDelta();
        assertThat(rows("H.delta-000001.csv")).containsExactly("1,new");

        // The second row's new stamp is on record, so going back to its old one is a change too.
        sql("UPDATE H SET OK = 'N', V = 'back' WHERE ID = 2");
        exactDelta();
        assertThat(rows("H.delta-000002.csv")).containsExactly("2,back");
    }

    @ParameterizedTest
    @ValueSource(strings = {HEADERS, "tables: [{table: H}]", "tables: [{table: H, columns: [V]}]"})
    void aFileIsLeftAloneWhenNothingChanged(String yaml) throws Exception {
        given(yaml);
        delta();
        Files.setLastModifiedTime(out.resolve("H.csv"), FileTime.fromMillis(0));
        assertThat(delta())
                .containsExactly(new Job.Output(
                        "H",
                        out.resolve("H.csv"),
                        3,
                        0,
                        false,
                        new Job.Changes(out.resolve("H.delta-000001.csv"), 0, null, 0)));
        assertThat(Files.getLastModifiedTime(out.resolve("H.csv")).toMillis()).isZero();
    }

    @Test
    void aChangedFilterNeedsNoFullLoad() throws Exception {
        given("tables: [{table: H, columns: [ID], filter: ID < 3, changeDate: {column: CH}}]");
        full();
        given("tables: [{table: H, columns: [ID], filter: ID > 1, changeDate: {column: CH}}]");
        exactDelta();
        assertThat(rows("H.deleted-000001.csv")).containsExactly("1");
        assertThat(rows("H.delta-000001.csv")).containsExactly("3");
    }

    @Test
    void withoutAKeyScanOnlyTheDeltaConditionsAndANewSelectionAreSeen() throws Exception {
        String yaml = "tables: [{table: H, columns: [ID], filter: ID > 0, keyScan: false, changeDate: {column: CH}}]";
        given(yaml);
        full();
        sql("DELETE FROM H WHERE ID = 1; INSERT INTO H (ID, CH) VALUES (4, '2024-04-01'), (5, '2020-01-01')");
        delta();
        assertThat(rows("H.csv")).containsExactly("1", "2", "3", "4");

        given(yaml.replace("ID > 0", "ID <> 2"));
        exactDelta();
    }

    @Test
    void manyKeysAreFetchedInBatchesAndALargeShareIsReadWhole() throws Exception {
        sql("INSERT INTO I SELECT 10 + X / 3, MOD(X, 3), 'v', NULL FROM SYSTEM_RANGE(0, 5999)");
        given("tables: [{table: I, watch: [V]}]");
        full();
        sql("UPDATE I SET V = 'w' WHERE ID >= 10 AND ID < 377");
        exactDelta();
        assertThat(rows("I.delta-000001.csv")).hasSize(1101);

        sql("UPDATE I SET V = 'x' WHERE ID >= 10 AND ID < 510");
        wholeDelta("a large share");
        assertThat(rows("I.delta-000002.csv")).hasSize(1500);
    }

    @Test
    void valuesSurviveAMerge() throws Exception {
        sql("""
                CREATE TABLE T (K VARCHAR(10) PRIMARY KEY, V VARCHAR, STAMP INT);
                INSERT INTO T VALUES ('a', NULL, 0), ('A', '', 0), ('a ', 'x' || CHAR(13) || CHAR(10) || 'y' || CHAR(10), 0),
                  ('', '"q", ''s'' ', 0), ('#,"', REPEAT('ü😀', 175000), 0), (CHAR(10), ' ', 0);
                INSERT INTO T SELECT '2' || K, V, 0 FROM T""");
        given("tables: [{table: T, columns: [K, V], watch: [STAMP]}]");
        full();
        sql("""
                UPDATE T SET V = CASE K WHEN 'a' THEN '' WHEN 'A' THEN NULL ELSE V || V END, STAMP = 1 WHERE K NOT LIKE '2%';
                DELETE FROM T WHERE K = '2a '""");
        exactDelta();
        assertThat(out.resolve("T.csv"))
                .content()
                .contains("\r\na,\"\"\r\n", "\r\nA,\r\n", "\r\n2a,\r\n", "\r\n2A,\"\"\r\n");
        assertThat(Files.readString(out.resolve("T.deleted-000001.csv"))).isEqualTo("K\r\n2a \r\n");
    }

    @Test
    void aDatabaseThatIgnoresCaseBringsNoRowTwice() throws Exception {
        sql("CREATE TABLE T (K VARCHAR_IGNORECASE(5), V INT) AS VALUES ('a', 0), ('A', 0), (NULL, 0)");
        given("tables: [{table: T, primaryKey: [K], watch: [V]}]");
        full();
        sql("UPDATE T SET V = 1 WHERE CAST(K AS VARCHAR) = 'a' OR K IS NULL");
        exactDelta();
        assertThat(rows("T.delta-000001.csv")).containsExactlyInAnyOrder("a,1", ",1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            VARBINARY(4)             | X'00ff'
            UUID                     | '00000000-0000-0000-0000-0000000000ab'
            DECIMAL(9,2)             | 1.5
            DOUBLE                   | 0.1
            CHAR(4)                  | 'a'
            DATE                     | '2024-01-31'
            TIMESTAMP(9)             | '2024-03-31 02:30:00.123456789'
            TIMESTAMP WITH TIME ZONE | '2024-01-31 10:00:00+05:00'
            BOOLEAN                  | TRUE
            """)
    void aKeyOfAnyTypeIsFoundAgain(String type, String value) throws Exception {
        sql("CREATE TABLE T (K " + type + " PRIMARY KEY, V INT)");
        given("tables: [{table: T, watch: [V]}]");
        full();
        sql("INSERT INTO T VALUES (" + value + ", 1)");
        exactDelta();
        assertThat(rows("T.delta-000001.csv")).hasSize(1);
    }
}
