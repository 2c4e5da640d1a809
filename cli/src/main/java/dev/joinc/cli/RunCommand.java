package dev.joinc.cli;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Load;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.folder.Folder;
import dev.joinc.extractor.rows.FileFormat;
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
        description = "Previews the rows of extraction files or, with --out, loads them into CSV or Parquet files.",
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Extraction files, which make one run.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "The folder for the tables and the delta state.")
    @Nullable
    Path folder;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv or parquet. The default is the format that the folder has, or else csv.")
    @Nullable
    FileFormat format;

    @Option(names = "--rows", paramLabel = "N", description = "The rows of a preview. The default is 20.")
    int rows = 20;

    @Option(
            names = "--fetch-size",
            paramLabel = "N",
            description = "Rows to fetch at a time. The default goes by their width.")
    @Nullable
    Integer fetchSize;

    @Option(
            names = "--quick",
            description =
                    "Makes a delta load trust changeDate, deltaFilter and watch. It costs the server least, and can miss updates.")
    boolean quick;

    @Option(names = "--allow-shrink", description = "Lets a delta load remove more than half of a table.")
    boolean allowShrink;

    @Option(names = "--replace", description = "Lets these files take over outputs that another file wrote.")
    boolean replace;

    @Option(names = "--keep-going", description = "Publishes the tables that succeed, although others fail.")
    boolean keepGoing;

    @Option(
            names = "--drop-kept",
            paramLabel = "TABLE",
            description = "Removes the rows that an output holds only under keepDeleted.")
    List<String> dropKept = new ArrayList<>();

    @Option(
            names = "--publish",
            paramLabel = "PLACE",
            description =
                    "After a successful run, makes the folder's tables Delta tables at " + Publishing.PLACES + ".")
    @Nullable
    String place;

    @Option(names = "--retain-days", paramLabel = "N", description = Publishing.RETAIN)
    @Nullable
    Integer retainDays;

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

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InvalidInput, ExtractorFailure {
        return unattended.reporting(this::run);
    }

    private int run() throws IOException, InvalidInput, ExtractorFailure {
        database.dialect();
        if (rows < 1 || rows > 1000 || (fetchSize != null && fetchSize < 1)) {
            throw choice.usage("--rows is from 1 to 1000, and --fetch-size is at least 1.");
        } else if (folder == null
                && (format != null || keepGoing || !dropKept.isEmpty() || unattended.file != null || place != null)) {
            throw choice.usage(
                    "--format, --keep-going, --drop-kept, --report and --publish need --out. A preview writes no files.");
        } else if ((quick || allowShrink) && choice.load != Load.DELTA) {
            throw choice.usage("--quick and --allow-shrink go with --load delta.");
        } else if (place == null && retainDays != null) {
            throw choice.usage("--retain-days goes with --publish.");
        } else if (place != null && format == FileFormat.CSV) {
            throw choice.usage("Delta tables are made of Parquet, so --publish needs --format parquet.");
        }
        Publishing publishing = place == null
                ? null
                : new Publishing(unattended.command.commandLine(), terminal, place, retainDays, false);
        List<Job.Part> parts = choice.readValid(paths, terminal);
        Options options = unattended
                .addTo(database.options(choice.load, terminal), terminal)
                .withKeepGoing(keepGoing)
                .withDropKept(Set.copyOf(dropKept))
                .withFetchSize(fetchSize)
                .withReplace(replace)
                .withQuick(quick)
                .withAllowShrink(allowShrink)
                .withFormat(
                        publishing != null && !Folder.hasTables(requireNonNull(folder)) ? FileFormat.PARQUET : format)
                .withClock(now.clock())
                .withReaders(readers.most());
        if (publishing != null) {
            publishing.requireReachable();
        }
        database.with(terminal, connected -> {
            var job = new Job(parts, connected, options);
            if (folder == null) {
                terminal.printStyled(job.preview(rows).stream()
                        .map(preview -> PreviewText.of(preview, terminal.outStyle()))
                        .collect(Collectors.joining("\n")));
            } else {
                job.extract(folder, this::tell);
            }
            return Main.FINE;
        });
        if (publishing != null) {
            publishing.publish(requireNonNull(folder));
        }
        return Main.FINE;
    }

    private void tell(Job.Output output) {
        String line = output.table() + ": " + Style.count(output.rows(), "row")
                + (output.kept() == 0 ? "" : " and " + Style.digits(output.kept()) + " kept") + " in " + output.file();
        Job.Changes changes = output.changes();
        if (changes != null) {
            line += " (" + Style.digits(changes.written()) + " new or changed, " + Style.digits(changes.deleted())
                    + " deleted)";
        }
        terminal.print(Excerpt.printable(line) + "\n");
        if (output.cutShort()) {
            terminal.note(Excerpt.of(output.table()) + " was cut short by its `limit`.");
        } else if (output.rows() == 0) {
            terminal.note(Excerpt.of(output.table())
                    + " is empty. `joinc check` shows which filter, join or value leaves no row.");
        }
    }
}
