package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.Dialect;
import dev.joinc.cli.Main;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.Validator;
import dev.joinc.compiler.plan.Function;
import dev.joinc.config.CatalogFile;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.ParameterFile;
import dev.joinc.config.yaml.Document;
import dev.joinc.config.yaml.Node;
import dev.joinc.extractor.Options;
import dev.joinc.itests.conformance.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every example in the README and the manual is compiled or run, and every diagnostic code has one. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\n]+)\n(.*?)^```");
    private static final Pattern DIAGNOSTIC =
            Pattern.compile("(?m)^\\| `([a-z-]+)` \\| `([^`]+)`(?: with `([^`]+)`)? \\|");
    private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Path DEMO = Cli.ROOT.resolve("examples/purchase-orders");
    private static final String URL =
            "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '" + DEMO.resolve("database.sql") + "'\\;SET SCHEMA SAPSR3";

    /** The tables that some diagnostics' examples need besides the demo's. */
    private static final String MORE_TABLES = """
              NOTES:
                columns: {MANDT: VARCHAR(3), EBELN: VARCHAR(10), TEXT: CLOB, text: CLOB}
                notNull: [MANDT, EBELN]
                foreignKeys: [{columns: [MANDT, EBELN], parent: EKKO, parentColumns: [MANDT, EBELN]}]
              CV_SPEND: {columns: {LIFNR: VARCHAR(10), NETWR: DECIMAL}, calculationView: true}
              MSEG: {columns: {MBLNR: VARCHAR(10)}, replacedBy: [NSDM_V_MSEG]}
              MARD: {columns: {LGORT: VARCHAR(4), LABST: DECIMAL}, facts: {LABST: {is: [stale]}}, replacedBy: [NSDM_V_MARD]}
              BSEG: {packedIn: RFBLG}
              MARA: {columns: {%s}}
            """.formatted(
                    IntStream.range(0, 51).mapToObj(i -> "C" + i + ": INT").collect(Collectors.joining(", ")));

    @TempDir
    Path folder;

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
            return Stream.concat(
                    Stream.of(Cli.ROOT.resolve("README.md")),
                    docs.filter(page -> page.toString().endsWith(".md")).toList().stream());
        }
    }

    static Stream<Arguments> diagnostics() throws IOException {
        return DIAGNOSTIC
                .matcher(Files.readString(Cli.ROOT.resolve("docs/diagnostics.md")))
                .results()
                .map(row -> Arguments.of(row.group(1), row.group(2), Objects.toString(row.group(3), "validate")));
    }

    @Test
    void everyCodeIsDocumented() throws IOException {
        assertThat(diagnostics().map(row -> row.get()[0]))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Code.values()).map(Code::id).toList());
    }

    @Test
    void everyFunctionIsDocumentedAsItsRowSays() throws IOException {
        List<String> lines = Files.readAllLines(Cli.ROOT.resolve("docs/language.md"));
        for (Function function : Function.values()) {
            List<String> spellings = function.spellings();
            if (!spellings.isEmpty()) {
                // The casts have a table of examples instead.
                boolean cast = function.name().startsWith("CAST_TO");
                assertThat(lines)
                        .filteredOn(line -> line.matches("\\| `" + spellings.get(0) + "[(`].*"))
                        .as(function.name())
                        .anySatisfy(
                                row -> assertThat(row).contains(spellings).contains(cast ? "(C" : function.meaning()));
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("diagnostics")
    void eachCodesExampleGivesThatCodeAlone(String code, String example, String command) throws IOException {
        Path catalog = Files.writeString(
                folder.resolve("catalog.yaml"), Files.readString(DEMO.resolve("catalog.yaml")) + MORE_TABLES);
        Path file = Files.writeString(folder.resolve("f.yaml"), "tables: [{table: EKPO}]");
        var arguments = new ArrayList<Object>(List.of(command.split(" ")));
        arguments.add(file);
        if (command.startsWith("run")) {
            // An earlier load is in the folder, with another pseudonym key and, where that is the point, from another
            // database.
            Files.writeString(
                    file,
                    "tables: [{table: EKPO, keepDeleted: %s}, {table: LFA1, pseudonymize: [NAME1]}]"
                            .formatted(code.equals("kept-rows")));
            String earlier = code.equals("changed-source") ? URL.replace("mem:", "mem:other") : URL;
            Cli.run("run", file, "--url", earlier, "--out", folder.resolve("out"))
                    .expect(0);
            if (code.equals("kept-rows")) {
                Cli.run("run", file, "--url", URL + "\\;DELETE FROM EKPO LIMIT 1", "--out", folder.resolve("out"))
                        .expect(0);
            }
            arguments.addAll(List.of("--url", URL, "--out", folder.resolve("out")));
        } else if (!command.startsWith("compile")) {
            arguments.addAll(command.startsWith("import") ? List.of("--out", folder) : List.of("--catalog", catalog));
        }
        Files.writeString(file, asFile(example));
        Cli result = Cli.runWith(
                code.equals("missing-pseudonym-key")
                        ? Map.of()
                        : Map.of(Options.KEY_VARIABLE, code.endsWith("pseudonym-key") ? "new" : Cli.KEY),
                arguments.toArray());
        if (command.equals("validate")) {
            arguments.addAll(List.of("--format", "sarif"));
            assertThat(Cli.run(arguments.toArray()).out()).contains("\"id\": \"" + code, "An example of it is `");
        }
        assertThat(Pattern.compile("(?:error|warning|advice)\\[([a-z-]+)]")
                        .matcher(result.out() + result.err())
                        .results()
                        .map(found -> found.group(1)))
                .containsOnly(code);
    }

    @ParameterizedTest
    @MethodSource("pages")
    @Tag("slow")
    void everyExampleWorksAndEveryLinkLeadsSomewhere(Path page) throws Exception {
        String text = Files.readString(page);
        var script = new StringBuilder();
        var expected = new ArrayList<String>();
        var queries = new ArrayList<String>();
        for (var block : BLOCK.matcher(text).results().toList()) {
            String body = block.group(2);
            switch (block.group(1)) {
                case "yaml" -> compiles(body);
                case "yaml catalog" ->
                    assertThat(CatalogFile.parse("catalog", body).schemas().all())
                            .isNotEmpty();
                case "yaml params" ->
                    ParameterFile.parse("params", body)
                            .applyTo(List.of(ExtractionFile.read(DEMO.resolve("extraction.yaml"))));
                // CI runs these commands of the extension's own build.
                case "sh npm" ->
                    assertThat(Files.readString(Cli.ROOT.resolve(".ci/run")))
                            .contains(body.lines()
                                    .filter(line -> line.startsWith("npm"))
                                    .toList());
                case "yaml pre-commit", "yaml actions" ->
                    assertThat(Document.parse("other", body).root()).isNotInstanceOf(Node.Scalar.class);
                case "condition", "filter" ->
                    body.lines().forEach(line -> compiles(asFile(block.group(1) + ": " + line) + """
                        textDates: yyyymmdd
                        parameters: {start: {type: date, value: 2024-01-01}, kinds: {type: list<string>, value: [A]}, prefix: {type: string, value: A}}"""));
                case "java" -> runJava(body);
                case "sql duckdb" -> queries.add(body);
                case "cron" -> assertThat(body).matches("([0-9*]+ ){5}/\\S+\\.sh( .*)?\n");
                case "sh job" -> runJob(body);
                case "json report" ->
                    assertThat(ReportTest.read(body).get("tables")).hasSize(2);
                // The module that has Spark runs the first, and nothing here has PySpark, Airflow or systemd.
                case "java spark", "sh spark" -> assertThat(page).hasFileName("large-tables.md");
                case "python", "ini" -> assertThat(text).containsPattern("run by hand");
                case "sh" -> script.append(body.replaceAll("(?m)^mvn .*", ":"));
                case "console" -> {
                    body.lines()
                            .filter(line -> line.startsWith("$ "))
                            .forEach(line -> script.append(line.substring(2)).append(" || :\n"));
                    expected.add(body.replaceAll("(?m)^\\$ .*\n", ""));
                }
                // A vendor's own statements cannot run here, and its page says so.
                case "sql" -> assertThat(text).containsPattern("No .* has run joinc");
                default -> throw new AssertionError("No test knows blocks of " + block.group(1));
            }
        }
        String output = runShell(script.toString());
        assertThat(expected).allSatisfy(shown -> assertThat(output).contains(shown));
        for (String query : queries) {
            assertThat(query).endsWith("\n-- " + firstRowInDuckDb(query) + "\n");
        }
        Pattern.compile("(?m)^\\| `(CAST_TO[^`]+)` \\|")
                .matcher(text)
                .results()
                .forEach(cast -> assertThat(Validator.create().validateFilter("T", cast.group(1) + " IS NULL"))
                        .isEmpty());
        checkLinks(page, text);
    }

    private static void checkLinks(Path page, String text) throws IOException {
        for (var link : LINK.matcher(text).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Files.readAllLines(target))
                        .filteredOn(line -> line.startsWith("#"))
                        .map(line -> line.toLowerCase(Locale.ROOT)
                                .replaceAll("^#+ |[^\\w -]", "")
                                .replace(' ', '-'))
                        .as(link.group())
                        .contains(link.group(2));
            }
        }
    }

    /** Runs the script of a scheduled load, with its folders below the test's. */
    private void runJob(String script) throws Exception {
        Path settings = Files.createDirectories(folder.resolve("etc/joinc"));
        writeLauncher(Files.createDirectories(folder.resolve("opt/joinc/bin")));
        Files.writeString(settings.resolve("password"), "a password\n");
        Files.writeString(settings.resolve("url"), URL);
        Files.writeString(settings.resolve("purchasing.yaml"), "tables: [{table: EKKO}]");
        Cli.execute(List.of("sh", "-c", script.replaceAll("/(etc|opt|var/lib)/joinc", folder + "$0")))
                .expect(0);
        assertThat(folder.resolve("var/lib/joinc/report.json")).content().contains("\"rows\"");
    }

    private String firstRowInDuckDb(String query) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            duck.createStatement().execute("SET file_search_path = '" + folder + "'");
            return Engine.rows(duck, query, List.of()).get(0).stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" | "));
        }
    }

    private static String asFile(String example) {
        if (example.matches("(tables:|[{\\[]).*")) {
            return example;
        }
        String[] parts = example.split(": ", 2);
        return "tables:\n  - table: EKPO\n    "
                + switch (parts[0]) {
                    case "condition" -> "joins:\n      - parent: EKKO\n        condition: |\n          " + parts[1];
                    case "filter" -> "filter: |\n      " + parts[1];
                    default -> example;
                }
                + "\n";
    }

    private void compiles(String yaml) {
        try {
            Path file = Files.writeString(folder.resolve("example.yaml"), yaml);
            for (Dialect dialect : Dialect.values()) {
                Cli.run("compile", file, "--catalog", DEMO.resolve("catalog.yaml"), "--dialect", dialect.id())
                        .expect(0);
            }
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    /** An example gets no imports but its own. */
    private void runJava(String example) throws Exception {
        String imports =
                example.lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining());
        String statements = example.replaceAll("(?m)^import .*", "");
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                imports + "public class Example { public static void run() throws Exception {" + statements + "}}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .as(statements)
                .isZero();
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Example").getMethod("run").invoke(null);
        }
    }

    /**
     * Runs a page's commands in one shell, in a folder that has the examples and a {@code ./joinc} for the classes
     * under test.
     */
    private String runShell(String script) throws Exception {
        Files.createSymbolicLink(folder.resolve("examples"), Cli.ROOT.resolve("examples"));
        writeLauncher(folder);
        return Cli.finish(new ProcessBuilder("bash", "-e", "-c", script)
                        .directory(folder.toFile())
                        .start())
                .expect(0)
                .out();
    }

    /** Writes a script {@code joinc} that runs the classes under test. */
    static void writeLauncher(Path folder) throws IOException {
        String command = Cli.java(List.of("-XX:TieredStopAtLevel=1"), Main.class).stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        Path script = Files.writeString(folder.resolve("joinc"), "#!/bin/sh\nexec " + command + " \"$@\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }
}
