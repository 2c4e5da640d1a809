package dev.joinc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What Sync doubts and refuses, in {@code local[2]}. */
@Timeout(600)
class SyncTest {
    @TempDir
    Path folder;

    private final SparkSession spark = DeltaSpark.local();
    private final String into = "db" + UUID.randomUUID().toString().replace("-", "");
    private ChangingSource source;
    private String url;

    @BeforeEach
    void prepare() throws SQLException {
        source = new ChangingSource(1);
        url = source.url();
        source.execute(
                "CREATE TABLE t AS SELECT n id, 'user ' || n % 7 \"password\" FROM generate_series(1, 200) n; ALTER TABLE t ADD PRIMARY KEY (id)");
        spark.sql("CREATE DATABASE " + into);
    }

    @AfterEach
    void cleanUp() throws SQLException {
        if (source != null) {
            source.close();
        }
    }

    @Test
    void nothingIsCommittedWithoutAChangeAndNoDeltaEmptiesATableByAccident() throws Exception {
        sync(0, "{table: t}");
        assertThat(sync(0, "{table: t}")).contains("200 rows", "(0 new or changed, 0 deleted)");
        assertThat(sync(1, "{table: t, target: first}, {table: t, filter: id < 50}"))
                .contains("--allow-shrink");
        assertThat(spark.catalog().tableExists(into + ".first")).isFalse();
        assertThat(sync(1, "{table: t, filter: id < 50, columns: [id]}")).contains("read whole", "--allow-shrink");
        assertThat(spark.sql("DESCRIBE HISTORY " + into + ".t").count()).isOne();

        assertThat(sync(0, "{table: t, filter: id < 50}", "--allow-shrink")).contains("49 rows", "151 deleted");
        assertThat(table().count()).isEqualTo(49);
    }

    @Test
    void aStampThatMissesAChangeIsFoundAndNoLongerTrusted() throws Exception {
        sync(0, "{table: t}");
        spark.sql("UPDATE " + into + ".t SET password = 'wrong' WHERE id = 7");

        assertThat(sync(0, "{table: t}"))
                .contains("a spot check found a row that has changed while its row version has not");
        assertThat(table().where("password = 'wrong'").count()).isZero();
        assertThat(sync(0, "{table: t}")).contains("its last load took no checksums");
        assertThat(sync(0, "{table: t}")).contains("0 new or changed");
    }

    @Test
    void aKeyMayBeNullOrOfAnyTypeButMustBeUnique() throws Exception {
        String view = "{table: w, primaryKey: [ID, Posting Date, /BIC/AMOUNT, TS, TZ, B, X, n]}";
        source.execute("ALTER TABLE " + ChangingSource.TABLE + " ADD n int; CREATE VIEW w AS SELECT f.* FROM "
                + ChangingSource.TABLE + " f, t WHERE t.id = 1 OR t.id < 0");
        sync(0, view);
        source.execute("UPDATE " + ChangingSource.TABLE + " SET \"L\" = 5");
        assertThat(sync(0, view)).contains("1 row in", "(1 new or changed, 0 deleted)");
        assertThat(spark.table(into + ".w").select("L").collectAsList())
                .map(row -> row.get(0))
                .containsExactly(5L);

        source.execute("INSERT INTO t VALUES (-1)");
        assertThat(sync(0, view)).contains("its key is not unique", "2 rows");
    }

    @Test
    void aChecksumThatTheServerRefusesEndsInAWholeRead() throws Exception {
        source.execute("""
                CREATE FUNCTION picky() RETURNS int LANGUAGE sql AS $$ SELECT 1 / (current_query() NOT ILIKE '%hashtext%')::int $$;
                CREATE VIEW w AS SELECT id, picky() FROM t""");

        assertThat(sync(0, "{table: w, primaryKey: [id]}")).contains("200 rows");
        assertThat(sync(0, "{table: w, primaryKey: [id]}")).contains("the server refuses its checksum", "200 rows");
    }

    @Test
    void aTableWithoutASnapshotIsMergedToo() throws Exception {
        url = "jdbc:h2:mem:" + into;
        try (Connection h2 = DriverManager.getConnection(url)) {
            h2.createStatement()
                    .execute(
                            "CREATE TABLE T (ID INT PRIMARY KEY, PASSWORD VARCHAR(9)) AS VALUES (1, 'a'), (2, 'b'), (3, 'c')");
            sync(0, "{table: T, pseudonymize: [PASSWORD]}");
            h2.createStatement().execute("UPDATE T SET PASSWORD = 'c' WHERE ID = 1; DELETE FROM T WHERE ID = 2");

            assertThat(sync(0, "{table: T, pseudonymize: [PASSWORD]}")).contains("(1 new or changed, 1 deleted)");
            assertThat(table().select("PASSWORD").distinct().collectAsList())
                    .singleElement()
                    .asString()
                    .matches(".[0-9a-f]{64}.");
        }
    }

    @Test
    void aTableCanGetItsFirstTimestampLater() throws Exception {
        sync(0, "{table: /BIC/ZFOO, target: t, columns: [MANDT, ID]}");
        sync(0, "{table: /BIC/ZFOO, target: t}");

        source.assertEqualTo(table().drop("_joinc_stamp"));
    }

    @Test
    void eachRefusalNamesItsCauseAndChangesNothing() throws Exception {
        sync(0, "{table: t}");
        spark.range(1).write().saveAsTable(into + ".theirs");
        Map<String, String> refusals = Map.of(
                "{table: t, keepDeleted: true}", "Only an output folder can keep",
                "{table: t, pseudonymize: [password]}", "its history would keep the clear values",
                "{table: v, target: t}", "a `target` of its own",
                "{table: t, target: theirs}", "is not a table that this version of Sync has created",
                "{table: /BIC/ZFOO}", "only letters, digits and underscores",
                "{table: t}, {table: t, target: T}", "are one name",
                "{table: t, filter: nope = 1}", "no column `nope`");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            assertThat(sync(1, "{table: t, target: first}, " + refusal.getKey()))
                    .contains(refusal.getValue());
        }
        assertThat(sync(2, "{table: t}", "jdbc:postgresql://db/x?password=a-secret"))
                .doesNotContain("a-secret");
        assertThat(spark.sql("SHOW TABLES IN " + into).where("NOT isTemporary").count())
                .isEqualTo(2);
        assertThat(spark.sql("DESCRIBE HISTORY " + into + ".t").count()).isOne();
    }

    @Test
    void withOneRowInAHundredChangedItTakesAtMostATenthOfTheBytes() throws Exception {
        String columns = IntStream.range(0, 97)
                .mapToObj(i -> ", (n % 9973)::varchar(4) c" + i)
                .collect(Collectors.joining());
        source.execute(
                "CREATE TABLE wide AS SELECT '100'::varchar(3) mandt, (4500000000 + n)::varchar(10) ebeln, n" + columns
                        + " FROM generate_series(1, 50000) n; ALTER TABLE wide ADD PRIMARY KEY (mandt, ebeln); ANALYZE wide");
        url += "&socketFactory=" + CountingSockets.class.getName();
        sync(0, "{table: wide}");
        long whole = CountingSockets.RECEIVED.getAndSet(0);
        source.execute("UPDATE wide SET c5 = 'new' WHERE n % 100 = 0");

        assertThat(sync(0, "{table: wide}")).contains("500 new or changed");

        assertThat(CountingSockets.RECEIVED.get()).isBetween(1L, whole / 10);
        assertThat(spark.table(into + ".wide").where("c5 = 'new'").count()).isEqualTo(500);
    }

    private Dataset<Row> table() {
        return spark.table(into + ".t");
    }

    private String sync(int status, String tables, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("f.yaml"), "tables: [" + tables + "]");
        var said = new StringWriter();
        int actual = Sync.commandLine(() -> spark)
                .setOut(new PrintWriter(said))
                .setErr(new PrintWriter(said))
                .execute(Stream.concat(Stream.of(file.toString(), "--url", url, "--into", into), Stream.of(more))
                        .toArray(String[]::new));
        assertThat(actual).as(said.toString()).isEqualTo(status);
        return said.toString();
    }
}
