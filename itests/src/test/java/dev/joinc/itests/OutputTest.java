package dev.joinc.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Login;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** File names, samples, pseudonyms and passwords. */
class OutputTest extends FolderTest {
    @Test
    void anyNameGivesAFileOfItsOwnInsideTheFolder() throws Exception {
        List<String> names = List.of(
                "../up",
                "/BIC/A",
                "%2FBIC%2FA",
                "..",
                "a\\b",
                "con",
                "-rf",
                "t",
                "T",
                "T.delta-000001",
                "joinc-state.json",
                "x".repeat(250) + 1,
                "x".repeat(250) + 2);
        source.execute("CREATE TABLE T (ID INT) AS SELECT X FROM SYSTEM_RANGE(0, 20)");
        given("tables:\n"
                + IntStream.range(0, names.size())
                        .mapToObj(i -> "  - {table: T, target: '" + names.get(i) + "', filter: ID = " + i + "}\n")
                        .collect(Collectors.joining()));
        run().expect(0);
        assertThat(Cli.files(folder)).containsExactly("extraction.yaml", "out");
        assertThat(Cli.files(out))
                .contains("%2FBIC%2FA.csv", "%63on.csv", "t.csv")
                .map(name -> name.toLowerCase(Locale.ROOT))
                .hasSameSizeAs(names)
                .doesNotHaveDuplicates();
        assertThat(rows("%2FBIC%2FA.csv")).containsExactly("1");
    }

    @Test
    void onlyParquetNeedsANativeLibraryAndSaysSoWhereItCannotLoad() throws Exception {
        String url = "jdbc:h2:mem:;INIT=CREATE TABLE T (ID INT PRIMARY KEY) AS SELECT 1";
        given("tables: [{table: T, changeDate: {column: ID}}]");
        List<String> unsupported = List.of("-Dos.arch=sparc");
        Cli.fork(unsupported, "run", file, "--url", url, "--out", out).expect(0);
        Cli.fork(unsupported, "verify", file, "--url", url, "--out", out).expect(0);
        assertThat(Cli.fork(unsupported, "run", file, "--url", url, "--out", out, "--format", "parquet")
                        .expect(3)
                        .err())
                .contains("zstd", "cannot be loaded")
                .hasLineCount(1);
        assertThat(Cli.files(out)).containsExactly("T.csv");
    }

    @Test
    void aFileStaysTheOwnerOfItsOutputsWhenItsCheckoutMoves() throws Exception {
        source.execute("CREATE TABLE T (ID INT) AS SELECT 1");
        given("tables: [{table: T}]");
        run().expect(0);
        Path first = file;
        file = Files.createDirectories(folder.resolve("checkout")).resolve(first.getFileName());
        given("tables: [{table: T, filter: ID > 0}]");
        assertThat(run().expect(1).err()).contains("duplicate-target", "--replace");
        Files.delete(first);
        run().expect(0);
    }

    @Test
    void anotherFilesTableCannotTakeAnOutputsName() throws Exception {
        source.execute(
                "CREATE TABLE T (ID INT) AS SELECT 1; CREATE SCHEMA OTHER; CREATE TABLE OTHER.T (ID INT) AS SELECT 2");
        given("tables: [{table: T}]");
        run().expect(0);
        given("schema: other\ntables: [{table: T}]");
        assertThat(run().expect(1).err()).contains("duplicate-target", "PUBLIC.T");
        assertThat(rows("T.csv")).containsExactly("1");
    }

    @Test
    void aMistypedTableOrSchemaGetsASuggestionFromTheDatabase() throws Exception {
        source.execute("CREATE SCHEMA SAPSR3; CREATE TABLE SAPSR3.EKKO (ID INT)");
        given("tables: [{table: EKOK, schema: SAPSR3}, {table: EKKO, schema: SAPRS3}]");
        assertThat(run().expect(1).err()).contains("Did you mean `EKKO`?", "Did you mean `SAPSR3`?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            '20240131'), ('20240201'          | CAST_TO_DATETIME(C, 'yyyy-mm-dd') IS NULL | 1 | CAST_TO_DATETIME(C, 'yyyy-mm-dd'). One of them is `20240131`
            '2024-01-31'                      | C > DATE('2024-01-01')                    | 1 | textDates yyyymmdd. One of them is `2024-01-31`
            '1'), ('x'), (' '), (NULL         | CAST_TO_INT(C) = 1                        | 0 | 1 of 2 sampled values
            '00000000'), (''), (NULL          | CAST_TO_DATETIME(C, 'yyyymmdd') IS NULL   | 0 | ~~
            """)
    void aWrongFormatCannotGiveAQuietlyEmptyFile(String values, String filter, int status, String message)
            throws Exception {
        source.execute("CREATE TABLE T (C VARCHAR(10)); INSERT INTO T VALUES (" + values + ")");
        given("textDates: yyyymmdd\ntables:\n  - table: T\n    filter: " + filter);
        String err = run().expect(status).err();
        assertThat(message.isEmpty() ? err.isEmpty() : err.contains(message))
                .as(err)
                .isTrue();
        assertThat(Files.exists(out.resolve("T.csv"))).isEqualTo(status == 0);
    }

    @Test
    void aValueBeyondTheSampleKeepsTheRunGoing() throws Exception {
        source.execute("CREATE TABLE T (C VARCHAR(10)) AS SELECT CASE WHEN X = 5000 THEN '7' ELSE 'x' END FROM"
                + " SYSTEM_RANGE(1, 5000)");
        given("tables: [{table: T, filter: CAST_TO_INT(C) = 7}]");
        assertThat(run().expect(0).err()).contains("1000 of 1000 sampled");
        assertThat(rows("T.csv")).containsExactly("7");
    }

    @Test
    void pseudonymsAreKeyedHashesThatStillJoin() throws Exception {
        source.execute("""
                CREATE TABLE A (NAME CHAR(40), N INT, D DATE) AS VALUES ('what do ya want for nothing?', 42, DATE '2024-01-31'), (NULL, NULL, NULL);
                CREATE TABLE B (NAME VARCHAR, N DECIMAL(9,2), D TIMESTAMP) AS SELECT RTRIM(NAME), N, D FROM A""");
        given("tables: [{table: A, pseudonymize: [name, n, d]}, {table: B, pseudonymize: [NAME, N, D]}]");
        // HMAC fills a key with zeros.
        Cli.runWith(Map.of(Options.KEY_VARIABLE, "Jefe" + "\0".repeat(12)), command())
                .expect(0);
        // The second test vector of RFC 4231.
        assertThat(rows("A.csv").get(0))
                .startsWith("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843,");
        assertThat(rows("A.csv")).endsWith(",,").isEqualTo(rows("B.csv"));
        assertThat(run("--load", "delta").expect(1).err()).contains("pseudonym key");
    }

    @Test
    void withoutAKeyNothingIsRead() throws Exception {
        source.execute("CREATE TABLE T (NAME VARCHAR) AS SELECT 'Clearname'");
        given("tables: [{table: T, pseudonymize: [NAME]}]");
        assertThat(Cli.runWith(Map.of(), command()).expect(1).err()).contains(Options.KEY_VARIABLE);
        assertThat(Cli.runWith(Map.of(Options.KEY_VARIABLE, ""), "run", file, "--url", source.url())
                        .expect(1)
                        .out())
                .isEmpty();
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{table: T, pseudonymize: [NAME]}",
                "{table: T, pseudonymize: [NAME], filter: CAST_TO_INT(NAME) = 1}",
                "{table: BROKEN, pseudonymize: [NAME]}",
                "{table: T, pseudonymize: [NAME]}, {table: U, joins: [{parent: T, condition: U.ID ="
                        + " CAST_TO_INT(T.NAME)}]}"
            })
    void aClearValueReachesNoPreviewMessageOrFile(String tables) throws Exception {
        source.execute("CREATE TABLE T (NAME VARCHAR) AS SELECT 'Clearname'; CREATE TABLE U (ID INT); CREATE VIEW"
                + " BROKEN AS SELECT CAST(NAME AS INT) NAME FROM T");
        given("tables: [" + tables + "]");
        var seen = new StringBuilder(run() + "" + Cli.run("run", file, "--url", source.url())
                + Cli.run("check", file, "--url", source.url(), "--plan"));
        try (Stream<Path> written = Files.walk(out)) {
            for (Path each : written.filter(Files::isRegularFile).toList()) {
                seen.append(new String(Files.readAllBytes(each), UTF_8));
            }
        }
        assertThat(seen).doesNotContain("Clearname", Cli.KEY, "has a fault");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=1;user=u;password={Sec;ret1}",
                "jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=1;password=Sec;ret1=;{",
                "jdbc:oracle:thin:u/Sec_ret1@//127.0.0.1:PORT/x",
                "jdbc:oracle:thin:u/\"Sec@ret1\"@127.0.0.1:PORT:x",
                "jdbc:oracle:nonsense:u/Sec_ret1@x",
                "jdbc:postgresql://127.0.0.1:PORT/x?user=u&password=Sec%20ret1",
                "jdbc:postgresql://127.0.0.1:port/x?password=Sec_ret1",
                "jdbc:h2:relative;PASSWORD=Sec_ret1",
                "jdbc:h2:mem:;PASSWORD=Sec_ret1;oops",
                "jdbc:sap://127.0.0.1:PORT/?password=Sec_ret1",
                "jdbc:other://u:Sec_ret1@127.0.0.1/"
            })
    @Tag("slow")
    void aPasswordInAUrlReachesNoMessage(String template) throws Exception {
        String url;
        try (var closedAgain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = template.replace("PORT", String.valueOf(closedAgain.getLocalPort()));
        }
        given("tables: [{table: T}]");
        Cli failed = Cli.fork(List.of(), "run", file, "--url", url);
        Cli misused = Cli.run("run", file, url);
        assertThat(List.of(failed, misused)).allSatisfy(result -> {
            assertThat(result.status()).isGreaterThan(1);
            assertThat(result.err() + result.out()).contains("error").doesNotContain("ret1", "\tat ");
        });
    }

    @Test
    void aWrongPasswordIsNamedAsTheCauseAndAskedForOnce() throws Exception {
        source.execute("CREATE USER READER PASSWORD 'right one' ADMIN");
        var login = new Login(source.url(), "READER", List.of());
        assertThatThrownBy(() -> login.connect("wrong one", () -> "right one"))
                .hasMessageContaining("login was refused")
                .hasNoCause();
        try (Database database = login.connect(null, () -> "right one")) {
            assertThat(database.dialect()).isEqualTo(Dialect.H2);
        }
    }
}
