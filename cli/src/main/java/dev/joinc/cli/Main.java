package dev.joinc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "joinc",
        description = "Checks extraction join conditions and filters, compiles them to SQL, and runs them.",
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nExit status: 0 fine, 1 mistakes in the input or a check that fails, 2 wrong usage, 3 database or file failure.")
public final class Main {
    static final int FINE = 0;
    static final int MISTAKES = 1;
    static final int USAGE = 2;
    static final int FAILURE = 3;

    private static final List<String> COMMANDS = List.of(
            "demo",
            "init",
            "validate",
            "compile",
            "run",
            "verify",
            "publish",
            "catalog",
            "check",
            "selftest",
            "import",
            "lsp",
            "completion");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Shows the version.")
    boolean version;

    private Main() {}

    /** Runs a command and exits with its status. */
    public static void main(String[] arguments) {
        // Otherwise picocli searches every jar for Groovy.
        System.setProperty("picocli.disable.closures", "true");
        // No option has a type of java.time or java.sql, whose converters it would look up by reflection.
        System.setProperty("picocli.converters.excludes", "java\\.(time|sql)\\..*");
        Terminal terminal = Terminal.ofProcess();
        // The terminal has streams of its own. What libraries print is not for users.
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> reportFault(terminal, error));
        System.exit(run(terminal, arguments));
    }

    /** Runs a command and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        terminal.hideSecretsOf(List.of(arguments));
        int status;
        try {
            status = commandLine(terminal, arguments.length == 0 ? "" : arguments[0])
                    .execute(arguments);
        } catch (OutOfMemoryError exhausted) {
            terminal.error(
                    "Java ran out of memory. Give it more, as in JOINC_JAVA_OPTS=-Xmx2g, or lower --fetch-size.");
            status = FAILURE;
        }
        return terminal.flush() || status != FINE ? status : FAILURE;
    }

    /** Describing a command takes time, so the others are left out when one is asked for. */
    private static CommandLine commandLine(Terminal terminal, String wanted) {
        var line = new CommandLine(new Main());
        var errors = new Errors(terminal);
        for (String name : COMMANDS.contains(wanted) && !wanted.equals("completion") ? List.of(wanted) : COMMANDS) {
            line.addSubcommand(name, command(name, terminal));
        }
        return line.setOut(terminal.out())
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .registerConverter(Path.class, new LocalPaths())
                .setParameterExceptionHandler(errors)
                .setExecutionExceptionHandler(errors);
    }

    private static Object command(String name, Terminal terminal) {
        return switch (name) {
            case "demo" -> new DemoCommand(terminal);
            case "init" -> new InitCommand(terminal);
            case "validate" -> new ValidateCommand(terminal);
            case "compile" -> new CompileCommand(terminal);
            case "run" -> new RunCommand(terminal);
            case "verify" -> new VerifyCommand(terminal);
            case "publish" -> new PublishCommand(terminal);
            case "catalog" -> new CatalogCommand(terminal);
            case "check" -> new CheckCommand(terminal);
            case "selftest" -> new SelfTestCommand(terminal);
            case "import" -> new ImportCommand(terminal);
            case "lsp" -> new LspCommand(terminal);
            default -> new CompletionCommand();
        };
    }

    static void reportFault(Terminal terminal, Throwable error) {
        StackTraceElement[] trace = error.getStackTrace();
        terminal.error("joinc or a driver has a fault: " + error.getClass().getName()
                + (trace.length == 0 ? "" : " in " + trace[0])
                + ". Please report it, with the stack that JOINC_DEBUG=1 shows.");
        // The messages are left out, because they may quote a password or a stored value.
        for (Throwable each = error; each != null && terminal.variable("JOINC_DEBUG") != null; each = each.getCause()) {
            terminal.note(each.getClass().getName());
            Stream.of(each.getStackTrace()).forEach(frame -> terminal.note("    at " + frame));
        }
    }

    /** Drivers log to standard error, and some put the URL with its password there. */
    static void silenceDrivers() {
        LogManager.getLogManager().reset();
    }

    /** Java would take an address or a ~ for the name of a folder here, and a run would then fill that. */
    private static final class LocalPaths implements CommandLine.ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            if (text.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*")) {
                throw new CommandLine.TypeConversionException(
                        "this must be a local path. To get tables into a bucket, load them into a folder and add --publish.");
            } else if (text.equals("~") || text.startsWith("~/")) {
                throw new CommandLine.TypeConversionException(
                        "the shell has not expanded the ~. Write $HOME in its place.");
            }
            return Path.of(text);
        }
    }

    /** Reads the version from the jar. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "joinc "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
