package dev.joinc.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.TreeMap;

/** Full loads of large tables, as whole processes on PostgreSQL. */
final class LargeTables {

    private LargeTables() {}

    /** Both formats against a loop that only reads, and against the server's own copy. */
    static void formats(BenchmarkSchema schema) throws Exception {
        for (Table table : both(schema)) {
            Path copy = Table.FOLDER.resolve("copy.csv");
            String psql = "\\copy " + BenchmarkSchema.NAME + "." + table.name() + " TO '" + copy + "' CSV HEADER";
            title(table);
            new Race()
                    .addCommand("bare JDBC loop", schema.bareLoop(table.name()))
                    .addCommand("CSV", table.command("run", schema.url(), "out/csv"))
                    .addCommand("Parquet", table.command("run", schema.url(), "out/parquet", "--format", "parquet"))
                    .addCommand("psql \\copy", "psql", schema.server().substring("jdbc:".length()), "-c", psql)
                    .run(3, () -> Files.deleteIfExists(copy) && Table.clear("out"));
        }
    }

    /** Four readers against one, where each connection is slow. A view is split by its key of three texts. */
    static void readers(BenchmarkSchema schema) throws Exception {
        readers(schema, Table.narrow(schema, "narrow", 5_000_000), 10e6);
        readers(schema, Table.wide(schema, "wide", 150_000, 100), 4e6);
    }

    private static void readers(BenchmarkSchema schema, Table table, double bytesPerSecond) throws Exception {
        title(table);
        try (var relay = new Relay(schema.url(), bytesPerSecond)) {
            new Race()
                    .addCommand("1 reader", table.command("run", relay.url(), "out/one", "--readers", "1"))
                    .addCommand("4 readers", table.command("run", relay.url(), "out/four"))
                    .addCommand("4 readers of a view", table.view().command("run", relay.url(), "out/view"))
                    .run(1, () -> Table.clear("out"));
        }
    }

    /** Time and memory with a heap of 512 MB, on 2 and on 20 million rows. */
    static void growth(BenchmarkSchema schema) throws Exception {
        var tables = List.of(Table.narrow(schema, "small", 2_000_000), Table.narrow(schema, "large", 20_000_000));
        for (String format : List.of("csv", "parquet")) {
            var peaks = new TreeMap<Integer, Long>();
            var race = new Race();
            for (Table table : tables) {
                String[] command = table.command("run", schema.url(), "out/" + table.name(), "--format", format);
                race.add(
                        table.rows() + " rows as " + format,
                        () -> peaks.merge(table.rows(), Memory.peakResident("512m", command), Math::max));
            }
            race.run(3, () -> Table.clear("out"));
            for (Table table : tables) {
                long live = Memory.medianLive("512m", table.command("run", schema.url(), "out", "--format", format));
                Table.clear("out");
                Report.print(
                        "%d rows: the process took at most %d MB, and %d MB of its heap were live",
                        table.rows(), requireNonNull(peaks.get(table.rows())), live);
            }
        }
    }

    /** Spark's times leave out its start, and joinc's include its own. The module {@code spark} must have been built. */
    static void spark(BenchmarkSchema schema) throws Exception {
        for (Table table : both(schema)) {
            String url = "url=" + schema.url();
            String half = "split=ebeln < '" + (4_500_000_000L + table.rows() / 10) + "'";
            List<String> jdbc = List.of(url, "dbtable=" + table.name(), half);
            title(table);
            new Race()
                    .addCommand("joinc, Parquet", table.command("run", schema.url(), "out/own", "--format", "parquet"))
                    .addSelfTimed("Spark's JDBC source, Parquet", () -> inSpark(Table.FOLDER + "/out/spark", jdbc))
                    .run(1, () -> Table.clear("out"));
            new Race()
                    .addSelfTimed(
                            "our source, no output",
                            () -> inSpark("noop", List.of(url, "file=" + table.file(), "partitions=2")))
                    .addSelfTimed("Spark's JDBC source, no output", () -> inSpark("noop", jdbc))
                    .run(1);
        }
    }

    private static double inSpark(String output, List<String> options) throws IOException, InterruptedException {
        String classPath = String.join(
                File.pathSeparator,
                Files.readString(Path.of("spark/target/spark.classpath")),
                "spark/target/joinc-spark.jar",
                "spark/target/test-classes");
        String[] command = {
            "java",
            "-Xmx4g",
            "-cp",
            classPath,
            "-Dspark.master=local[2]",
            "-Dspark.ui.enabled=false",
            "dev.joinc.spark.Application",
            output,
            Files.write(Table.FOLDER.resolve("options"), options).toString()
        };
        ProcessBuilder builder = Race.builder(command).redirectOutput(ProcessBuilder.Redirect.PIPE);
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        Race.requireSuccess(process, command);
        return Double.parseDouble(said.substring(said.lastIndexOf("took ") + "took ".length()));
    }

    private static List<Table> both(BenchmarkSchema schema) throws SQLException, IOException {
        return List.of(Table.narrow(schema, "narrow", 5_000_000), Table.wide(schema, "wide", 2_000_000, 100));
    }

    private static void title(Table table) {
        Report.print("%n%s: %d rows", table.name(), table.rows());
    }
}
