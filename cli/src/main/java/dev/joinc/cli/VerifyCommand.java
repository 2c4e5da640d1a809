package dev.joinc.cli;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Options;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Reads the source whole, and counts where a folder's tables differ from it.",
        sortOptions = false)
final class VerifyCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Extraction files.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder that `run` wrote. It is not changed.")
    @Nullable
    Path folder;

    @Mixin
    final UnattendedOptions unattended = new UnattendedOptions();

    @Mixin
    final ReadersOption readers = new ReadersOption();

    @Mixin
    final FileOptions choice = new FileOptions();

    @Mixin
    final NowOption now = new NowOption();

    @Mixin
    final DatabaseOptions database = new DatabaseOptions();

    private final Terminal terminal;

    VerifyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InvalidInput, ExtractorFailure {
        return unattended.reporting(this::verify);
    }

    private int verify() throws IOException, InvalidInput, ExtractorFailure {
        database.dialect();
        List<Job.Part> parts = choice.readValid(paths, terminal);
        Options options = unattended
                .addTo(database.options(Load.FULL, terminal), terminal)
                .withClock(now.clock())
                .withReaders(readers.most());
        List<Job.Verification> tables =
                database.with(terminal, connected -> new Job(parts, connected, options).verify(requireNonNull(folder)));
        tables.forEach(this::tell);
        if (tables.stream().allMatch(Job.Verification::isExact)) {
            return Main.FINE;
        }
        Set<String> unscanned = parts.stream()
                .flatMap(part -> part.tables().stream())
                .filter(table -> !table.extraction().keyScan())
                .map(ExtractionFile.Table::name)
                .collect(Collectors.toSet());
        boolean needsFull = tables.stream().anyMatch(table -> !table.isExact() && unscanned.contains(table.table()));
        terminal.note(
                "Changes in the source since the last run count too. `run --load delta`, without --quick, makes the folder exact."
                        + (needsFull ? " A table with `keyScan: false` needs a full load." : ""));
        return Main.MISTAKES;
    }

    private void tell(Job.Verification table) {
        String result = table.isExact()
                ? "exact"
                : Style.digits(table.missing()) + " missing, " + Style.digits(table.extra()) + " extra, "
                        + Style.digits(table.different()) + " different";
        terminal.print(
                Excerpt.printable(table.table() + ": " + Style.count(table.rows(), "row") + " in the source; " + result)
                        + "\n");
        if (!table.unwatched().isEmpty()) {
            terminal.print(Excerpt.printable("  With --quick, its settings would miss updates of: "
                            + String.join(", ", table.unwatched()))
                    + "\n");
        }
    }
}
