package dev.joinc.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.RDDBlockId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The source in {@code local[2]}, with the JVM in Berlin. */
@Timeout(180)
class SourceTest {
    private static SparkSession spark;

    @TempDir
    Path folder;

    private final String h2 = "jdbc:h2:mem:" + UUID.randomUUID() + ";IGNORECASE=TRUE";
    private Connection source;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @BeforeEach
    void fill() throws SQLException {
        source = DriverManager.getConnection(h2);
        sql("""
                CREATE TABLE T (ID INT PRIMARY KEY, CODE VARCHAR(9), "NET.VALUE" NUMERIC(9, 2), D DATE, TS TIMESTAMP);
                INSERT INTO T VALUES (1, 'a', 1.5, '2024-01-31', '2020-03-29 02:30:00'), (2, 'A', -1, '1500-01-01', NULL),
                (3, 'B', NULL, NULL, '2020-03-29 03:00:00'), (4, NULL, 10, '2024-02-01', '2021-01-01 00:00:00')""");
    }

    @AfterEach
    void disconnect() throws SQLException {
        source.close();
    }

    @Test
    void awkwardValuesAreEqualFromTheSourceAndFromParquet() throws Exception {
        record Awkward(String declared, String stored, String inSpark) {}
        List<Awkward> values = List.of(
                new Awkward("VARCHAR(20)", "'0010 ä😀'", "'0010 ä😀'"),
                new Awkward("VARCHAR(1)", "''", "''"),
                new Awkward("BOOLEAN", "TRUE", "true"),
                new Awkward("INTEGER", "-2147483648", "-2147483648"),
                new Awkward("BIGINT", "-9223372036854775808", "-9223372036854775808L"),
                new Awkward("NUMERIC(9,2)", "-0.01", "CAST(-0.01 AS DECIMAL(9,2))"),
                new Awkward("NUMERIC(18,3)", "999999999999999.999", "999999999999999.999BD"),
                new Awkward(
                        "NUMERIC(38,10)",
                        "-9999999999999999999999999999.9999999999",
                        "-9999999999999999999999999999.9999999999BD"),
                new Awkward("DECFLOAT", "0.1234567890123456789012345", "'0.1234567890123456789012345'"),
                new Awkward("REAL", "0.1", "0.1F"),
                new Awkward("DOUBLE", "'NaN'", "double('NaN')"),
                new Awkward("DOUBLE", "4.9E-324", "4.9E-324D"),
                new Awkward("DATE", "'1582-10-10'", "DATE '1582-10-10'"),
                new Awkward("DATE", "'0001-01-01'", "DATE '0001-01-01'"),
                new Awkward("TIMESTAMP", "'2020-03-29 02:30:00'", "TIMESTAMP_NTZ '2020-03-29 02:30:00'"),
                new Awkward("TIMESTAMP", "'9999-12-31 23:59:59.999999'", "TIMESTAMP_NTZ '9999-12-31 23:59:59.999999'"),
                new Awkward("TIMESTAMP(7)", "'2020-01-01 00:00:00.1234567'", "'2020-01-01T00:00:00.1234567'"),
                new Awkward(
                        "TIMESTAMP WITH TIME ZONE", "'2020-10-25 02:30:00+01:00'", "TIMESTAMP '2020-10-25 01:30:00Z'"),
                new Awkward(
                        "TIMESTAMP WITH TIME ZONE", "'1800-01-01 00:00:00+00:00'", "TIMESTAMP '1800-01-01 00:00:00Z'"),
                new Awkward("TIME", "'23:59:59'", "'23:59:59'"),
                new Awkward("VARBINARY(2)", "X'00ff'", "X'00ff'"));
        Function<IntFunction<String>, String> list =
                item -> IntStream.range(0, values.size()).mapToObj(item).collect(Collectors.joining(", "));
        sql("CREATE TABLE A (" + list.apply(i -> "C" + i + " " + values.get(i).declared) + "); INSERT INTO A VALUES ("
                + list.apply(i -> values.get(i).stored) + "), (" + list.apply(i -> "NULL") + ")");
        Dataset<Row> expected = spark.sql("SELECT " + list.apply(i -> values.get(i).inSpark + " C" + i)
                + " UNION ALL SELECT " + list.apply(i -> "NULL"));
        Dataset<Row> direct = read("tables: [{table: A}]", h2).load();
        // This module leaves out the libraries that write files, so the command line writes them.
        source.createStatement().execute("SCRIPT TO '" + folder.resolve("a.sql") + "'");
        Process load = new ProcessBuilder(
                        "../cli/target/program/joinc/bin/joinc",
                        "run",
                        folder.resolve("f.yaml").toString(),
                        "--out",
                        folder.toString(),
                        "--format",
                        "parquet",
                        "--url",
                        "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '" + folder.resolve("a.sql") + "'")
                .redirectErrorStream(true)
                .start();
        String said = new String(load.getInputStream().readAllBytes(), UTF_8);
        assertThat(load.waitFor()).as(said).isZero();

        assertThat(TimeZone.getDefault().getID()).isEqualTo("Europe/Berlin");
        for (Dataset<Row> rows :
                List.of(direct, spark.read().parquet(folder.resolve("A.parquet").toString()))) {
            assertThat(rows.dtypes()).isEqualTo(expected.dtypes());
            assertThat(rows.toJSON().collectAsList())
                    .containsExactlyInAnyOrderElementsOf(expected.toJSON().collectAsList());
            // A reader skips pages by their statistics, so each value must also be found by itself.
            assertThat(IntStream.range(0, values.size()).mapToObj(i -> "C" + i + " = " + values.get(i).inSpark))
                    .as(rows.equals(direct) ? "filters on the source" : "filters on Parquet")
                    // Spark's own filter on Parquet goes through a calendar that lacks this day.
                    .filteredOn(filter -> rows.equals(direct) || !filter.contains("1582-10-10"))
                    .allMatch(filter -> rows.where(filter).collectAsList().size() == 1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CODE = 'a'                                  | 1   | CODE = ?
            CODE IN ('A', 'x')                          | 2   | CODE IN (?, ?)
            CODE <> 'a'                                 | 2 3 | CODE IS NOT NULL
            CODE < 'a'                                  | 2 3 | CODE IS NOT NULL
            `NET.VALUE` > 1.49 OR ID = 3                | 1 3 4 | NET.VALUE > ?
            `NET.VALUE` IS NULL                         | 3   | NET.VALUE IS NULL
            D >= '2024-02-01'                           | 4   | D >= ?
            D = '1500-01-01'                            | 2   | D IS NOT NULL
            TS < TIMESTAMP_NTZ '2020-03-29 02:45:00'    | 1   | TS < ?
            """)
    void aFilterReachesTheSqlOnlyWhereThatKeepsItsRows(String filter, String ids, String inSql) throws Exception {
        sql("SET QUERY_STATISTICS TRUE");
        List<Integer> found = read("tables: [{table: T}]", h2)
                .load()
                .where(filter)
                .select("ID")
                .as(Encoders.INT())
                .collectAsList();

        assertThat(found).map(String::valueOf).containsExactlyInAnyOrder(ids.split(" "));
        ResultSet run = source.createStatement()
                .executeQuery(
                        "SELECT SQL_STATEMENT FROM INFORMATION_SCHEMA.QUERY_STATISTICS WHERE SQL_STATEMENT LIKE 'SELECT%\"T\".\"ID\"%'");
        assertThat(run.next()).isTrue();
        assertThat(run.getString(1).replace("\"", ""))
                .contains(inSql)
                .doesNotContain(filter.contains("TS") ? "CODE" : "TS");
    }

    @Test
    void aFilterDoesNotChangeWhichRowsALimitKeeps() throws Exception {
        assertThat(read("tables: [{table: T, limit: 2}]", h2)
                        .load()
                        .where("ID > 1")
                        .count())
                .isOne();
    }

    @Test
    void pseudonymsParametersAndTypesApply() throws Exception {
        String yaml = """
                schema: ELSEWHERE
                parameters: {ids: {type: list<int>, value: [1]}}
                tables: [{table: T, filter: ID IN <%=ids%>, pseudonymize: [CODE], types: {ID: BIGINT}}]""";
        Dataset<Row> rows = read(yaml, h2)
                .option("schema", "PUBLIC")
                .option("pseudonymSecret", "a key of enough length")
                .option("param.ids", "[2, 3]")
                .load();

        assertThat(rows.select("ID").as(Encoders.LONG()).collectAsList()).containsExactlyInAnyOrder(2L, 3L);
        String hash = rows.where("ID = 3").select("CODE").first().getString(0);
        assertThat(hash).matches("[0-9a-f]{64}");
        assertThat(rows.where("CODE = '" + hash + "'").count()).isOne();
        assertThat(rows.where("CODE = 'B'").count()).isZero();
    }

    @Test
    void excludedColumnsAreLeftOutAndAValueThatBecomesNullIsFoundAsThat() throws Exception {
        Dataset<Row> rows = read(
                        "tables: [{table: T, excludeColumns: [code, TS], types: {NET.VALUE: INTEGER or NULL}}]", h2)
                .load();

        assertThat(rows.columns()).containsExactly("ID", "NET.VALUE", "D");
        assertThat(rows.where("`NET.VALUE` IS NULL")
                        .select("ID")
                        .as(Encoders.INT())
                        .collectAsList())
                .containsExactlyInAnyOrder(1, 3);
    }

    @Test
    void aShortPseudonymKeyIsRefused() {
        assertThatThrownBy(() -> read("tables: [{table: T, pseudonymize: [CODE]}]", h2)
                        .option("pseudonymSecret", "key")
                        .load())
                .hasMessageContaining("fewer than 16 characters");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tables: [{table: T}]                              | partition  | Did you mean `partitions`
            tables: [{table: T}]                              | param.none | declares no parameter `none`
            tables: [{table: T}, {table: T, target: U}]       | user       | one of the file's outputs: `T`, `U`
            tables: [{table: T, pseudonymize: [CODE]}]        | user       | Pseudonyms need a secret key
            tables: [{table: T, filter: NOPE = 1}]            | user       | no column `NOPE`
            tables: [{table: T, keepDeleted: true}]           | user       | Only an output folder can keep
            tables: [{table: T, types: {CODE: INTEGER}}]      | user       | The column `CODE` of `T` holds `a`
            '{parameters: {p: {type: list<int>, value: [1], from: list(U.ID)}}, tables: [{table: T, filter: ID IN <%=p%>}]}' | user | `param.p`
            """)
    void mistakesAreExplained(String yaml, String option, String message) {
        assertThatThrownBy(() -> read(yaml, h2).option(option, "").load().collectAsList())
                .hasMessageContaining(message);
    }

    @Test
    void allPartitionsShowOneMomentWhichEndsWithItsJobs() throws Exception {
        try (Postgres server = Postgres.open()) {
            server.execute(
                    "CREATE TABLE t AS SELECT generate_series(1, 30000) id; ALTER TABLE t ADD PRIMARY KEY (id); ANALYZE t");
            String url = server.url();
            JavaRDD<Integer> ids = read("tables: [{table: t}]", url)
                    .option("rowsPerPartition", 1000)
                    .load()
                    .as(Encoders.INT())
                    .toJavaRDD();
            // As each of the four tasks ends, it moves rows from the last range to the first.
            JavaRDD<Integer> disturbed = ids.mapPartitions(rows -> {
                var all = new ArrayList<Integer>();
                rows.forEachRemaining(all::add);
                try (Connection writer = DriverManager.getConnection(url)) {
                    writer.createStatement().execute("UPDATE t SET id = -id WHERE id > 29990");
                }
                return all.iterator();
            });

            assertThat(ids.getNumPartitions()).isEqualTo(4);
            assertThat(disturbed.collect())
                    .hasSize(30_000)
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id > 0);
            server.awaitNoSessions();
            assertThat(ids.collect()).hasSize(30_000).contains(-30_000);
        }
    }

    @Test
    void anActionOfSeveralJobsNeverGoesOnInAnotherSnapshot() throws Exception {
        try (Postgres server = Postgres.open()) {
            Dataset<Row> rows = hundredRows(server);
            assertThat(rows.toLocalIterator()).toIterable().hasSize(100);

            Iterator<Row> paused = rows.toLocalIterator();
            paused.next();
            server.awaitNoSessions();
            server.execute("UPDATE t SET id = -id WHERE id = 100");

            assertThatThrownBy(() -> paused.forEachRemaining(row -> {}))
                    .hasMessageContainingAll("has ended", "localCheckpoint");
            assertThat(rows.collectAsList()).hasSize(100).anyMatch(row -> row.getInt(0) == -100);
        }
    }

    @Test
    void norDoesItGoOnInThatOfALaterAction() throws Exception {
        try (Postgres server = Postgres.open()) {
            Dataset<Row> rows = hundredRows(server);
            Iterator<Row> paused = rows.toLocalIterator();
            paused.next();
            server.awaitNoSessions();
            server.execute("UPDATE t SET id = -id WHERE id = 100");
            assertThat(rows.collectAsList()).hasSize(100);

            assertThatThrownBy(() -> paused.forEachRemaining(row -> {})).hasMessageContaining("has ended");
        }
    }

    @Test
    void aLostFirstPartitionIsNotComputedAgainInAnotherSnapshot() throws Exception {
        try (Postgres server = Postgres.open()) {
            JavaRDD<Row> rows = hundredRows(server).toJavaRDD().cache();
            assertThat(rows.count()).isEqualTo(100);
            server.awaitNoSessions();
            server.execute("UPDATE t SET id = -id WHERE id = 100");
            SparkEnv.get().blockManager().removeBlock(new RDDBlockId(rows.id(), 0), true);

            assertThatThrownBy(rows::count).hasMessageContaining("has ended");
        }
    }

    /** The lock is held until the action has ended, so a scheduler that waited for it would never go on. */
    @Test
    void theSchedulerDoesNotWaitForALockedTable() throws Exception {
        try (Postgres server = Postgres.open()) {
            JavaRDD<Row> rows = hundredRows(server).toJavaRDD().repartition(2);
            assertThat(rows.getNumPartitions()).isEqualTo(2);
            server.awaitNoSessions();
            server.execute("BEGIN; LOCK TABLE t");
            try {
                assertThatThrownBy(rows::count).hasMessageContaining("cannot wait for a locked table");
                assertThat(spark.range(3).count()).isEqualTo(3);
            } finally {
                server.execute("ROLLBACK");
            }
            assertThat(rows.count()).isEqualTo(100);
        }
    }

    @Test
    void theManualsExampleRuns() throws Exception {
        String example = Files.readString(Path.of("../docs/large-tables.md"))
                .replaceFirst("(?s).*```java spark\n(.*?)```.*", "$1")
                .replace("examples/", "../examples/");
        Path java = Files.writeString(
                folder.resolve("Example.java"),
                "import org.apache.spark.sql.*; public class Example { public static long run(SparkSession spark, String url) {"
                        + example + " return items.count(); }}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                java.toString()))
                .isZero();

        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            assertThat(loader.loadClass("Example")
                            .getMethod("run", SparkSession.class, String.class)
                            .invoke(
                                    null,
                                    spark,
                                    "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '../examples/purchase-orders/database.sql'"))
                    .isEqualTo(21L);
        }
    }

    private Dataset<Row> hundredRows(Postgres server) throws Exception {
        server.execute("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 100); ANALYZE t");
        return read("tables: [{table: t}]", server.url())
                .option("rowsPerPartition", 10)
                .load();
    }

    private DataFrameReader read(String yaml, String url) throws IOException {
        return spark.read()
                .format("joinc")
                .option(
                        "file",
                        Files.writeString(folder.resolve("f.yaml"), yaml).toString())
                .option("url", url);
    }

    private void sql(String statements) throws SQLException {
        source.createStatement().execute(statements);
    }
}
