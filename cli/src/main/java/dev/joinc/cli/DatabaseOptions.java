package dev.joinc.cli;

import static java.util.Objects.requireNonNull;

import dev.joinc.Dialect;
import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Load;
import dev.joinc.config.CatalogFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.CatalogReader;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Login;
import dev.joinc.extractor.jdbc.Secrets;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that lead to a database. */
final class DatabaseOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "The database's JDBC URL. The password comes from JOINC_PASSWORD, JOINC_PASSWORD_FILE or a prompt.")
    @Nullable
    String url;

    @Option(names = "--user", paramLabel = "U", description = "The database user.")
    @Nullable
    String user;

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            description = "A JDBC driver, or a library for one. It comes before those that ship with joinc.")
    List<Path> drivers = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Stops any statement that takes longer, with its rows.")
    @Nullable
    Integer timeout;

    @Option(
            names = "--visible-rows",
            description = "Accepts that rows may be hidden from the login, but no masked column.")
    boolean visibleRows;

    @Option(names = "--sap-client", paramLabel = "NNN", description = "On HANA, the SAP client that views test.")
    @Nullable
    String sapClient;

    @Option(
            names = "--no-snapshot",
            description = "On SQL Server, reads without snapshot isolation even where it is allowed.")
    boolean noSnapshot;

    @Option(
            names = "--language",
            paramLabel = "LL",
            description = "The language of SAP's descriptions, such as DE. The default is EN.")
    String language = CatalogReader.ENGLISH;

    @Option(names = "--verbose", description = "Shows each statement that is sent, and its time.")
    boolean verbose;

    /**
     * Work on a database.
     *
     * @param <T> its result
     */
    @FunctionalInterface
    interface Work<T> {
        T on(Database database) throws InvalidInput, ExtractorFailure;
    }

    Dialect dialect() {
        if (url == null) {
            throw usage("--url is needed: the JDBC URL of the database.");
        }
        String prefixes = Stream.of(Dialect.values()).map(Dialect::urlPrefix).collect(Collectors.joining(" "));
        return Dialect.ofUrl(url).orElseThrow(() -> usage("--url must start with one of: " + prefixes));
    }

    /** How a job on the database is run. */
    Options options(Load load, Terminal terminal) throws ExtractorFailure {
        return Options.of(load)
                .withPseudonymKey(Secrets.fromEnvironment(Options.KEY_VARIABLE, terminal::variable))
                .withListener(new Progress(terminal, report -> {}))
                .withVisibleRows(visibleRows);
    }

    /** The catalog of a file, or of the database, or null if there is neither. */
    @Nullable
    Catalog catalog(@Nullable Path file, List<Extraction> extractions, Terminal terminal)
            throws IOException, InvalidInput, ExtractorFailure {
        if (file != null && url != null) {
            throw usage("Give --catalog or --url, not both.");
        } else if (file != null) {
            return CatalogFile.read(file);
        }
        return url == null
                ? null
                : with(terminal, database -> CatalogReader.read(database, extractions, language, terminal::note));
    }

    /** Connects and works. On Ctrl-C the statement is cancelled, and the work gets a moment to clean up. */
    <T> T with(Terminal terminal, Work<T> work) throws IOException, InvalidInput, ExtractorFailure {
        var ended = new CountDownLatch(1);
        try (Database database = connect(terminal)) {
            var onInterrupt = new Thread(() -> {
                if (ended.getCount() > 0) {
                    database.cancel();
                    awaitBriefly(ended);
                }
            });
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            if (sapClient != null) {
                database.setSapClient(sapClient);
            }
            return work.on(database);
        } finally {
            ended.countDown();
        }
    }

    private Database connect(Terminal terminal) throws IOException, ExtractorFailure {
        dialect();
        if (timeout != null && timeout < 1) {
            throw usage("--timeout is at least 1 second.");
        } else if (!language.matches("\\p{Alnum}{1,2}")) {
            throw usage("--language is two letters, such as DE, or SAP's key of one character.");
        }
        if (sapClient != null && (dialect() != Dialect.HANA || !sapClient.matches("[0-9]{3}"))) {
            throw usage("--sap-client is three digits, such as 100, and is for HANA. Elsewhere, filter on MANDT.");
        } else if (noSnapshot && dialect() != Dialect.MSSQL) {
            throw usage("--no-snapshot is for SQL Server.");
        }
        Main.silenceDrivers();
        DriverManager.setLoginTimeout(Objects.requireNonNullElse(timeout, 0));
        Console console = terminal.console();
        Database database = new Login(requireNonNull(url), user, driverJars())
                .connect(
                        Secrets.fromEnvironment("JOINC_PASSWORD", terminal::variable),
                        console == null ? null : () -> ask(console));
        if (timeout != null) {
            database.setTimeout(Duration.ofSeconds(timeout));
        }
        if (verbose) {
            database.logStatements(terminal::note);
        }
        if (noSnapshot) {
            database.avoidSnapshots();
        }
        return database;
    }

    private List<Path> driverJars() throws IOException {
        Path folder = Terminal.home().resolve("drivers");
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return Stream.concat(
                            drivers.stream(),
                            files.filter(file -> file.toString().endsWith(".jar"))
                                    .sorted())
                    .toList();
        }
    }

    private static String ask(Console console) {
        char[] typed = console.readPassword("Password: ");
        return typed == null ? "" : new String(typed);
    }

    private static void awaitBriefly(CountDownLatch ended) {
        try {
            ended.await(10, TimeUnit.SECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private CommandLine.ParameterException usage(String message) {
        return new CommandLine.ParameterException(command.commandLine(), message);
    }
}
