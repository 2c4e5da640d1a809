package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.compiler.Load;
import dev.joinc.extractor.cells.ValueText;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that only the folder has. Each test starts with the second row of {@code T} deleted and kept. */
class KeepDeletedTest extends LoadTest {
    private static final String KEPT = "2,Clearname,2.50,20240202,";

    private String firstMissed;

    @BeforeEach
    void deleteOne() throws Exception {
        sql("""
                CREATE TABLE T (ID INT PRIMARY KEY, V VARCHAR(20), A DECIMAL(9,2), D VARCHAR(8));
                INSERT INTO T VALUES (1, 'a', 1, '20240101'), (2, 'Clearname', 2.5, '20240202'), (3, 'c', 3, '20240303')""");
        keep("");
        delta();
        sql("DELETE FROM T WHERE ID = 2");
        delta();
        firstMissed = now();
    }

    @Test
    void aDeletionIsAnUpdateThatSetsTheMark() throws Exception {
        assertThat(contents().get("T.csv")).startsWith("ID,V,A,D,_deleted_at\r\n");
        assertThat(rows("T.csv")).containsExactly("1,a,1.00,20240101,", "3,c,3.00,20240303,", KEPT + firstMissed);
        assertThat(rows("T.delta-000001.csv")).containsExactly(KEPT + firstMissed);
        assertThat(names()).containsExactly("T.csv", "T.delta-000001.csv");
        assertThat(figures()).isEqualTo(new Report.Loaded(2, 0L, 1L, Report.Method.CHECKSUM, null, false, 1L, null));
        delta();
        assertThat(figures()).isEqualTo(new Report.Loaded(2, 0L, 0L, Report.Method.CHECKSUM, null, false, 1L, null));
    }

    @ParameterizedTest
    @CsvSource({"FULL, ''", "DELTA, ''", "DELTA, ', watch: [V]'", "DELTA, ', limit: 10'"})
    void everyKindOfLoadKeepsMarksAndRestores(Load load, String setting) throws Exception {
        keep(setting);
        load(load, out);
        keep(setting + ", filter: ID <> 3");
        load(load, out);
        String secondMissed = now();
        assertThat(rows("T.csv"))
                .containsExactlyInAnyOrder(
                        "1,a,1.00,20240101,", KEPT + firstMissed, "3,c,3.00,20240303," + secondMissed);

        sql("INSERT INTO T VALUES (2, 'Clearname', 2.5, '20240202')");
        load(load, out);
        assertThat(rows("T.csv"))
                .containsExactlyInAnyOrder("1,a,1.00,20240101,", KEPT, "3,c,3.00,20240303," + secondMissed);
    }

    @Test
    void verifyAndParametersSeeOnlyLiveRows() throws Exception {
        assertThat(verify()).containsExactly(new Job.Verification("T", 2, 0, 0, 0, List.of()));
        Files.delete(out.resolve(".joinc/T.keys"));
        assertThat(verify()).allMatch(Job.Verification::isExact);
        sql("INSERT INTO T VALUES (2, 'Clearname', 2.5, '20240202')");
        assertThat(verify()).containsExactly(new Job.Verification("T", 3, 1, 0, 0, List.of()));

        given(
                null,
                "{parameters: {ids: {type: list<int>, from: list(T.ID)}}, tables: [{table: H, columns: [ID], filter: ID IN <%=ids%>}]}");
        full();
        assertThat(rows("H.csv")).containsExactly("1", "3");
    }

    @Test
    void theGuardSeesOnlyLiveRows() throws Exception {
        sql("INSERT INTO T (ID) SELECT X FROM SYSTEM_RANGE(10, 1009)");
        delta();
        sql("DELETE FROM T WHERE ID >= 210");
        assertThatThrownBy(this::delta).hasMessageContainingAll("shrinking-table", "202 rows", "1,002");
        options = given -> given.withAllowShrink(true);
        delta();
        options = given -> given;
        sql("DELETE FROM T WHERE ID >= 109");
        assertThat(delta().get(0).kept()).isEqualTo(902);
    }

    @Test
    void aNewColumnIsNullAndOneThatTheUserLeavesOutGoes() throws Exception {
        sql("ALTER TABLE T ADD N INT DEFAULT 7 BEFORE V");
        keep(", excludeColumns: [d]");
        delta();
        assertThat(rows("T.csv"))
                .containsExactlyInAnyOrder("1,7,a,1.00,", "3,7,c,3.00,", "2,,Clearname,2.50," + firstMissed);
    }

    @Test
    void theyPassThroughParquetAndOtherTypes() throws Exception {
        options = given -> given.withFormat(FileFormat.PARQUET);
        keep(", types: {ID: DECIMAL(5,1)}");
        full();
        assertThat(figures().kept()).isEqualTo(1);
        sql("DELETE FROM T WHERE ID = 3");
        delta();
        String secondMissed = now();
        keep(", types: {ID: BIGINT, A: DECIMAL(12,3)}");
        delta();
        assertThat(verify()).allMatch(Job.Verification::isExact);

        options = given -> given.withFormat(FileFormat.CSV);
        full();
        assertThat(rows("T.csv"))
                .containsExactlyInAnyOrder(
                        "1,a,1.00,20240101,",
                        "2,Clearname,2.500,20240202," + firstMissed,
                        "3,c,3.000,20240303," + secondMissed);
    }

    @Test
    void aKeptValueThatDoesNotFitStopsTheRunAndOneWithoutItsTextStaysInParquet() throws Exception {
        options = given -> given.withFormat(FileFormat.PARQUET);
        keep(", types: {A: INTEGER}");
        assertRefused("Its row has `ID` `2`");
        keep(", types: {D: DATE}");
        full();
        options = given -> given.withFormat(FileFormat.CSV);
        assertRefused("no longer as its text");
    }

    @ParameterizedTest
    @EnumSource
    void aNewPseudonymHashesThemToo(Load load) throws Exception {
        sql("UPDATE T SET V = 'Clearname' WHERE ID = 1");
        keep(", pseudonymize: [V]");
        load(load, out);

        assertThat(contents().values()).noneMatch(content -> content.contains("Clearname"));
        String hash = rows("T.csv").get(0).split(",")[1];
        assertThat(rows("T.csv")).contains(KEPT.replace("Clearname", hash) + firstMissed);

        options = given -> given.withPseudonymKey("another key for tests");
        assertRefused("made with another key");
        keep("");
        assertRefused("only as pseudonyms");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {table: T}                                    | no longer has `keepDeleted`
            {table: T, keepDeleted: true, primaryKey: [V]} | its key has changed
            {table: H, target: T, keepDeleted: true}       | --replace puts another table
            """)
    void whatCannotCarryThemOverNeedsDropKept(String table, String reason) throws Exception {
        given("tables: [" + table + "]");
        options = given -> given.withReplace(true);
        assertRefused(reason);
        assertDropKeptMendsIt();
    }

    @Test
    void aColumnThatTheSourceHasLostMustBeGivenUp() throws Exception {
        sql("ALTER TABLE T RENAME COLUMN V TO W");
        assertRefused("no longer shows `V`");
        keep(", columns: [ID, W]");
        full();
        assertThat(rows("T.csv")).contains("2,," + firstMissed);
    }

    @Test
    void aClearCopyThatKeepsRowsIsNotReplaced() throws Exception {
        keep(", target: HIDDEN, pseudonymize: [V]");
        options = given -> given.withReplace(true);
        assertRefused("--drop-kept T");
        options = given -> given.withReplace(true).withDropKept(Set.of("T"));
        full();
        assertThat(names()).containsExactly("HIDDEN.csv");
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatTheStateDoesNotKnowIsNotReplaced(FileFormat format) throws Exception {
        options = given -> given.withFormat(format);
        full();
        Files.delete(out.resolve("joinc-state.json"));
        options = given -> given;
        assertRefused("state does not know");
        given("tables: [{table: T}]");
        options = given -> given.withFormat(FileFormat.values()[1 - format.ordinal()]);
        assertRefused("state does not know");
        assertDropKeptMendsIt();
    }

    @Test
    void aDamagedFileIsNotReplacedButALostIndexIsMadeAgain() throws Exception {
        Files.delete(out.resolve(".joinc/T.keys"));
        delta();
        assertThat(rows("T.csv")).contains(KEPT + firstMissed);
        Files.writeString(out.resolve("T.csv"), contents().get("T.csv").replace("2.50", "2.51"));
        assertRefused("was changed or removed");
        assertThatThrownBy(this::delta).hasMessageContaining("--drop-kept T");
        assertDropKeptMendsIt();
    }

    @Test
    void droppedRowsAreListedAsDeletedAndAMistypedNameIsAnError() throws Exception {
        options = given -> given.withDropKept(Set.of("t"));
        assertRefused("Did you mean `T`");
        options = given -> given.withDropKept(Set.of("T"));
        delta();
        assertThat(rows("T.deleted-000002.csv")).containsExactly("2");
        options = given -> given;
        given("tables: [{table: T}]");
        wholeDelta("its columns");
    }

    @Test
    void turningItOnKeepsWhatHasGoneSinceTheLastLoad() throws Exception {
        given("tables: [{table: H, columns: [ID]}]");
        full();
        sql("DELETE FROM H WHERE ID = 1");
        given("tables: [{table: H, columns: [ID], keepDeleted: true}]");
        delta();
        assertThat(rows("H.csv")).containsExactlyInAnyOrder("2,", "3,", "1," + now());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table: I, columns: [ID]       | `columns` leaves out part of its key
            table: H, pseudonymize: [ID]  | its key is pseudonymized
            table: I, primaryKey: [N]     | the same key
            table: OWN                    | the table has one
            """)
    void itNeedsAUniqueKeyAndItsColumnsName(String table, String reason) throws Exception {
        sql("CREATE TABLE OWN (ID INT PRIMARY KEY, _DELETED_AT DATE)");
        given("tables: [{keepDeleted: true, " + table + "}]");
        assertRefused(reason);
    }

    @Test
    void aSinkCannotHaveThem() throws Exception {
        try (Database database = database()) {
            assertThatThrownBy(() -> job(database, Load.FULL).read((table, columns) -> row -> {}))
                    .hasMessageContaining("Only an output folder");
        }
    }

    private void keep(String settings) {
        given("{textDates: yyyymmdd, tables: [{table: T, keepDeleted: true" + settings + "}]}");
    }

    private String now() {
        return ValueText.of(report.started().atOffset(ZoneOffset.UTC));
    }

    private void assertRefused(String reason) throws IOException {
        Map<String, String> before = contents();
        assertThatThrownBy(this::full).hasMessageContaining(reason);
        assertThat(contents()).isEqualTo(before);
    }

    private void assertDropKeptMendsIt() throws Exception {
        options = given -> given.withReplace(true).withDropKept(Set.of("T"));
        assertThat(full().get(0).kept()).isZero();
        assertThat(verify()).allMatch(Job.Verification::isExact);
    }
}
