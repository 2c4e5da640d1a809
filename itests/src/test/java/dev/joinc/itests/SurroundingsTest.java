package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the machine around a run can do to its folder. */
@Timeout(120)
class SurroundingsTest extends FolderTest {
    private static final String URL =
            "jdbc:h2:mem:;INIT=CREATE TABLE T (ID INT PRIMARY KEY) AS SELECT * FROM SYSTEM_RANGE(1, %d)";

    @ParameterizedTest
    @CsvSource({
        "s3://bucket/sap, must be a local path",
        "abfss://a@b/c, must be a local path",
        "file:/data, must be a local path",
        "~/sap, $HOME"
    })
    void anAddressIsNoFolder(String place, String advice) throws Exception {
        given("tables: [{table: T}]");
        assertThat(Cli.run("run", file, "--url", URL.formatted(1), "--out", place)
                        .expect(2)
                        .err())
                .contains("--out", advice);
        assertThat(Path.of(place).getName(0)).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aTableThatMayNotBeReplacedStopsTheRunBeforeItsDeltaFileIsPublished() throws Exception {
        given("tables: [{table: T}]");
        Cli.run("run", file, "--url", URL.formatted(1), "--out", out, "--format", "parquet")
                .expect(0);
        String state = state();
        Cli.execute(List.of("chmod", "-R", "a-w", out.resolve("T.parquet").toString()))
                .expect(0);
        // Without this right, root is bound by permissions like anyone else.
        var command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("setpriv", "--bounding-set=-dac_override")
                        : List.of());
        command.addAll(Cli.java(
                List.of(), Main.class, "run", file, "--url", URL.formatted(2), "--out", out, "--load", "delta"));

        assertThat(Cli.execute(command).expect(3).err()).contains("T.parquet: this user may not write it");
        assertThat(Cli.files(out)).containsExactly("T.parquet");
        assertThat(state()).isEqualTo(state);
    }

    @Test
    @Tag("slow")
    void whatAKilledVerifyLeavesIsRemovedByTheNextButNotWhileItRuns() throws Exception {
        given("tables: [{table: T}]");
        Cli.run("run", file, "--url", URL.formatted(1), "--out", out).expect(0);
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        List<String> options = List.of("-Djava.io.tmpdir=" + temporary);
        String endless =
                "jdbc:h2:mem:;INIT=CREATE VIEW T (ID) AS SELECT * FROM SYSTEM_RANGE(1, 1e15) WHERE RAND() < 1e-9";
        Process killed = new ProcessBuilder(
                        Cli.java(options, Main.class, "verify", file, "--url", endless, "--out", out, "--readers", 1))
                .start();
        try {
            while (Cli.files(temporary).isEmpty()
                    || Cli.files(temporary.resolve(Cli.files(temporary).get(0))).isEmpty()) {
                Thread.sleep(20);
            }
            Cli.fork(options, "verify", file, "--url", URL.formatted(1), "--out", out)
                    .expect(0);
            assertThat(Cli.files(temporary)).hasSize(1);
        } finally {
            killed.destroyForcibly().waitFor();
        }
        Cli.fork(options, "verify", file, "--url", URL.formatted(1), "--out", out)
                .expect(0);
        assertThat(temporary).isEmptyDirectory();
    }
}
