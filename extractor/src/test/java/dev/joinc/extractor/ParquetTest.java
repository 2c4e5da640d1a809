package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.parquet.ParquetReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads into Parquet, as DuckDB reads them. */
class ParquetTest extends LoadTest {
    private final TimeZone zone = TimeZone.getDefault();

    @BeforeEach
    void inBerlinAndInParquet() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        options = usual -> usual.withFormat(FileFormat.PARQUET);
    }

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(zone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            VARCHAR(20)    | VARCHAR        | '0010'; ''; ' '; 'a,"b"'; 'größe 😀'
            VARCHAR(200)   | VARCHAR        | CONCAT('a', REPEAT('ä', 40)); CONCAT('b', REPEAT('😀', 40)); CONCAT('b', REPEAT('😀', 40), 'z')
            UUID           | VARCHAR        | '123e4567-e89b-12d3-a456-426614174000'
            BOOLEAN        | BOOLEAN        | 'true'; 'false'; 'false'; 'true'; 'true'; 'true'; 'false'; 'true'; 'true'
            SMALLINT       | INTEGER        | '-32768'
            INTEGER        | INTEGER        | '-2147483648'; '2147483647'; '0'
            BIGINT         | BIGINT         | '-9223372036854775808'; '9223372036854775807'
            NUMERIC(9,2)   | DECIMAL(9,2)   | '-9999999.99'; '0.01'; '0'
            NUMERIC(18,0)  | DECIMAL(18,0)  | '999999999999999999'
            NUMERIC(38,10) | DECIMAL(38,10) | '-9999999999999999999999999999.9999999999'; '0.0000000001'; '-1'; '128'
            NUMERIC(50,10) | VARCHAR        | '1234567890123456789012345678901234567890.0123456789'
            DECFLOAT       | VARCHAR        | '0.1234567890123456789012345'
            REAL           | FLOAT          | '0.1'; '3.4028235E38'; '1.4E-45'; 'NaN'
            DOUBLE         | DOUBLE         | '0.1'; '1.7976931348623157E308'; '4.9E-324'; 'NaN'; '-Infinity'
            DATE           | DATE           | '0001-01-01'; '1582-10-10'; '1969-12-31'; '9999-12-31'
            TIMESTAMP(6)   | TIMESTAMP      | '2020-03-29 02:30:00'; '2020-10-25 02:30:00'; '9999-12-31 23:59:59.999999'; '1500-01-01 00:00:00.5'
            TIMESTAMP(7)   | VARCHAR        | '2020-01-01T00:00:00.1234567'
            TIMESTAMP(6) WITH TIME ZONE | TIMESTAMP WITH TIME ZONE | '2020-10-25 02:30:00+02:00'; '2020-10-25 02:30:00.000001+01:00'
            TIME           | VARCHAR        | '23:59:59'
            VARBINARY(9)   | BLOB           | 'abc'; ''
            """)
    void awkwardValuesComeBackEqualAfterALoadAndAMerge(String declared, String expected, String literals)
            throws Exception {
        List<String> values = Stream.concat(Stream.of("NULL"), Stream.of(literals.split("; ")))
                .toList();
        String rows = IntStream.range(0, values.size())
                .mapToObj(i -> "(" + i + ", " + values.get(i) + ")")
                .collect(Collectors.joining(", "));
        sql("CREATE TABLE T (ID INT PRIMARY KEY, V " + declared + "); INSERT INTO T VALUES " + rows + ", (99, NULL)");
        given("tables: [{table: T, watch: [V]}]");
        full();
        assertEachIsThere(values, rows, expected);
        assertThat(notes.stream().anyMatch(note -> note.contains("written as text")))
                .isEqualTo(expected.equals("VARCHAR") && !declared.matches("VARCHAR.*|UUID"));
        sql("DELETE FROM T WHERE ID = 99");
        delta();
        assertEachIsThere(values, rows, expected);
        Files.delete(onlyFileIn(".joinc/T.parquet.keys"));
        assertThat(verify().get(0).isExact())
                .as("exact, as joinc reads the file")
                .isTrue();
    }

    private void assertEachIsThere(List<String> values, String rows, String expected) throws Exception {
        assertThat(duck("SELECT DISTINCT typeof(V) FROM T")).containsExactly(expected);
        assertThat(duck("SELECT ID FROM T JOIN (VALUES " + rows + ") given (ID, W) USING (ID)"
                        + " WHERE V IS NOT DISTINCT FROM CAST(W AS " + expected + ")"))
                .hasSameSizeAs(values);
        // A reader skips pages by their statistics, so each value must also be found by itself.
        for (String value : values.subList(1, values.size())) {
            assertThat(duck("SELECT ID FROM T WHERE V = CAST(" + value + " AS " + expected + ")"))
                    .isNotEmpty();
        }
    }

    @Test
    void repeatedValuesGoIntoADictionaryUntilThatIsFull() throws Exception {
        sql("""
                CREATE TABLE T (ID INT PRIMARY KEY, B BIGINT, W BIGINT, N INT, F VARCHAR(40)) AS
                SELECT X, ORA_HASH(X, 255) * 9876543211, ORA_HASH(X, 256) * 9876543211, NULL,
                       CONCAT('text ', 9876543211 * CASE WHEN X > 30000 THEN X ELSE ORA_HASH(X, 9) END)
                FROM SYSTEM_RANGE(1, 120000)""");
        given("tables: [{table: T}]");
        full();

        assertThat(
                        duck(
                                "SELECT path_in_schema FROM parquet_metadata('OUT/T.parquet/*') WHERE encodings LIKE '%DICTIONARY%'"))
                .contains("B", "W", "F")
                .doesNotContain("N");
        // A reader may skip a row group by its dictionary, which here lacks the value.
        assertThat(duck("SELECT ID FROM T WHERE F = concat('text ', 9876543211 * 119999)"))
                .containsExactly("119999");
        Folders.delete(out.resolve(".joinc/T.parquet.keys"));
        assertThat(verify().get(0).isExact()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v", "it's \"\"a\"\" %s", "file_row_number"})
    void noNameOrPathMeansAnythingToDuckDb(String column) throws Exception {
        out = out.resolve("V=1/it's [a]*?");
        Files.createDirectories(out.resolveSibling("it's abc/T.parquet"));
        Files.writeString(out.resolveSibling("it's abc/T.parquet/part-000001.parquet"), "another's");
        sql("CREATE TABLE T (ID INT PRIMARY KEY, V VARCHAR(9), \"" + column + "\" INT);"
                + " INSERT INTO T VALUES (1, 'a', 7), (2, CONCAT('b', CHAR(0), 'c'), 0), (3, NULL, 1)");
        given("tables: [{table: T}]");
        full();
        sql("DELETE FROM T WHERE ID = 1");
        delta();

        assertThat(ParquetReader.hasColumn(onlyFileIn("T.parquet"), column.replace("\"\"", "\"")))
                .isTrue();
        Files.delete(onlyFileIn(".joinc/T.parquet.keys"));
        assertThat(verify().get(0).isExact()).isTrue();
    }

    @Test
    void typesAreChosenAndAValueThatDoesNotFitChangesNothing() throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY, AMOUNT DECFLOAT, AEDAT CHAR(8));"
                + "INSERT INTO T VALUES (1, 1.5, '20240131'), (2, 2, '00000000')");
        given(
                "textDates: yyyymmdd\ntables: [{table: T, types: {amount: DECIMAL(18,2), AEDAT: DATE}, changeDate: {column: AEDAT}}]");
        full();
        sql("INSERT INTO T VALUES (3, 0.25, '20200101')");
        delta();

        assertThat(notes).isEmpty();
        assertThat(duck("SELECT concat(AMOUNT, ' ', AEDAT) FROM T"))
                .containsExactlyInAnyOrder("1.50 2024-01-31", "2.00 ", "0.25 2020-01-01");
        Map<String, String> before = contents();
        sql("INSERT INTO T VALUES (4, 0.125, NULL)");
        assertThatThrownBy(this::delta).hasMessageContainingAll("`AMOUNT`", "`0.125`", "DECIMAL(18,2)");
        assertThatThrownBy(this::full).hasMessageContainingAll("`AMOUNT`", "`0.125`", "DECIMAL(18,2)");
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            types: {NOPE: TEXT}                    | has no column `NOPE`
            types: {CH: BIGINT}                    | cannot be written as BIGINT
            types: {V: TEXT, v: TEXT}              | already has a type
            types: {ID: BIGINT}, pseudonymize: [ID] | is pseudonymized
            """)
    void aTypeThatCannotBeIsRefusedAtItsPlace(String settings, String message) {
        given("tables: [{table: H, " + settings + "}]");

        assertThatThrownBy(this::full).isInstanceOf(InvalidInput.class).hasMessageContaining(message);
    }

    @Test
    void keysThatATypeMakesEqualAreNoLongerAKey() throws Exception {
        sql("CREATE TABLE T (K VARCHAR(3) PRIMARY KEY, V INT); INSERT INTO T VALUES ('01', 1), ('1', 2)");
        given("tables: [{table: T, types: {K: INTEGER}, watch: [V]}]");
        full();
        sql("DELETE FROM T WHERE K = '01'");
        delta();

        assertThat(notes).anyMatch(note -> note.contains("`types` changes a text in its key"));
        assertThat(duck("SELECT concat(K, V) FROM 'OUT/T.deleted-000001.parquet'"))
                .containsExactly("11");
        assertThat(duck("SELECT concat(K, V) FROM T")).containsExactly("12");
    }

    @Test
    void anotherTypeRewritesAllPartsAndStartsANewSeries() throws Exception {
        given(HEADERS);
        full();
        String series = Files.readString(out.resolve("joinc-state.json")).replaceAll("(?s).*(\"series[^,]*).*", "$1");
        given(HEADERS.replace("columns", "types: {ID: BIGINT}, columns"));
        delta();

        assertThat(duck("SELECT typeof(ID) FROM H")).containsExactly("BIGINT", "BIGINT", "BIGINT");
        assertThat(out.resolve("joinc-state.json")).content().doesNotContain(series);
    }

    @Test
    void aDeltaRewritesOnlyThePartsThatLoseARowAndJoinsSmallOnes() throws Exception {
        given(HEADERS);
        full();
        sql("INSERT INTO H (ID) VALUES (4)");
        delta();
        assertThat(parts("H")).containsExactly("part-000001.parquet", "part-000002.parquet");
        Object first = Files.getAttribute(out.resolve("H.parquet/part-000001.parquet"), "unix:ino");

        sql("UPDATE H SET V = 'new', CH = '2024-06-01' WHERE ID = 4");
        delta();
        assertThat(parts("H")).containsExactly("part-000001.parquet", "part-000003.parquet");
        assertThat(Files.getAttribute(out.resolve("H.parquet/part-000001.parquet"), "unix:ino"))
                .isEqualTo(first);
        assertThat(duck("SELECT concat(ID, V) FROM 'OUT/H.delta-000002.parquet'"))
                .containsExactly("4new");

        for (int id = 5; id < 22; id++) {
            sql("INSERT INTO H (ID) VALUES (" + id + ")");
            delta();
        }
        assertThat(parts("H")).hasSizeLessThan(5);
        assertThat(duck("SELECT ID FROM H")).hasSize(21).doesNotHaveDuplicates();
    }

    @Test
    void manyPagesAndGroupsSurviveAMerge() throws Exception {
        sql("CREATE TABLE T (ID INT PRIMARY KEY, B BOOLEAN, V VARBINARY(400)) AS SELECT X,"
                + " CASE WHEN MOD(X, 7) > 0 THEN MOD(X, 3) = 0 END, SECURE_RAND(400) FROM SYSTEM_RANGE(1, 50000)");
        given("tables: [{table: T, watch: [B]}]");
        full();
        assertThat(duck("SELECT DISTINCT row_group_id FROM parquet_metadata('OUT/T.parquet/*')"))
                .hasSizeGreaterThan(1);
        String digest = "SELECT sum(hash(ID, B, V)) FROM T WHERE ID % 1000 > 0";
        List<String> before = duck(digest);
        sql("DELETE FROM T WHERE MOD(ID, 1000) = 0");
        delta();

        assertThat(duck(digest)).isEqualTo(before);
        assertThat(duck("SELECT count(*) FROM T WHERE B IS NOT DISTINCT FROM CASE WHEN ID % 7 > 0 THEN ID % 3 = 0 END"))
                .containsExactly("49950");
    }

    @Test
    void anEmptyTableHasItsColumns() throws Exception {
        given(HEADERS);
        full();
        sql("DELETE FROM H");
        delta();

        assertThat(duck("SELECT column_type FROM (DESCRIBE H)")).containsExactly("INTEGER", "VARCHAR");
        assertThat(duck("FROM H")).isEmpty();
        assertThat(duck("FROM 'OUT/H.deleted-000001.parquet'")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aFolderKeepsItsFormatUntilAFullLoadNamesAnother() throws Exception {
        given(HEADERS);
        full();
        Files.writeString(out.resolve("H.csv"), "the user's own copy");
        options = usual -> usual;
        given(HEADERS, "tables: [{table: I}]");
        delta();
        assertThat(visible()).containsExactly("H.csv", "H.delta-000001.parquet", "H.parquet", "I.parquet");

        options = usual -> usual.withFormat(FileFormat.CSV);
        assertThatThrownBy(this::delta).hasMessageContaining("a delta load cannot change that");
        full();
        assertThat(visible()).containsExactly("H.csv", "I.csv");
        assertThat(contents().keySet()).noneMatch(name -> name.contains("parquet"));
    }

    @Test
    void aFolderWithSomebodyElsesFilesIsNotReplaced() throws Exception {
        Path theirs = Files.createDirectories(out.resolve("H.parquet")).resolve("part-00000-a.snappy.parquet");
        Files.writeString(theirs, "theirs");
        given(HEADERS);

        assertThatThrownBy(this::full).hasMessageContainingAll(theirs.toString(), "joinc did not write it");
        assertThat(theirs).hasContent("theirs");
    }

    @Test
    void verifySeesWhatHappenedToTheSourceAndToTheParts() throws Exception {
        given(HEADERS);
        full();
        sql("UPDATE H SET V = 'unstamped' WHERE ID = 1; DELETE FROM H WHERE ID = 2; INSERT INTO H (ID) VALUES (4)");
        assertThat(verify().get(0)).isEqualTo(new Job.Verification("H", 3, 1, 1, 1, List.of("V")));

        full();
        Path part = onlyFileIn("H.parquet");
        Files.copy(part, part.resolveSibling("part-000099.parquet"));
        assertThat(verify().get(0).extra()).isEqualTo(3);

        byte[] bytes = Files.readAllBytes(part);
        bytes[40] ^= 1;
        Files.write(part, bytes);
        assertThatThrownBy(this::verify).hasMessageContainingAll(part.toString(), "as joinc wrote it");
        delta();
        assertThat(notes).anyMatch(note -> note.contains("its file was changed or removed"));
        assertThat(verify().get(0).isExact()).isTrue();
    }

    @Test
    void pseudonymsAreTextAndNoFileHoldsTheClearValue() throws Exception {
        given("tables: [{table: H, pseudonymize: [ID], columns: [ID]}]");
        full();

        assertThat(duck("SELECT ID FROM H")).hasSize(3).allMatch(hash -> hash.matches("[0-9a-f]{64}"));
        assertThat(duck("SELECT stats_min_value FROM parquet_metadata('OUT/H.parquet/*')"))
                .allMatch(least -> least.length() > 30);
    }

    @Test
    void whoeverCannotEnterTheFolderOfPartsCannotReadTheDeltas() throws Exception {
        given(HEADERS);
        full();
        Files.setPosixFilePermissions(out.resolve("H.parquet"), PosixFilePermissions.fromString("rwx------"));
        sql("DELETE FROM H WHERE ID = 1");
        delta();

        for (Path path :
                List.of(out.resolve("H.parquet"), onlyFileIn("H.parquet"), out.resolve("H.deleted-000001.parquet"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .endsWith("------");
        }
    }

    @Test
    void aParameterTakesItsValuesFromThePartsOfAnEarlierRun() throws Exception {
        given("tables: [{table: H, filter: OK = 'Y'}]");
        full();
        given(
                null,
                "parameters: {ids: {type: list<int>, from: list(H.ID)}}\ntables: [{table: I, filter: ID IN <%=ids%>}]");
        full();

        assertThat(duck("SELECT ID FROM I")).containsExactlyInAnyOrder("1", "3");
    }

    private List<String> parts(String table) throws IOException {
        return namesIn(out.resolve(table + ".parquet"));
    }

    private Path onlyFileIn(String name) throws IOException {
        assertThat(namesIn(out.resolve(name))).hasSize(1);
        return out.resolve(name).resolve(namesIn(out.resolve(name)).get(0));
    }

    private List<String> visible() throws IOException {
        return namesIn(out).stream()
                .filter(name -> !name.matches("\\..*|.*json"))
                .toList();
    }

    private static List<String> namesIn(Path path) throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** The first column of a query in which each table of the folder is a view, and OUT is the folder. */
    private List<String> duck(String query) throws Exception {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            for (String name : visible()) {
                if (Files.isDirectory(out.resolve(name))) {
                    statement.execute(
                            "CREATE VIEW " + name.charAt(0) + " AS FROM '" + out.resolve(name) + "/*.parquet'");
                }
            }
            var cells = new ArrayList<String>();
            for (ResultSet rows = statement.executeQuery(query.replace("OUT", out.toString())); rows.next(); ) {
                cells.add(rows.getString(1));
            }
            return cells;
        }
    }
}
