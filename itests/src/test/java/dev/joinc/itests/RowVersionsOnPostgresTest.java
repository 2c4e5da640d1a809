package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an exact delta goes by xmin, and what makes it doubt that. */
class RowVersionsOnPostgresTest extends FolderTest {
    @Override
    Scratch open() throws SQLException {
        return Scratch.postgres();
    }

    @BeforeEach
    void fill() throws Exception {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, a int, b int); INSERT INTO t SELECT n, 1, 2 FROM generate_series(1, 9) n");
        given("tables: [{table: t}]");
    }

    @Test
    void aFullLoadTakesThemSoTheNextDeltaReadsOnlyWhatChanged() throws Exception {
        run().expect(0);
        source.execute("UPDATE t SET a = 7 WHERE id = 1; UPDATE t SET a = a WHERE id = 2");
        source.execute("VACUUM FULL FREEZE t");
        assertThat(exactDelta()).isEmpty();
        assertThat(rows("t.delta-000001.csv")).containsExactly("1,7,2");
        assertThat(method()).isEqualTo("row version");
    }

    /** None of these changes gives a row a new version. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE t DROP b; ALTER TABLE t ADD b int DEFAULT 5",
                "DROP TABLE t; ALTER TABLE twin RENAME TO t"
            })
    void anAlteredOrReplacedTableIsReadWhole(String change) throws Exception {
        source.execute("""
                CREATE TABLE twin (LIKE t INCLUDING ALL);
                UPDATE t SET a = 1; INSERT INTO twin SELECT id, a, 5 FROM t""");
        run().expect(0);
        source.execute(change);
        assertThat(exactDelta()).singleElement().asString().contains("read whole", "row versions prove nothing");
        assertThat(rows("t.delta-000001.csv")).hasSize(9);
        assertThat(exactDelta()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pg_postmaster_start_time()",
                "pg_stat_get_bgwriter_stat_reset_time()",
                "system_identifier",
                "timeline_id"
            })
    void aServerWithAnotherHistoryIsReadWhole(String fact) throws Exception {
        run().expect(0);
        String other = fact.endsWith(")") ? "now()" : fact + " + 1";
        assertThat(exactDelta(sql -> sql.contains("pg_control_checkpoint") ? sql.replace(fact, other) : sql))
                .singleElement()
                .asString()
                .contains("read whole", "restarted or restored");
    }

    @Test
    void aPartitionThatIsSwappedForOneOfTheSameTransactionShowsAndANewOneCostsNoWholeRead() throws Exception {
        source.execute("""
                DROP TABLE t; CREATE TABLE t (id int PRIMARY KEY, a int) PARTITION BY LIST (id);
                CREATE TABLE one PARTITION OF t FOR VALUES IN (1); CREATE TABLE twin (LIKE t INCLUDING ALL);
                INSERT INTO t VALUES (1, 1); INSERT INTO twin VALUES (1, 2)""");
        run().expect(0);
        source.execute("""
                DROP TABLE one; ALTER TABLE t ATTACH PARTITION twin FOR VALUES IN (1);
                CREATE TABLE two PARTITION OF t DEFAULT; INSERT INTO t VALUES (2, 2)""");
        assertThat(exactDelta()).isEmpty();
        assertThat(rows("t.delta-000001.csv")).containsExactlyInAnyOrder("1,2", "2,2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ALTER TABLE t RENAME TO base; CREATE VIEW t AS TABLE base                | UPDATE base SET a = 3
            CREATE TYPE e AS ENUM ('x'); ALTER TABLE t ADD c e DEFAULT 'x'           | ALTER TYPE e RENAME VALUE 'x' TO 'y'
            CREATE TYPE e AS ENUM ('x'); ALTER TABLE t ADD c e[] DEFAULT '{x}'       | ALTER TYPE e RENAME VALUE 'x' TO 'y'
            CREATE TABLE u (); ALTER TABLE t ADD c regclass DEFAULT 'u'              | ALTER TABLE u RENAME TO w
            ALTER TABLE t ADD c int GENERATED ALWAYS AS (a + 1) STORED               | UPDATE t SET a = 3
            """)
    void valuesThatDoNotFollowFromTheStoredRowGetAChecksum(String setUp, String change) throws Exception {
        source.execute(setUp);
        given("tables: [{table: t, primaryKey: [id]}]");
        exactDelta();
        source.execute(change);
        assertThat(exactDelta()).isEmpty();
        assertThat(rows("t.delta-000001.csv")).hasSize(9);
        assertThat(method()).isEqualTo("checksum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CREATE TYPE e AS ENUM ('x'); ALTER TABLE t ADD c e DEFAULT 'x' | ALTER TYPE e RENAME VALUE 'x' TO 'y'
            SELECT                                                         | ALTER TABLE t DROP b; ALTER TABLE t ADD b int
            """)
    void aQuickDeltaThatWatchesXminMissesNothingEither(String setUp, String change) throws Exception {
        source.execute(setUp);
        given("tables: [{table: t, watch: [xmin]}]");
        run().expect(0);
        source.execute(change);
        assertThat(run("--load", "delta", "--quick").expect(0).out()).contains("9 new or changed");
    }

    @Test
    void aForeignTableHasNoVersionWhateverItsFileWatches() throws Exception {
        Path rows = Files.writeString(Files.createTempFile("joinc", ".csv"), "1,1\n");
        rows.toFile().setReadable(true, false);
        String server = source.connection().getSchema();
        source.execute("""
                CREATE EXTENSION IF NOT EXISTS file_fdw; CREATE SERVER %1$s FOREIGN DATA WRAPPER file_fdw;
                CREATE FOREIGN TABLE f (id int, a int) SERVER %1$s OPTIONS (filename '%2$s', format 'csv')""".formatted(server, rows));
        try {
            given("tables: [{table: f, primaryKey: [id], watch: [xmin]}]");
            run("--load", "delta").expect(0);
            Files.writeString(rows, "1,2\n");
            assertThat(run("--load", "delta", "--quick").expect(0).err()).doesNotContain("read whole");
            assertThat(rows("f.csv")).containsExactly("1,2");
        } finally {
            Files.delete(rows);
        }
    }

    @Test
    void aLoginWithColumnGrantsCannotReadThemAndGetsAChecksum() throws Exception {
        Scratch.Guest guest = source.guest();
        source.execute("GRANT SELECT (id, a) ON t TO " + guest.name());
        Object[] delta = {"run", file, "--url", guest.url(), "--out", out, "--load", "delta"};
        Cli.run(delta).expect(0);
        source.execute("UPDATE t SET a = 7 WHERE id = 1");
        assertThat(Cli.run(delta).expect(0).err()).doesNotContain("read whole");
        assertThat(rows("t.delta-000001.csv")).containsExactly("1,7");
    }

    @Test
    void theSpotCheckGuardsThemTooAndAChecksumThenTakesTheirPlace() throws Exception {
        Intercepted.Edit stuck = sql -> sql.replace("\"t\".xmin", "1");
        exactDelta(stuck, 300);
        source.execute("UPDATE t SET a = 7 WHERE id = 1");
        assertThat(exactDelta(stuck, 300)).singleElement().asString().contains("a spot check", "row version");
        exactDelta(stuck);
        source.execute("UPDATE t SET a = 8 WHERE id = 1");
        assertThat(exactDelta(stuck)).isEmpty();
        assertThat(method()).isEqualTo("checksum");
    }

    /** An error ends PostgreSQL's transaction, and with it the snapshot that the other readers were to share. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRefusedChecksumCostsOnlyAWholeRead(boolean inProbe) throws Exception {
        source.execute("CREATE VIEW v AS TABLE t");
        given("tables: [{table: v, primaryKey: [id]}, {table: t}]");
        exactDelta();
        source.execute("UPDATE t SET a = 7 WHERE id = 1");
        assertThat(exactDelta(sql ->
                        sql.contains("UNION ALL") == inProbe ? sql.replace("HASHTEXTEXTENDED", "NO_SUCH_HASH") : sql))
                .filteredOn(note -> note.contains("read whole"))
                .singleElement()
                .asString()
                .contains("`v`", "the server refuses its checksum");
    }

    private List<String> exactDelta() throws Exception {
        return exactDelta(sql -> sql);
    }

    /** The spot check would read all these rows. */
    private List<String> exactDelta(Intercepted.Edit edit) throws Exception {
        return exactDelta(edit, 0);
    }

    private List<String> exactDelta(Intercepted.Edit edit, int spotChecks) throws Exception {
        var notes = new ArrayList<String>();
        Options options = Options.of(Load.DELTA)
                .withSpotChecks(spotChecks)
                .withBytesPerRange(30)
                .withListener(new Listener() {
                    @Override
                    public void note(String message) {
                        notes.add(message);
                    }
                });
        ExtractionFile read = ExtractionFile.read(file);
        try (Database database = Database.connect(
                () -> Intercepted.editing(DriverManager.getConnection(source.url()), edit), Dialect.POSTGRES)) {
            new Job(read, read.tables(), database, options).extract(out, output -> {});
        }
        Cli.run("verify", file, "--url", source.url(), "--out", out).expect(0);
        return notes;
    }

    private String method() throws IOException {
        return state().replaceFirst("(?s).*\"method\": \"([^\"]*).*", "$1");
    }
}
