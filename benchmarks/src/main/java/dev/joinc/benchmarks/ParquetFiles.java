package dev.joinc.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Parquet loads and publishing, as whole processes on PostgreSQL. */
final class ParquetFiles {
    private ParquetFiles() {}

    /** This checkout against another, whose {@code joinc} the environment names: full loads in both formats, and the size of Parquet. */
    static void against(BenchmarkSchema schema) throws Exception {
        String other = Report.otherJoinc().toString();
        for (Table table : List.of(
                Table.coded(schema, "coded", 2_000_000),
                Table.narrow(schema, "narrow", 5_000_000),
                Table.wide(schema, "wide", 2_000_000, 100))) {
            for (String format : List.of("csv", "parquet")) {
                String[] ours = table.command("run", schema.url(), "out", "--format", format);
                String[] theirs = ours.clone();
                theirs[0] = other;
                var sizes = new LinkedHashMap<String, Double>();
                var race = new Race();
                for (String[] command : List.of(theirs, ours)) {
                    // Each starts with no output, because a machine may write faster into memory that has just been
                    // freed.
                    race.addSelfTimed(command[0], () -> {
                        double millis = Race.time(() -> Race.execute(command));
                        sizes.put(command[0], megabytes("out/" + table.name() + "." + format));
                        Table.clear("out");
                        return millis;
                    });
                }
                Report.print("%n%s as %s", table.name(), format);
                race.run(3);
                sizes.forEach((name, size) -> Report.print("%-34s %9.1f MB", name, size));
            }
        }
    }

    /** What is uploaded after a delta whose updates lie in one part, and how long a delta takes that touches all parts. */
    static void publishing(BenchmarkSchema schema) throws Exception {
        Table table = Table.coded(schema, "coded", 4_000_000);
        String[] delta = table.command("run", schema.url(), "out", "--load", "delta", "--format", "parquet");
        String[] publish = {"./joinc", "publish", Table.FOLDER + "/out", "--to", Table.FOLDER + "/lake"};
        Race.execute(delta);
        Race.execute(publish);
        List<Path> first = parts("lake");
        double whole = megabytes("lake");
        schema.execute(
                "UPDATE coded SET c0 = 'new' WHERE ebeln < '4500000200'; INSERT INTO coded SELECT '200', ebeln, ebelp FROM coded LIMIT 1000");
        Race.execute(delta);
        Race.execute(publish);
        Report.print(
                "%d files of %.1f MB, and then %d of %.1f MB",
                first.size(), whole, parts("lake").size() - first.size(), megabytes("lake") - whole);
        new Race()
                .addCommand("full load", table.command("run", schema.url(), "full", "--format", "parquet"))
                .addCommand("delta, 1% changed in all parts", delta)
                .addCommand("publishing that", publish)
                .run(3, () -> {
                    schema.execute("UPDATE coded SET c5 = c5 + 1 WHERE ebeln LIKE '%00'");
                    return true;
                });
    }

    private static List<Path> parts(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Table.FOLDER.resolve(folder))) {
            return files.filter(file ->
                            Files.isRegularFile(file) && !file.toString().contains("_delta_log"))
                    .toList();
        }
    }

    private static double megabytes(String folder) throws IOException {
        return parts(folder).stream().mapToLong(file -> file.toFile().length()).sum() / 1e6;
    }
}
