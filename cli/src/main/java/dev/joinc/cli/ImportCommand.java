package dev.joinc.cli;

import static java.util.Objects.requireNonNull;

import dev.joinc.config.InvalidInput;
import dev.joinc.config.celonis.CelonisImport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes an extraction file for each extraction task of a Celonis data pool export.",
        sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "EXPORT.json", description = "The export, in either shape.")
    Path export;

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder for the files.")
    @Nullable
    Path folder;

    @Option(
            names = "--text-dates",
            paramLabel = "FORMAT",
            description = "How text columns hold dates: yyyymmdd for SAP.")
    @Nullable
    String textDates;

    @Option(
            names = {"--force", "--overwrite"},
            description = "Overwrites files that exist.")
    boolean force;

    private final Terminal terminal;

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Findings are shown without their line: in an export, connection settings may stand beside the place. */
    @Override
    public Integer call() throws IOException {
        try {
            CelonisImport converted = CelonisImport.read(export, textDates);
            Path to = requireNonNull(folder);
            converted.writeTo(to, force);
            converted
                    .files()
                    .forEach(file -> terminal.print(
                            to.resolve(file.name()) + ": " + Style.count(file.tables(), "table") + "\n"));
            converted.notes().forEach(terminal::note);
            InvalidInput.ifAnyError(converted.findings());
            return Main.FINE;
        } catch (InvalidInput invalid) {
            invalid.findings().forEach(finding -> terminal.note(finding.toString()));
            return Main.MISTAKES;
        }
    }
}
