package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Size, failures and signals, against PostgreSQL. The timeout only keeps a hang from blocking the build. */
@Timeout(600)
@Tag("slow")
class ProductionTest extends FolderTest {
    private static final List<String> SMALL_HEAP = List.of("-Xmx128m");
    private static final int LOCK = 20_240_131;

    @Override
    Scratch open() throws SQLException {
        return Scratch.postgres();
    }

    @Test
    void fiveMillionRowsPassThroughASmallHeap() throws Exception {
        source.execute("CREATE VIEW t AS SELECT generate_series(1, 5000000) AS id, 'some text of a usual"
                + " length'::varchar(40) AS c, 12.50 AS n");
        given("tables: [{table: t}]");
        assertThat(Cli.fork(SMALL_HEAP, command()).expect(0).out()).contains("5,000,000 rows");
        try (Stream<String> lines = Files.lines(out.resolve("t.csv"))) {
            assertThat(lines.skip(1)
                            .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(','))))
                            .sum())
                    .isEqualTo(5_000_000L * 5_000_001 / 2);
        }
    }

    /** The large values come after many small ones, so a fetch size that was learnt from the first rows would fail. */
    @ParameterizedTest
    @CsvSource({"text, 1", "bytea, 2"})
    void twoThousandLargeValuesPassThroughASmallHeap(String type, int charactersPerByte) throws Exception {
        source.execute("CREATE TABLE t AS SELECT NULL::" + type + " AS c FROM generate_series(1, 20000)");
        source.execute("CREATE TABLE big AS SELECT repeat('x', 1048576)::" + type
                + " AS c; INSERT INTO t SELECT c FROM big, generate_series(1, 2000)");
        given("tables: [{table: t}]");
        Cli.fork(SMALL_HEAP, command()).expect(0);
        assertThat(out.resolve("t.csv")).hasSize(3 + 22_000 * 2 + 2000L * 1_048_576 * charactersPerByte);
    }

    @Test
    void readingCannotWrite() throws Exception {
        source.execute("CREATE SEQUENCE s; CREATE VIEW t AS SELECT nextval('s') AS n");
        given("tables: [{table: t}]");
        assertThat(run().expect(3).err()).contains("Reading `t` failed", "read-only");
    }

    @Test
    void specialValuesArriveAsTheyAre() throws Exception {
        source.execute("CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE t AS SELECT 'NaN'::numeric a,"
                + " 'infinity'::timestamp b, '-infinity'::date c, 'NaN'::float8 d, "
                + "'24:00'::time e, 'ok'::mood f, ARRAY[1, 2] g, date '1582-10-10' h,"
                + " '-infinity'::timestamptz i");
        given("tables: [{table: t, filter: f = 'ok'}]");
        run().expect(0);
        assertThat(rows("t.csv"))
                .containsExactly("NaN,infinity,-infinity,NaN,24:00:00,ok,\"{1,2}\",1582-10-10,-infinity");
    }

    @Test
    void valuesStayExactWhenTheDriverTransfersThemInBinary() throws Exception {
        source.execute("CREATE TABLE t AS SELECT timestamp '2024-03-31 02:30:00.25' a, 0.0000001 b, 1e20::numeric c,"
                + " timestamp '0001-01-01 BC' d");
        given("tables: [{table: t}]");
        Cli.fork(
                        List.of("-Duser.timezone=Europe/Berlin"),
                        "run",
                        file,
                        "--url",
                        source.url() + "&prepareThreshold=-1",
                        "--out",
                        out)
                .expect(0);
        assertThat(rows("t.csv"))
                .containsExactly("2024-03-31T02:30:00.25,0.0000001,100000000000000000000,0000-01-01T00:00:00");
    }

    @Test
    void aForeignKeyThatWasNotValidatedGuaranteesNothing() throws Exception {
        source.execute("CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE c (id int NOT NULL); ALTER TABLE c ADD"
                + " CONSTRAINT k FOREIGN KEY (id) REFERENCES p NOT VALID");
        given("tables: [{table: c, joins: [{parent: p, condition: c.id = p.id}]}]");
        assertThat(Cli.run("validate", file, "--url", source.url()).expect(0).out())
                .doesNotContain("redundant-join");
        source.execute("ALTER TABLE c VALIDATE CONSTRAINT k");
        assertThat(Cli.run("validate", file, "--url", source.url()).expect(0).out())
                .contains("redundant-join");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost connection", "kill", "interrupt", "timeout"})
    void anEndInMidStreamLeavesThePreviousOutput(String end) throws Exception {
        loadAViewThatCanStall();
        String state = state();
        Process process = new ProcessBuilder(Cli.java(
                        List.of(),
                        Main.class,
                        end.equals("timeout") ? command("--timeout", "3") : command("--retries", "0")))
                .start();
        String backend = await(
                        () -> source.column(
                                "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND objid = "
                                        + LOCK),
                        false)
                .get(0);
        switch (end) {
            case "lost connection" -> source.column("SELECT pg_terminate_backend(" + backend + ")");
            case "kill" -> process.toHandle().destroyForcibly();
            // Ctrl-C and SIGTERM take the same way through Java, and a background build may have SIGINT ignored.
            case "interrupt" -> process.toHandle().destroy();
            default -> assertThat(run().expect(3).err()).contains("Another run");
        }
        Cli result = Cli.finish(process);
        // A process that a signal ends has the status 128 plus that signal's number.
        switch (end) {
            case "lost connection" -> assertThat(result.expect(3).err()).contains("was lost");
            case "kill" -> result.expect(128 + 9);
            case "interrupt" -> result.expect(128 + 15);
            default -> assertThat(result.expect(3).err()).contains("timeout of 3 s");
        }
        assertThat(rows("t.csv")).hasSize(50_000);
        assertThat(state()).isEqualTo(state);
        if (!end.equals("kill")) {
            // The lock is still held, so only a cancel can have ended the statement.
            assertThat(await(() -> source.column("SELECT pid FROM pg_stat_activity WHERE pid = " + backend), true))
                    .isEmpty();
            assertThat(Cli.files(out)).containsExactly("t.csv");
        }
        source.column("SELECT pg_advisory_unlock(" + LOCK + ")");
        run().expect(0);
        assertThat(Cli.files(out)).containsExactly("t.csv");
    }

    /** A limit on the file's size fails a write in the same way as a full disk, and needs no privilege. */
    @ParameterizedTest
    @ValueSource(strings = {"full", "delta"})
    void aWriteThatFailsLeavesThePreviousOutput(String load) throws Exception {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, c varchar(300)); INSERT INTO t SELECT n, repeat('x', 300) FROM generate_series(1, 400000) n");
        given("tables: [{table: t, changeDate: {column: id}}]");
        run().expect(0);
        String state = state();
        source.execute("DELETE FROM t WHERE id = 1");
        // The limit leaves room for the working files, and not for the table. Bash counts it in KiB.
        var limited = new ArrayList<>(List.of("bash", "-c", "ulimit -f 110000; exec \"$@\"", "bash"));
        limited.addAll(Cli.java(List.of(), Main.class, command("--load", load)));
        assertThat(Cli.execute(limited).expect(3).err()).contains("Writing `t` failed", "t.csv");
        assertThat(Cli.files(out)).containsExactly("t.csv");
        assertThat(Cli.files(out.resolve(".joinc"))).contains("t.keys").isSubsetOf("t.keys", "saved");
        assertThat(state()).isEqualTo(state);
        assertThat(rows("t.csv")).hasSize(400_000);
    }

    /** Each round changes every table, and kills a load as soon as one of its stages shows in the folder. */
    @Test
    void aKillAtAnyMomentLeavesWholeFilesAndTheNextRunAnExactFolder() throws Exception {
        List<String> tables = IntStream.range(0, 12).mapToObj(n -> "t" + n).toList();
        source.execute(
                "CREATE TABLE a (id int PRIMARY KEY, round int); INSERT INTO a SELECT generate_series(1, 2000), 0");
        given(tables.stream()
                .map(name -> "  - {table: a, target: " + name + ", watch: [round]}\n")
                .collect(Collectors.joining("", "tables:\n", "")));
        run().expect(0);
        int killedWhilePublishing = 0;
        for (int round = 1; round <= 8; round++) {
            List<String> before = rows("t0.csv");
            source.execute(
                    "UPDATE a SET round = %1$d WHERE id %% 100 = %1$d; DELETE FROM a WHERE id = %1$d".formatted(round));
            List<String> after = source.column("SELECT id || ',' || round FROM a");
            Process process = new ProcessBuilder(
                            Cli.java(List.of(), Main.class, command("--load", round < 7 ? "delta" : "full")))
                    .start();
            Path stage =
                    out.resolve(List.of(".joinc/ready", ".joinc/staged/t5.keys").get(round % 3 / 2));
            while (process.isAlive() && !Files.exists(stage)) {
                Thread.onSpinWait();
            }
            process.destroyForcibly().waitFor();
            killedWhilePublishing += Files.exists(out.resolve(".joinc/ready")) ? 1 : 0;
            for (String table : tables) {
                assertThat(Set.copyOf(rows(table + ".csv"))).isIn(Set.copyOf(before), Set.copyOf(after));
            }
            assertThat(run("--load", "delta").expect(0).err()).isEmpty();
            for (String table : tables) {
                assertThat(rows(table + ".csv").stream().sorted().toList())
                        .isEqualTo(after.stream().sorted().toList());
            }
        }
        assertThat(killedWhilePublishing).isPositive();
    }

    /** After this, the view waits for a lock at its 30,000th row, which is several fetches into its result. */
    private void loadAViewThatCanStall() throws Exception {
        source.execute("""
                CREATE FUNCTION stall(n int) RETURNS int LANGUAGE plpgsql AS
                  'BEGIN IF n = 30000 THEN PERFORM pg_advisory_xact_lock_shared(%d); END IF; RETURN n; END';
                CREATE VIEW t AS SELECT stall(n) AS id FROM generate_series(1, 50000) n""".formatted(LOCK));
        given("tables: [{table: t}]");
        run().expect(0);
        source.column("SELECT pg_advisory_lock(" + LOCK + ")");
    }

    private static List<String> await(Callable<List<String>> query, boolean empty) throws Exception {
        List<String> rows = query.call();
        for (int tries = 0; rows.isEmpty() != empty && tries < 1200; tries++) {
            Thread.sleep(50);
            rows = query.call();
        }
        return rows;
    }
}
