package dev.joinc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.compiler.Severity;
import dev.joinc.config.Finding;
import dev.joinc.extractor.jdbc.Secrets;
import dev.joinc.grammar.Excerpt;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a command's output goes, and the environment that it sees. Users' text passes through here as text. */
public final class Terminal {
    private final PrintWriter out;
    private final PrintWriter err;
    private final Map<String, String> environment;
    private final boolean outIsTerminal;
    private final boolean errIsTerminal;
    private List<String> arguments = List.of();
    private int progressWidth;
    private boolean toldOfFailure;

    /** Output that goes to no terminal. */
    public Terminal(Writer out, Writer err, Map<String, String> environment) {
        this(out, err, environment, "");
    }

    private Terminal(Writer out, Writer err, Map<String, String> environment, String terminals) {
        this.out = new PrintWriter(out);
        this.err = new PrintWriter(err, true);
        this.environment = environment;
        this.outIsTerminal = terminals.contains("1");
        this.errIsTerminal = terminals.contains("2");
    }

    /**
     * Java cannot tell which streams are terminals, so the launcher lists their descriptors. The one for Windows cannot,
     * and there a console stands for both.
     */
    @SuppressWarnings("SystemConsoleNull") // That launcher asks for the console that is null without a terminal.
    static Terminal ofProcess() {
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                System.getenv(),
                Objects.requireNonNullElseGet(
                        System.getProperty("joinc.terminals"), () -> System.console() == null ? "" : "12"));
    }

    /** The folder that holds {@code examples} and {@code drivers}. */
    static Path home() {
        return Path.of(System.getProperty("joinc.home", ""));
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    @Nullable
    String variable(String name) {
        return environment.get(name);
    }

    /** Where a password can be asked for, or null. */
    @Nullable
    Console console() {
        return outIsTerminal ? System.console() : null;
    }

    Style outStyle() {
        return style(outIsTerminal);
    }

    void hideSecretsOf(List<String> commandLine) {
        arguments = commandLine;
    }

    /** Prints a result. A file or pipe gets it exactly; a terminal gets no character that would control it. */
    void print(String text) {
        endProgress();
        out.print(
                outIsTerminal
                        ? Stream.of(text.split("\n", -1))
                                .map(Excerpt::printable)
                                .collect(Collectors.joining("\n"))
                        : text);
    }

    /** Prints text whose parts are printable already. */
    void printStyled(String text) {
        endProgress();
        out.print(text);
    }

    void show(Finding finding) {
        say(FindingText.of(finding, style(errIsTerminal)));
    }

    void note(String message) {
        say(Excerpt.printable(message));
    }

    void error(String message) {
        say(style(errIsTerminal).severity(Severity.ERROR, "error") + ": " + Excerpt.printable(withoutSecrets(message)));
    }

    /** A message without the passwords that the command line holds. */
    String withoutSecrets(String message) {
        return Secrets.hideIn(message, arguments);
    }

    /** Shows a line that the next output replaces. */
    synchronized void progress(String line) {
        if (errIsTerminal) {
            // Blanks clear the line, because an older Windows console knows no escape sequence for that.
            String shown = Style.pad(Excerpt.printable(line), progressWidth);
            err.print("\r" + shown);
            err.flush();
            progressWidth = Style.width(shown);
        }
    }

    /** Whether all results were written. */
    boolean flush() {
        endProgress();
        boolean failed = out.checkError();
        if (failed && !toldOfFailure) {
            toldOfFailure = true;
            error("Writing to standard output failed.");
        }
        return !failed;
    }

    /** The log of statements comes from the readers' threads. */
    private synchronized void say(String text) {
        endProgress();
        out.flush();
        err.print(text + "\n");
        err.flush();
    }

    private void endProgress() {
        if (progressWidth > 0) {
            err.print("\r" + " ".repeat(progressWidth) + "\r");
            err.flush();
            progressWidth = 0;
        }
    }

    private Style style(boolean isTerminal) {
        String kind = variable("TERM");
        boolean knowsColours = kind == null ? variable("WT_SESSION") != null : !kind.equals("dumb");
        return new Style(isTerminal && knowsColours && variable("NO_COLOR") == null);
    }

    private static Writer writer(FileDescriptor descriptor) {
        return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8));
    }
}
