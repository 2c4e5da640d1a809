package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joinc.extractor.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The command line's share of publishing. */
class PublishTest extends FolderTest {
    private Path lake;

    @BeforeEach
    void fill() throws SQLException, IOException {
        lake = folder.resolve("lake");
        source.execute("CREATE TABLE T (ID INT PRIMARY KEY); INSERT INTO T VALUES 1, 2");
        given("tables: [{table: T}]");
    }

    @Test
    void aRunThatPublishesWritesParquetAndAFailedOnePublishesNothing() throws Exception {
        assertThat(run("--publish", lake).expect(0).out())
                .contains("T.parquet", "T: version 0 in " + lake + "/T (1 file uploaded");

        source.execute("INSERT INTO T VALUES 3");
        given("tables: [{table: T}, {table: NOPE}]");
        run("--publish", lake, "--keep-going").expect(1);
        assertThat(lake.resolve("T/_delta_log").toFile().list()).hasSize(1);
        assertThat(Cli.run("publish", out, "--to", lake, "--retain-days", "0")
                        .expect(0)
                        .out())
                .contains("version 1", "1 old file removed");
    }

    @Test
    void theReportTellsOfAFailureToPublish() throws Exception {
        Files.writeString(Files.createDirectories(lake.resolve("T")).resolve("theirs.parquet"), "theirs");
        Path report = folder.resolve("report.json");
        run("--publish", lake, "--report", report).expect(3);

        JsonNode said = ReportTest.read(Files.readString(report));
        assertThat(said.findValuesAsText("status")).containsExactly("failed", "ok");
        assertThat(said.at("/error/code").asText()).isEqualTo("unusable-place");
    }

    @Test
    void aPlaceThatCannotWorkStopsARunBeforeItLoads() {
        assertThat(run("--publish", file).expect(3).err()).contains("a file is in the way");
        assertThat(run("--publish", "s3://key:a-secret@bucket").expect(2).err()).doesNotContain("a-secret");
        assertThat(run("--publish", lake, "--format", "csv").expect(2).err()).contains("parquet");
        assertThat(run("--publish", lake, "--retain-days", "-1").expect(2).err())
                .contains("negative");
        assertThat(out).doesNotExist();
    }

    @Test
    void theLibraryThatAKilledProcessHasUnpackedIsRemoved() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        Files.setLastModifiedTime(Files.createFile(temporary.resolve("libduckdb_java1.so")), FileTime.fromMillis(0));
        run("--format", "parquet").expect(0);
        Folders.delete(out.resolve(".joinc/T.parquet.keys"));

        String url = "jdbc:h2:mem:;INIT=CREATE TABLE T (ID INT PRIMARY KEY) AS VALUES 1, 2";
        Cli.fork(
                        List.of("-Djava.io.tmpdir=" + temporary, "-XX:TieredStopAtLevel=1"),
                        "verify",
                        file,
                        "--url",
                        url,
                        "--out",
                        out)
                .expect(0);
        assertThat(temporary).isEmptyDirectory();
    }
}
