package dev.joinc.spark;

import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.compiler.plan.KeySample;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Secrets;
import dev.joinc.grammar.Excerpt;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * The options of one {@code load}.
 *
 * @param table an output's name, or null if the file has only one
 * @param partitions the most ranges, or null for four where they can share a snapshot and one elsewhere
 */
record SourceOptions(
        Path file,
        @Nullable String table,
        @Nullable String schema,
        Map<String, String> parameters,
        @Nullable Integer partitions,
        long rowsPerPartition,
        boolean visibleRows,
        Access access) {
    static final String PARAMETER = "param.";

    /** The options that say how to read, and are no secrets. */
    static final List<String> SETTINGS = List.of(
            "url",
            "user",
            "schema",
            "partitions",
            "rowsPerPartition",
            "fetchSize",
            "sapClient",
            "noSnapshot",
            "visibleRows");

    private static final int ROWS_PER_PARTITION = 50_000;

    /** Spark hides the value of any option whose name holds "url", "password" or "secret". */
    private static final Names<String> KNOWN = new Names<>(
            Stream.concat(Stream.of("file", "table", "password", "pseudonymSecret"), SETTINGS.stream())
                    .toList(),
            name -> name);

    static SourceOptions of(CaseInsensitiveStringMap options) {
        var parameters = new TreeMap<String, String>();
        options.asCaseSensitiveMap().forEach((name, value) -> {
            if (name.regionMatches(true, 0, PARAMETER, 0, PARAMETER.length())) {
                parameters.put(name.substring(PARAMETER.length()), value);
            } else if (!KNOWN.has(name)) {
                // A mistyped parameter would otherwise quietly give way to the file's value.
                throw new SourceFailure(
                        "joinc has no option " + Excerpt.of(name) + "." + Spelling.didYouMean(KNOWN.closestTo(name)));
            }
        });
        Integer fewestRows = number(options, "rowsPerPartition", Integer.MAX_VALUE);
        return new SourceOptions(
                Path.of(required(options, "file")),
                options.get("table"),
                options.get("schema"),
                parameters,
                number(options, "partitions", KeySample.MOST_RANGES),
                fewestRows != null ? fewestRows : ROWS_PER_PARTITION,
                options.getBoolean("visibleRows", false),
                new Access(
                        required(options, "url"),
                        options.get("user"),
                        secret(options, "password", "JOINC_PASSWORD"),
                        secret(options, "pseudonymSecret", Options.KEY_VARIABLE),
                        options.get("sapClient"),
                        number(options, "fetchSize", Integer.MAX_VALUE),
                        options.getBoolean("noSnapshot", false),
                        false));
    }

    private static @Nullable String secret(CaseInsensitiveStringMap options, String name, String variable) {
        try {
            return options.containsKey(name) ? options.get(name) : Secrets.fromEnvironment(variable, System::getenv);
        } catch (ExtractorFailure unreadable) {
            throw new SourceFailure(unreadable.getMessage());
        }
    }

    private static String required(CaseInsensitiveStringMap options, String name) {
        String value = options.get(name);
        if (value == null || value.isBlank()) {
            throw new SourceFailure("joinc needs the option `" + name + "`.");
        }
        return value;
    }

    private static @Nullable Integer number(CaseInsensitiveStringMap options, String name, int most) {
        String text = options.get(name);
        if (text != null && !(text.matches("[1-9][0-9]{0,8}") && Integer.parseInt(text) <= most)) {
            throw new SourceFailure("The option `" + name + "` is a whole number from 1 to " + most + ".");
        }
        return text == null ? null : Integer.valueOf(text);
    }
}
