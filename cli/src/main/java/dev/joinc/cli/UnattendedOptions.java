package dev.joinc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a run that nobody watches: how often it is retried, and where its report goes. */
final class UnattendedOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description =
                    "How often to go on after a lost connection, a lost snapshot or a deadlock. The default is 3.")
    @Nullable
    Integer retries;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Writes how the run has ended as JSON, also if it fails.")
    @Nullable
    Path file;

    private final Instant started = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private @Nullable Report ofJob;

    /** The work of a command, which gives its exit status. */
    @FunctionalInterface
    interface Work {
        int run() throws IOException, InvalidInput, ExtractorFailure;
    }

    /** Adds the retries, and a listener that also keeps the job's report. */
    Options addTo(Options options, Terminal terminal) {
        if (retries != null && retries < 0) {
            throw new CommandLine.ParameterException(command.commandLine(), "--retries is 0 or more.");
        }
        return options.withRetries(Objects.requireNonNullElse(retries, options.retries()))
                .withListener(new Progress(terminal, this::keep));
    }

    /**
     * Does a command's work. The report is first written as that of a run that was killed, which also shows that it can
     * be written. So an earlier run's report never stands for this one.
     */
    int reporting(Work work) throws IOException, InvalidInput, ExtractorFailure {
        write(failed(new Report.Failure(FailureCode.UNFINISHED, "The run is still going on, or was killed.", null)));
        int status;
        try {
            status = work.run();
        } catch (IOException | InvalidInput | ExtractorFailure | RuntimeException | Error thrown) {
            if (ofJob == null || ofJob.status() == Report.Status.OK) {
                writeIfPossible(failed(Report.Failure.of(thrown)));
            }
            throw thrown;
        }
        if (ofJob != null) {
            write(new Report(started, Duration.between(started, Instant.now()), ofJob.tables(), ofJob.error()));
        }
        return status;
    }

    /** Reports a command line that was refused. The message must hold no secret. */
    void refuse(String message) {
        writeIfPossible(failed(new Report.Failure(FailureCode.INVALID_INPUT, message, null)));
    }

    /** After a Ctrl-C the process ends with the job. After a success it may still have to publish. */
    private void keep(Report report) {
        ofJob = report;
        if (report.status() != Report.Status.OK) {
            writeIfPossible(report);
        }
    }

    private Report failed(Report.Failure failure) {
        return new Report(
                started, Duration.between(started, Instant.now()), ofJob == null ? List.of() : ofJob.tables(), failure);
    }

    private void writeIfPossible(Report report) {
        try {
            write(report);
        } catch (IOException unwritten) {
            // The failure that it would report is the one to tell of.
        }
    }

    private void write(Report report) throws IOException {
        if (file == null) {
            return;
        } else if (Files.isRegularFile(file)) {
            // With its argument forgotten, the option would take the extraction file for it.
            try (InputStream old = Files.newInputStream(file)) {
                if (!new String(old.readNBytes(64), UTF_8).matches("(?s)\\s*(\\{\\s*\"status\".*)?")) {
                    throw new FileSystemException(
                            file.toString(), null, "it is not a report, so --report leaves it alone");
                }
            }
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.writeString(file, report.toJson());
    }
}
