package dev.joinc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** Submits the packaged jar to two executor processes that have only the jars of Spark and Delta Lake. */
@Timeout(900)
class SyncClusterTest {
    @TempDir
    Path home;

    @BeforeEach
    void install() throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        for (String jar : Files.readString(Path.of("target/spark.classpath")).split(File.pathSeparator)) {
            Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
        }
        Files.createFile(home.resolve("RELEASE"));
    }

    @Test
    void afterEachStepOfARandomHistoryTheTablesEqualTheSource() throws Exception {
        assumeTrue(
                System.getenv("JOINC_POSTGRES_URL") != null,
                "set JOINC_POSTGRES_URL to run the tests that need PostgreSQL");
        Path application = home.resolve("application.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", application.toString(), "-C", "target/test-classes", "dev");

        String said = submit(
                "local-cluster[2,1,1024]",
                "--jars",
                String.join(
                        ",",
                        jar(),
                        jarOf(Assertions.class),
                        jarOf(Assumptions.class),
                        jarOf(TestAbortedException.class)),
                "--class",
                SyncHistory.class.getName(),
                application.toString());

        assertThat(said.lines().filter(line -> line.matches("[tv]: .* new or changed.*")))
                .as("three merges for each table")
                .hasSize(6);
        try (Stream<Path> files = Files.walk(home.resolve("work"))) {
            assertThat(files.filter(file -> file.endsWith("stderr"))).hasSize(2);
        }
    }

    @Test
    void theManualsCommandRuns() throws Exception {
        String[] command = Files.readString(Path.of("../docs/large-tables.md"))
                .replaceFirst("(?s).*```sh spark\nspark-submit (.*?)\n```.*", "$1")
                .split("[\\s\\\\]+");
        Path example = Path.of("../examples/purchase-orders").toAbsolutePath();
        Map<String, String> here = Map.of(
                "spark/target/joinc-spark.jar", jar(),
                "examples/purchase-orders/extraction.yaml", example + "/extraction.yaml",
                "\"$URL\"", "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '" + example + "/database.sql'");

        assertThat(submit(
                        "local[2]",
                        Stream.of(command)
                                .map(word -> here.getOrDefault(word, word))
                                .toArray(String[]::new)))
                .contains("purchase_items: 21 rows in default.purchase_items");
    }

    private static String jar() {
        return Path.of("../spark/target/joinc-spark.jar").toAbsolutePath().toString();
    }

    private static String jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }

    private String submit(String master, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-cp",
                home + "/jars/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--conf",
                "spark.master.rest.enabled=false",
                "--conf",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1"));
        DeltaSpark.SETTINGS.forEach((name, value) -> command.addAll(List.of("--conf", name + "=" + value)));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("log").toFile());
        builder.environment().putAll(Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor())
                    .as(Files.readAllLines(home.resolve("log")).stream()
                            .filter(line -> !line.contains(" INFO "))
                            .limit(200)
                            .collect(Collectors.joining("\n")))
                    .isZero();
            return Files.readString(home.resolve("out"));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
