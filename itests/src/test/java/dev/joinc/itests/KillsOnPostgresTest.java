package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real processes that are killed at a random byte of a large load, while the source changes between them. */
@Tag("slow")
class KillsOnPostgresTest extends FolderTest {
    private static final int MEGABYTES = 60;

    @Override
    Scratch open() throws SQLException {
        return Scratch.postgres();
    }

    @ParameterizedTest
    @CsvSource({"full, t", "delta, t", "delta, v"})
    void theNextProcessGoesOnAndIsExact(String load, String table) throws Exception {
        var random = new Random(Long.getLong("joinc.seed", 1) + (load + table).hashCode());
        source.execute("""
                CREATE TABLE t (id int PRIMARY KEY, n int, filler varchar(900));
                INSERT INTO t SELECT i, 0, repeat('x', 200) FROM generate_series(1, 260000) i;
                CREATE VIEW v AS TABLE t; ANALYZE t""");
        given("tables: [{table: " + table + ", primaryKey: [id], keepDeleted: true}]");
        Path report = folder.resolve("report.json");
        Object[] how = {"--load", load, "--report", report, "--readers", 2};

        for (int kill = 1; kill <= 2; kill++) {
            Object[] command = command(how);
            command[3] = Outage.killing(
                    source.url(), (MEGABYTES << 20) / (kill == 1 ? 2 : 10) + random.nextInt(MEGABYTES << 20) / 10);
            Cli.fork(List.of(), command).expect(137);
            assertThat(report).content().contains("\"unfinished\"");
            assertThat(Cli.files(out)).isEmpty();
            source.execute(
                    "UPDATE t SET n = n + 1 WHERE id % 97 = " + kill + "; DELETE FROM t WHERE id % 1000 = " + kill);
        }
        run(how).expect(0);

        assertThat(report).content().contains("\"resumed\": true", "\"kept\": 0");
        assertThat(Cli.run("verify", file, "--url", source.url(), "--out", out)
                        .expect(0)
                        .out())
                .contains("259,480 rows in the source; exact");
    }
}
