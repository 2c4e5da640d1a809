package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.joinc.extractor.FailureCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a scheduler gives a run and gets from it: secrets in files, and the report. */
class ReportTest extends FolderTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path SCHEMA = Cli.ROOT.resolve("docs/report.schema.json");

    private Path report;

    /** Reads a report, which must fit the published schema and have no key that it lacks. */
    static JsonNode read(String text) throws IOException {
        JsonNode schema = JSON.readTree(SCHEMA.toFile());
        Stream.of("", "/definitions/table", "/definitions/error")
                .forEach(path -> ((ObjectNode) schema.at(path)).put("additionalProperties", false));
        JsonNode json = JSON.readTree(text);
        assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                        .getSchema(schema)
                        .validate(json))
                .isEmpty();
        return json;
    }

    @BeforeEach
    void fill() throws SQLException, IOException {
        report = folder.resolve("reports/last.json");
        source.execute("""
                CREATE TABLE T (ID INT PRIMARY KEY, D VARCHAR(20)); INSERT INTO T VALUES (1, '2024-01-31'), (2, 'Meier');
                CREATE TABLE U (ID INT PRIMARY KEY, NAME VARCHAR(9)); INSERT INTO U VALUES (1, 'Schulz')""");
        given("tables: [{table: T}, {table: U}]");
    }

    @Test
    void theSchemaAndTheManualListEachCode() throws IOException {
        List<FailureCode> codes = Stream.of(FailureCode.values())
                .filter(code -> code != FailureCode.CHECKSUM_REFUSED)
                .toList();
        assertThat(JSON.readTree(SCHEMA.toFile()).at("/definitions/error/properties/code/enum"))
                .map(JsonNode::asText)
                .containsExactlyElementsOf(codes.stream().map(FailureCode::id).toList());
        List<String> page = Files.readAllLines(Cli.ROOT.resolve("docs/production.md"));
        assertThat(codes)
                .allSatisfy(code -> assertThat(page)
                        .anyMatch(row -> row.matches(
                                "\\|[^|]*`" + code.id() + "`.*\\| " + (code.isRetryable() ? "Yes" : "No") + " \\|")));
    }

    @Test
    void aLoadSaysHowEachTableWasRead() throws Exception {
        given("tables: [{table: T, keepDeleted: true, types: {D: DATE or NULL}}]");
        run("--load", "delta", "--format", "parquet", "--report", report).expect(0);
        assertThat(read().at("/tables/0")).isEqualTo(JSON.readTree("""
                {"name": "T", "status": "ok", "rows": 2, "method": "whole", "reason": "the folder holds no whole load of it",
                 "resumed": false, "kept": 0, "nulled": 1}"""));

        source.execute("DELETE FROM T WHERE ID = 2; INSERT INTO T VALUES (3, NULL)");
        run("--load", "delta", "--report", report).expect(0);
        assertThat(read().get("status").asText()).isEqualTo("ok");
        assertThat(read().at("/tables/0")).isEqualTo(JSON.readTree("""
                {"name": "T", "status": "ok", "rows": 2, "changed": 1, "deleted": 1, "method": "checksum", "resumed": false,
                 "kept": 1, "nulled": 0}"""));
    }

    @Test
    void aTableThatFailsIsNamedAndKeepsItsExitStatus() throws Exception {
        given("tables: [{table: T, types: {D: DATE}}, {table: U, pseudonymize: [NAME]}]");
        run("--format", "parquet", "--report", report).expect(3);
        assertThat(read().findValuesAsText("status")).containsExactly("failed", "failed", "skipped");

        run("--format", "parquet", "--report", report, "--keep-going").expect(3);
        assertThat(read().findValuesAsText("status")).containsExactly("partial", "failed", "ok");
        assertThat(read().findValuesAsText("code")).containsExactly("unfit-value");
        assertThat(report).content().doesNotContain("Meier", "Schulz");
        assertThat(Cli.files(out)).containsExactly("U.parquet");
    }

    @Test
    void verifyReportsItsCounts() throws Exception {
        run().expect(0);
        source.execute("UPDATE T SET D = NULL WHERE ID = 1");
        Cli.run("verify", file, "--url", source.url(), "--out", out, "--report", report)
                .expect(1);

        assertThat(read().at("/error/code").asText()).isEqualTo("different-rows");
        assertThat(read().findValuesAsText("different")).containsExactly("1", "0");
    }

    @Test
    void aMistakeInAFileOrAnOptionIsReportedToo() throws Exception {
        given("tables: [{table: T, filter: NOPE = 1}]");
        run("--report", report).expect(1);
        assertThat(read().at("/error/diagnostic").asText()).isEqualTo("unknown-column");

        run("--report", report, "--retries", "-1").expect(2);
        assertThat(read().at("/error/message").asText()).contains("--retries");
    }

    @Test
    void aRefusedLoginShowsNoPassword() throws Exception {
        Cli.run(
                        "run",
                        file,
                        "--url",
                        source.url() + ";USER=nobody;PASSWORD=a-wrong-secret",
                        "--out",
                        out,
                        "--report",
                        report)
                .expect(3);

        assertThat(read().at("/error/code").asText()).isEqualTo("login-refused");
        assertThat(read().at("/error/retryable").asBoolean()).isFalse();
        assertThat(report).content().doesNotContain("a-wrong-secret");
    }

    @Test
    void aReportThatCannotBeWrittenStopsTheRunBeforeItStarts() throws IOException {
        for (Path place : List.of(folder, file.resolve("report.json"), file)) {
            assertThat(run("--report", place).expect(3).err()).contains(folder.toString());
        }
        assertThat(out).doesNotExist();
        assertThat(file).hasContent("tables: [{table: T}, {table: U}]");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, '', ''", "UTF-8, '', \\n", "UTF-8, \uFEFF, \\r\\n\\r\\n", "UTF-16LE, \uFEFF, \\r\\n"})
    void aSecretInAFileIsTheSameHoweverThatWasSaved(Charset charset, String start, String end) throws Exception {
        given("tables: [{table: U, pseudonymize: [NAME]}]");
        run().expect(0);
        List<String> expected = rows("U.csv");
        source.execute("CREATE USER READER PASSWORD 'geheim ä' ADMIN");
        Path password =
                Files.writeString(folder.resolve("password"), start + "geheim ä" + end.translateEscapes(), charset);
        Path key = Files.writeString(folder.resolve("key"), start + Cli.KEY + end.translateEscapes(), charset);

        Cli.runWith(
                        Map.of("JOINC_PASSWORD_FILE", password.toString(), "JOINC_PSEUDONYM_KEY_FILE", key.toString()),
                        command("--user", "READER"))
                .expect(0);
        assertThat(rows("U.csv")).isEqualTo(expected);
    }

    @Test
    void aSecretThatIsAmbiguousIsRefusedWithoutBeingShown() throws IOException {
        String twoLines = Files.writeString(folder.resolve("password"), "secret-one\nsecret-two\n")
                .toString();
        Map.of(
                        Map.of("JOINC_PASSWORD_FILE", twoLines), "must hold one line",
                        Map.of("JOINC_PASSWORD_FILE", "secret-one"), "must be the path of a text file",
                        Map.of("JOINC_PASSWORD_FILE", twoLines, "JOINC_PASSWORD", "secret-one"), "Set only one")
                .forEach((environment, message) -> assertThat(
                                Cli.runWith(environment, command()).expect(3).err())
                        .contains(message)
                        .doesNotContain("secret-"));
    }

    private JsonNode read() throws IOException {
        return read(Files.readString(report));
    }
}
