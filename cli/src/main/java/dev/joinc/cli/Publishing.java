package dev.joinc.cli;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.grammar.Excerpt;
import dev.joinc.lakehouse.Lakehouse;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The only class that names the lakehouse, whose jars are on the class path only for publishing. */
final class Publishing {
    static final String PLACES = "a path, s3://bucket/prefix or abfss://container@account.dfs.core.windows.net/prefix";
    static final String RETAIN =
            "How many days replaced files stay for the readers of earlier versions. The default is 7.";

    private final Lakehouse lakehouse;
    private final Terminal terminal;

    Publishing(CommandLine command, Terminal terminal, String place, @Nullable Integer days, boolean replace) {
        try {
            this.lakehouse = Lakehouse.at(place, terminal::variable)
                    .withRetention(days == null ? Lakehouse.USUAL_RETENTION : Duration.ofDays(days))
                    .withReplace(replace);
        } catch (IllegalArgumentException wrong) {
            throw new CommandLine.ParameterException(command, wrong.getMessage());
        }
        this.terminal = terminal;
    }

    void requireReachable() throws ExtractorFailure {
        lakehouse.requireReachable();
    }

    void publish(Path folder) throws ExtractorFailure {
        lakehouse.publish(folder, this::tell, terminal::note);
    }

    private void tell(Lakehouse.Published table) {
        String work = table.committed() ? Style.count(table.uploadedFiles(), "file") + " uploaded" : "nothing changed";
        String removed =
                table.removedFiles() == 0 ? "" : ", " + Style.count(table.removedFiles(), "old file") + " removed";
        terminal.print(Excerpt.printable(table.table() + ": version " + table.version() + " in " + table.location()
                        + " (" + work + removed + ")")
                + "\n");
    }
}
