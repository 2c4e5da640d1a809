package dev.joinc.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one group of benchmarks from the repository's root, and prints its ratios. */
public final class Report {
    private static final String EXAMPLE = "examples/purchase-orders/";

    private Report() {}

    /** The group is the one argument. */
    public static void main(String[] arguments) throws Exception {
        switch (arguments.length == 1 ? arguments[0] : "") {
            case "compiler" -> compiler();
            case "compiler-against" -> compilerAgainst();
            case "scaling" -> scaling();
            case "editor" -> Editing.measure();
            case "start" ->
                new Race()
                        .addCommand("bare JVM", "java", "-cp", "benchmarks/target/classes", Bare.class.getName())
                        .addCommand(
                                "./joinc validate",
                                "./joinc",
                                "validate",
                                EXAMPLE + "extraction.yaml",
                                "--catalog",
                                EXAMPLE + "catalog.yaml")
                        .addCommand(
                                "./joinc compile",
                                "./joinc",
                                "compile",
                                EXAMPLE + "extraction.yaml",
                                "--catalog",
                                EXAMPLE + "catalog.yaml",
                                "--dialect",
                                "oracle")
                        .run(31);
            case "postgres",
                    "loads",
                    "cut",
                    "against",
                    "publish",
                    "keys",
                    "formats",
                    "readers",
                    "growth",
                    "spark",
                    "dictionary" -> onPostgres(arguments[0]);
            default -> throw new IllegalArgumentException("Name a group. docs/performance.md lists them.");
        }
    }

    private static void onPostgres(String group) throws Exception {
        try (var schema = BenchmarkSchema.create()) {
            switch (group) {
                case "loads" -> Loads.wide(schema);
                case "dictionary" -> Dictionaries.measure(schema);
                case "cut" -> Loads.cut(schema);
                case "against" -> ParquetFiles.against(schema);
                case "publish" -> ParquetFiles.publishing(schema);
                case "keys" -> Loads.keys(schema);
                case "formats" -> LargeTables.formats(schema);
                case "readers" -> LargeTables.readers(schema);
                case "growth" -> LargeTables.growth(schema);
                case "spark" -> LargeTables.spark(schema);
                default -> OnPostgres.measure(schema);
            }
        }
    }

    private static void compiler() throws RunnerException {
        Map<String, RunResult> results = jmh("TextToSql|Validation|Binding");
        for (Work work : Work.values()) {
            for (String name : List.of("joinc", "joincWithCatalog", "jsqlparser", "calcite", "druid")) {
                compare(results, name + " " + work, "joinc " + work);
            }
        }
        for (Work work : Work.values()) {
            for (String name : List.of("joincValidates", "jsqlparserParses", "calciteParses", "druidParses")) {
                compare(results, name + " " + work, "joincValidates " + work);
            }
        }
        compare(results, "bind", "bind");
        compare(results, "druid CHAIN", "bind");
    }

    /** Text to SQL with a catalog, by this checkout and another in turns. JMH's forks inherit the class path. */
    private static void compilerAgainst() throws RunnerException {
        String ours = System.getProperty("java.class.path");
        String theirs = Stream.of("grammar", "compiler", "dialects")
                .map(module -> otherJoinc().resolveSibling(module + "/target/classes"))
                .map(classes -> {
                    if (!Files.isDirectory(classes)) {
                        throw new IllegalStateException("Build the other checkout first. It lacks " + classes);
                    }
                    return classes + File.pathSeparator;
                })
                .collect(Collectors.joining("", "", ours));
        var ratios = new TreeMap<String, List<Double>>();
        for (int round = 0; round < 5; round++) {
            System.setProperty("java.class.path", theirs);
            Map<String, RunResult> other = jmh("joincWithCatalog");
            System.setProperty("java.class.path", ours);
            jmh("joincWithCatalog")
                    .forEach((name, result) -> ratios.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(result.getPrimaryResult().getScore()
                                    / requireNonNull(other.get(name))
                                            .getPrimaryResult()
                                            .getScore()));
        }
        ratios.forEach((name, each) -> {
            Collections.sort(each);
            print("%-22s %.2f times the other's time (%.2f to %.2f)", name, each.get(2), each.get(0), each.get(4));
        });
    }

    /** The script of the checkout that this one is compared with. */
    static Path otherJoinc() {
        return Path.of(requireNonNull(System.getenv("JOINC_OTHER"), "Set JOINC_OTHER to another checkout's joinc."));
    }

    private static void compare(Map<String, RunResult> results, String name, String base) {
        var result = requireNonNull(results.get(name)).getPrimaryResult();
        double ratio = result.getScore()
                / requireNonNull(results.get(base)).getPrimaryResult().getScore();
        print(
                "%-22s %10.2f +- %7.2f us  %6.2f times the time of %s",
                name, result.getScore(), result.getScoreError(), ratio, base);
    }

    private static void scaling() throws RunnerException {
        Map<String, RunResult> results = jmh("Scaling");
        for (String name : List.of("clauses", "listValues", "tablesInAChain", "tablesInAFile")) {
            RunResult small = requireNonNull(results.get(name + " 1"));
            RunResult large = requireNonNull(results.get(name + " 10"));
            print(
                    "%-16s ten times the size: %5.1f times the time, %5.1f times the memory",
                    name,
                    large.getPrimaryResult().getScore()
                            / small.getPrimaryResult().getScore(),
                    allocated(large) / allocated(small));
        }
    }

    private static double allocated(RunResult result) {
        return requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }

    /** The results by method and parameter. Each takes about 13 seconds, most of which the JIT needs to settle. */
    private static Map<String, RunResult> jmh(String classes) throws RunnerException {
        var options = new OptionsBuilder()
                .include(classes)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(1)
                .warmupIterations(9)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(6)
                .measurementTime(TimeValue.milliseconds(500))
                .jvmArgs("-Xms2g", "-Xmx2g")
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        var results = new HashMap<String, RunResult>();
        for (RunResult result : new Runner(options.build()).run()) {
            var run = result.getParams();
            results.put(
                    run.getBenchmark().replaceFirst(".*\\.", "")
                            + run.getParamsKeys().stream()
                                    .map(key -> " " + run.getParam(key))
                                    .collect(Collectors.joining()),
                    result);
        }
        return results;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
