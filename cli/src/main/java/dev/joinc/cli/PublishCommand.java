package dev.joinc.cli;

import dev.joinc.extractor.ExtractorFailure;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Makes each Parquet table of an output folder a Delta table, on disk, S3 or Azure.",
        sortOptions = false)
final class PublishCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "FOLDER", description = "The folder that `run --out` has written.")
    Path folder;

    @Option(
            names = "--to",
            paramLabel = "PLACE",
            required = true,
            description = "Where the tables go: " + Publishing.PLACES + ".")
    String place = "";

    @Option(names = "--retain-days", paramLabel = "N", description = Publishing.RETAIN)
    @Nullable
    Integer retainDays;

    @Option(
            names = "--replace",
            description =
                    "Takes over tables that joinc published for another extraction file or source, and removes former tables that show what is now pseudonymized.")
    boolean replace;

    private final Terminal terminal;

    PublishCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws ExtractorFailure {
        new Publishing(command.commandLine(), terminal, place, retainDays, replace).publish(folder);
        return Main.FINE;
    }
}
