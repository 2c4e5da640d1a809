package dev.joinc.spark;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Secrets;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.run.Run;
import dev.joinc.extractor.run.Stamps;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The Spark application that keeps the tables of an extraction file current in a Spark database. */
@Command(
        name = "spark-submit --class dev.joinc.spark.Sync joinc-spark.jar",
        description = "Brings the tables of an extraction file up to date in a Spark database.",
        sortOptions = false)
public final class Sync implements Callable<Integer> {
    private static final int MISTAKES = 1;
    private static final int FAILURE = 3;

    /** A broadcast would bring keys to the driver, a variable could change a column's name, and Java's old dates lack some days. */
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.autoBroadcastJoinThreshold", "-1",
            "spark.sql.adaptive.autoBroadcastJoinThreshold", "-1",
            "spark.sql.variable.substitute", "false",
            "spark.sql.datetime.java8API.enabled", "true");

    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "The extraction file, on the driver's disk.")
    String path;

    @Option(
            names = "--into",
            paramLabel = "DATABASE",
            required = true,
            description = "The Spark database, which must exist.")
    String into = "";

    @Option(names = "--load", paramLabel = "LOAD", description = "delta or full. The default is delta.")
    Load load = Load.DELTA;

    @Option(names = "--allow-shrink", description = "Lets a delta load remove more than half of a table.")
    boolean allowShrink;

    @Option(
            names = "--table",
            paramLabel = "TABLE",
            description = "Loads only this table or target. Repeat it for several.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "The value of a parameter. Write a list as [A, B].")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final Supplier<SparkSession> session;

    private Sync(Supplier<SparkSession> session) {
        this.session = session;
    }

    /** Runs, and exits with 1 for a mistake, 2 for wrong usage and 3 for a failure. */
    public static void main(String[] arguments) {
        int status = commandLine(
                        () -> SparkSession.builder().appName("joinc Sync").getOrCreate())
                .execute(arguments);
        // A platform may take any exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** The data source's options are Sync's too, except for the secrets, because Spark records its command line. */
    static CommandLine commandLine(Supplier<SparkSession> session) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(new Sync(session));
        for (String name : SourceOptions.SETTINGS) {
            boolean isFlag = name.equals("noSnapshot") || name.equals("visibleRows");
            spec.addOption(OptionSpec.builder(optionFor(name))
                    .type(isFlag ? boolean.class : String.class)
                    .paramLabel("VALUE")
                    .required(name.equals("url"))
                    .description("The data source's option " + name + ".")
                    .build());
        }
        return new CommandLine(spec)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((error, arguments) -> {
                    String message = Secrets.hideIn(String.valueOf(error.getMessage()), List.of(arguments));
                    error.getCommandLine().getErr().println("error: " + Excerpt.printable(message) + " See --help.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((error, line, parsed) -> {
                    Optional<SourceFailure> ours = SourceFailure.behind(error);
                    line.getErr()
                            .println("error: "
                                    + ours.map(Exception.class::cast)
                                            .orElse(error)
                                            .getMessage());
                    return error instanceof InvalidInput
                                    || ours.filter(failure ->
                                                    failure.ofDatabase().isEmpty())
                                            .isPresent()
                            ? MISTAKES
                            : FAILURE;
                });
    }

    @Override
    public Integer call() throws Exception {
        SourceOptions options = sourceOptions();
        SourceFile source = SourceFile.read(options);
        ExtractionFile file = source.parse();
        List<LoadOrder.Step> steps = choose(file);
        for (LoadOrder.Step step : steps) {
            source.check(step, options.access().pseudonymKey());
        }
        SparkSession spark = session.get();
        SETTINGS.forEach(spark.conf()::set);
        if (!into.matches("\\w+(\\.\\w+)*") || !spark.catalog().databaseExists(into)) {
            throw new SourceFailure("Spark has no database " + Excerpt.of(into) + ". Create it first.");
        }
        Access access = options.access().forFile(file);
        try (Database database = access.connect();
                Run run = Run.toLoad(List.of(file), steps, database, runOptions(options))) {
            run.sampleCasts();
            var all = new LinkedHashMap<String, TableSync>();
            for (TablePlan table : run.tables()) {
                var rows = new SourceRows(spark, options, access, run, new Queries(table, Map.of(), warning -> {}));
                all.put(table.name(), new TableSync(source, rows, new SparkTable(spark, into, table), load));
                table.types().note(table.name()).ifPresent(run.options().listener()::note);
            }
            var stamps = new Stamps(
                    run, table -> requireNonNull(all.get(table.name())).distrusted(), table -> load == Load.DELTA);
            var prepared = new ArrayList<Callable<String>>();
            for (TableSync table : all.values()) {
                prepared.add(table.prepare(stamps));
            }
            for (Callable<String> step : prepared) {
                command.commandLine().getOut().println(step.call());
            }
        }
        return 0;
    }

    private List<LoadOrder.Step> choose(ExtractionFile file) {
        if (tables.stream().anyMatch(name -> SourceFile.find(file, name).isEmpty())) {
            throw SourceFile.noSuchTable(file);
        }
        SparkTable.requireDistinct(
                file.tables().stream().map(ExtractionFile.Table::name).toList(), "Give one of them another `target`.");
        return file.tables().stream()
                .filter(table -> tables.isEmpty()
                        || tables.stream()
                                .anyMatch(name -> SourceFile.find(file, name).contains(table)))
                .map(table -> new LoadOrder.Step(file, table))
                .toList();
    }

    private SourceOptions sourceOptions() {
        var given = new HashMap<>(Map.of("file", path));
        parameters.forEach((name, value) -> given.put(SourceOptions.PARAMETER + name, value));
        for (String name : SourceOptions.SETTINGS) {
            Optional.ofNullable(command.findOption(optionFor(name)).<Object>getValue())
                    .ifPresent(value -> given.put(name, value.toString()));
        }
        return SourceOptions.of(new CaseInsensitiveStringMap(given));
    }

    /** The plans are those of a full load, because Sync never goes by a change date. */
    private Options runOptions(SourceOptions options) {
        return Options.of(Load.FULL)
                .withPseudonymKey(options.access().pseudonymKey())
                .withVisibleRows(options.visibleRows())
                .withAllowShrink(allowShrink)
                .withListener(new Listener() {
                    @Override
                    public void warning(Finding finding) {
                        note(finding.toString());
                    }

                    @Override
                    public void note(String message) {
                        command.commandLine().getErr().println(message);
                    }
                });
    }

    private static String optionFor(String name) {
        return "--" + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }
}
