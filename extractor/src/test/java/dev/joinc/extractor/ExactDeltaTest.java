package dev.joinc.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta loads with no settings, which on H2 go by checksums. */
class ExactDeltaTest extends LoadTest {
    private static final String PLAIN = "tables: [{table: H}]";
    private static final String CHECKSUM = "LEFT\\(RAWTOHEX\\(HASH.*, 32\\)";

    @BeforeEach
    void beExact() {
        quick = false;
        options = given -> given.withSpotChecks(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", changeDate: {column: CH}", ", deltaFilter: OK = 'X'", ", watch: [OK]"})
    void anUpdateArrivesWhateverTheSettingsSay(String settings) throws Exception {
        given("tables: [{table: H, columns: [ID, V]" + settings + "}]");
        delta();
        sql("UPDATE H SET V = 'A' WHERE ID = 1; DELETE FROM H WHERE ID = 2; INSERT INTO H (ID) VALUES 4");
        exactDelta();
        assertThat(rows("H.delta-000001.csv")).containsExactly("1,A", "4,");
        assertThat(rows("H.deleted-000001.csv")).containsExactly("2");
        assertThat(notes)
                .isEqualTo(
                        settings.isEmpty()
                                ? List.of()
                                : List.of("With --quick, the settings of `H` would have missed updates of `V`."));
    }

    @Test
    void anUpdateThatTheSettingsShowIsNotCalledMissed() throws Exception {
        given("tables: [{table: H, changeDate: {column: CH}}]");
        delta();
        sql("UPDATE H SET V = 'dated', CH = '2024-01-02' WHERE ID = 1; UPDATE H SET OK = 'X' WHERE ID = 3");
        exactDelta();
        assertThat(notes).isEmpty();
    }

    @Test
    void aFirstLoadWritesNoSecondCopy() throws Exception {
        given(PLAIN);
        assertThat(delta()).containsExactly(new Job.Output("H", out.resolve("H.csv"), 3, 0, false, null));
        assertThat(names()).containsExactly("H.csv");
    }

    @Test
    void aFullLoadIsPlainSqlSoTheNextDeltaReadsTheTableWhole() throws Exception {
        given(PLAIN);
        full();
        assertThat(statements).isNotEmpty().noneMatch(sql -> sql.contains("HASH"));
        wholeDelta("its last load took no checksums");
        exactDelta();
    }

    @Test
    void itRepairsWhatQuickLoadsMissedAndContinuesTheirSeries() throws Exception {
        given(HEADERS);
        delta();
        quick = true;
        sql("UPDATE H SET V = 'missed' WHERE ID = 1; UPDATE H SET V = 'seen' WHERE ID = 3");
        statements.clear();
        delta();
        assertThat(statements).noneMatch(sql -> sql.contains("HASH"));
        assertThat(rows("H.delta-000001.csv")).containsExactly("3,seen");

        // The second row has the checksum of the first load again, and the folder has another value.
        quick = false;
        sql("UPDATE H SET V = 'c' WHERE ID = 3");
        exactDelta();
        assertThat(rows("H.delta-000002.csv")).containsExactly("1,missed", "3,c");
    }

    @Test
    void withoutAKeyScanATableIsLoadedTheQuickWay() throws Exception {
        given(HEADERS.replace("table: H", "table: H, keyScan: false"));
        delta();
        sql("UPDATE H SET V = 'new'");
        delta();
        assertThat(rows("H.delta-000001.csv")).containsExactly("3,new");
    }

    @Test
    void theSpotCheckFindsAChecksumThatMissesChangesWhichIsThenNotTrustedAgain() throws Exception {
        sql("INSERT INTO H (ID, V) SELECT X, 'v' FROM SYSTEM_RANGE(10, 5000)");
        given(PLAIN);
        sabotage = sql -> isProbe(sql) ? sql : sql.replace("CAST(\"H\".\"V\" AS VARCHAR)", "'v'");
        options = given -> given;
        delta();
        sql("UPDATE H SET V = 'w' WHERE MOD(ID, 10) = 0");
        wholeDelta("a spot check found a row that has changed while its checksum has not");
        assertThat(rows("H.delta-000001.csv")).hasSize(500);

        // One row among so many would nearly always escape a spot check.
        sql("UPDATE H SET V = 'w' WHERE ID = 11");
        wholeDelta("its checksum has missed a change before");

        sabotage = sql -> sql;
        full();
        delta();
        exactDelta();
    }

    @Test
    void theSpotCheckReadsAFewHundredRowsAndOtherOnesEachTime() throws Exception {
        sql("INSERT INTO H (ID) SELECT X FROM SYSTEM_RANGE(10, 5000)");
        given(PLAIN);
        options = given -> given;
        delta();
        var asked = new ArrayList<String>();
        for (int run = 0; run < 2; run++) {
            try (Database database = database()) {
                database.logStatements(line -> asked.addAll(line.contains(" IN (?") ? List.of(line) : List.of()));
                job(database, Load.DELTA)
                        .extract(
                                out,
                                output -> assertThat(output.changes().written()).isZero());
            }
        }
        assertThat(statements)
                .filteredOn(sql -> sql.contains(" IN (?"))
                .hasSize(2)
                .allSatisfy(sql -> assertThat(sql.replaceAll("[^?]", "")).hasSize(300));
        assertThat(asked)
                .map(line -> line.replaceFirst(".* with ", ""))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            true  | 'the same'       | does not tell nearly equal rows apart
            true  | NO_SUCH_HASH(1)  | the server refuses its checksum
            false | NO_SUCH_HASH(1)  | the server refuses its checksum
            false | 1 / ("H"."ID" - 3) | the server refuses its checksum
            false | 'masked'         | the same checksum
            """)
    void aChecksumThatIsRefusedOrCollidesMeansAWholeRead(boolean inProbe, String instead, String reason)
            throws Exception {
        given(PLAIN, "tables: [{table: I}]");
        delta();
        sql("UPDATE H SET V = 'new' WHERE ID = 1");
        sabotage = sql ->
                isProbe(sql) == inProbe && sql.contains("\"H\".\"V\"") ? sql.replaceFirst(CHECKSUM, instead) : sql;
        wholeDelta(reason);
        assertThat(rows("H.delta-000001.csv")).hasSize(1);
        assertThat(notes).noneMatch(note -> note.contains("`I` is read whole"));
    }

    @Test
    void anErrorThatIsNotTheChecksumsStillFailsTheRun() throws Exception {
        sql("CREATE VIEW BROKEN AS SELECT ID, 1 / N AS C FROM I");
        given("tables: [{table: BROKEN, primaryKey: [ID]}]");
        delta();
        Map<String, String> before = contents();
        sql("UPDATE I SET N = 0");
        assertThatThrownBy(this::delta)
                .isInstanceOfSatisfying(
                        ExtractorFailure.class,
                        failure -> assertThat(failure.code()).isEqualTo(FailureCode.BAD_DATA));
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aTypeWithoutARuleMeansAWholeRead() throws Exception {
        sql("ALTER TABLE H ADD SPAN INTERVAL DAY");
        given(PLAIN);
        delta();
        wholeDelta("its column `SPAN` is INTERVAL DAY, which has no checksum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE H ALTER V VARCHAR(30) | its columns or their types have changed
            ALTER TABLE H ADD MORE INT        | its columns or their types have changed
            """)
    void aChangedColumnMeansAWholeRead(String change, String reason) throws Exception {
        given(PLAIN);
        delta();
        sql(change);
        wholeDelta(reason);
        exactDelta();
    }

    @Test
    void aDamagedStampInTheIndexMeansAWholeRead() throws Exception {
        given(PLAIN);
        delta();
        byte[] index = Files.readAllBytes(out.resolve(".joinc/H.keys"));
        index[index.length - 1]++;
        Files.write(out.resolve(".joinc/H.keys"), index);
        sql("UPDATE H SET V = 'new' WHERE ID = 1");
        wholeDelta("its key index is damaged");
        assertThat(rows("H.delta-000001.csv")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void correctedTextDatesAreReadAgain(boolean quickly) throws Exception {
        quick = quickly;
        sql("UPDATE H SET V = '01/02/2024'");
        String yaml = "tables: [{table: H, textDates: mm/dd/yyyy, types: {V: DATE}, watch: [OK]}]";
        options = given -> given.withFormat(FileFormat.PARQUET).withSpotChecks(0);
        given(yaml);
        delta();
        given(yaml.replace("mm/dd", "dd/mm"));
        assertThat(delta().get(0).changes().written()).isEqualTo(3);
        assertThat(notes).singleElement().asString().contains("its `textDates` has changed");
        assertThat(verify()).allMatch(Job.Verification::isExact);
    }

    /** Someone who guesses the row right can compute its checksum, and then what the index would hold of that. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoredChecksumConfirmsAGuessOnlyWhereNothingIsHidden(boolean hidden) throws Exception {
        sql("DELETE FROM H WHERE ID > 1");
        given("tables: [{table: H" + (hidden ? ", pseudonymize: [V]}]" : "}]"));
        delta();
        String checksum;
        try (Connection guesser = DriverManager.getConnection(url)) {
            ResultSet row = guesser.createStatement().executeQuery(statements.get(statements.size() - 1));
            row.next();
            checksum = row.getString(5);
        }
        long guess = Hashing.xxh3_64().hashBytesToLong(checksum.getBytes(UTF_8));
        byte[] index = Files.readAllBytes(out.resolve(".joinc/H.keys"));
        long stored = ByteBuffer.wrap(index).order(ByteOrder.LITTLE_ENDIAN).getLong(index.length - Long.BYTES);

        assertThat(stored == guess).isEqualTo(!hidden);
        assertThat(contents().values()).noneMatch(content -> content.contains(checksum));
        sql("UPDATE H SET V = 'A'");
        exactDelta();
        assertThat(rows("H.delta-000001.csv")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"202, 101, false", "203, 101, true", "199, 99, false", "200, 99, true", "5000, 0, true"})
    void aTableThatWouldLoseMostOfItsRowsStopsTheRun(int before, int after, boolean stops) throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY) AS SELECT X FROM SYSTEM_RANGE(1, " + before + ")");
        given(PLAIN, "tables: [{table: T}]");
        delta();
        Map<String, String> contents = contents();
        sql("UPDATE H SET V = 'new'");
        given(PLAIN, "tables: [{table: T, filter: ID <= " + after + "}]");
        if (stops) {
            assertThatThrownBy(this::delta)
                    .isInstanceOf(InvalidInput.class)
                    .hasMessageContainingAll("shrinking-table", "`T`", "--allow-shrink");
            assertThat(contents()).isEqualTo(contents);
            options = given -> given.withAllowShrink(true);
        }
        exactDelta();
        assertThat(rows("T.deleted-000001.csv")).hasSize(before - after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"whole read", "quick", "lost files"})
    void thatGuardHoldsHoweverTheTableIsRead(String way) throws Exception {
        sql("INSERT INTO H (ID) SELECT X FROM SYSTEM_RANGE(10, 500)");
        given(HEADERS);
        full();
        quick = way.equals("quick");
        if (way.equals("lost files")) {
            Files.delete(out.resolve("H.csv"));
            Files.delete(out.resolve(".joinc/H.keys"));
        }
        sql("DELETE FROM H WHERE ID > 3");
        assertThatThrownBy(this::delta).hasMessageContaining("would leave `H` with 3 rows, and it has 494");
        assertThat(full().get(0).rows()).isEqualTo(3);
    }

    private static boolean isProbe(String sql) {
        return sql.contains("UNION ALL");
    }
}
