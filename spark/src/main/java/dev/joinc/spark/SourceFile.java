package dev.joinc.spark;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.config.ParameterFile;
import dev.joinc.config.SourceText;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.run.PseudonymKeys;
import dev.joinc.extractor.run.Streams;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An extraction file with the options that change it. It is plain data, so an executor can read it again. */
record SourceFile(String name, String text, @Nullable String schema, Map<String, String> values)
        implements Serializable {
    static SourceFile read(SourceOptions options) throws InvalidInput {
        try {
            SourceText source = ExtractionFile.read(options.file()).source();
            return new SourceFile(source.name(), source.text(), options.schema(), options.parameters());
        } catch (IOException error) {
            throw new SourceFailure(ExtractorFailure.describe(error));
        }
    }

    /** The tables of a file that a name means, or all for null. */
    static List<ExtractionFile.Table> find(ExtractionFile file, @Nullable String name) {
        return name == null
                ? file.tables()
                : Names.byEither(
                        name,
                        file.tables(),
                        ExtractionFile.Table::name,
                        table -> table.extraction().table());
    }

    static SourceFailure noSuchTable(ExtractionFile file) {
        return new SourceFailure("Set the option `table` to one of the file's outputs: "
                + file.tables().stream().map(table -> Excerpt.of(table.name())).collect(Collectors.joining(", "))
                + ".");
    }

    /** An option has one text, so a list is written as it would be in a file. */
    ExtractionFile parse() throws InvalidInput {
        ExtractionFile file = ExtractionFile.parse(name, text);
        var declared = new Names<>(file.parameters().keySet(), parameter -> parameter);
        for (Map.Entry<String, String> given : values.entrySet()) {
            String parameter = declared.find(given.getKey())
                    .orElseThrow(() -> new SourceFailure("The file declares no parameter " + Excerpt.of(given.getKey())
                            + "." + Spelling.didYouMean(declared.closestTo(given.getKey()))));
            file = requireNonNull(file.parameters().get(parameter)).list()
                    ? ParameterFile.parse(
                                    "param." + parameter, "'" + parameter.replace("'", "''") + "': " + given.getValue())
                            .applyTo(List.of(file))
                            .get(0)
                    : file.withValue(parameter, given.getValue());
        }
        return schema == null ? file : file.withSchema(schema);
    }

    /** Refuses a table that Spark cannot read as the command would. */
    void check(LoadOrder.Step step, @Nullable String pseudonymKey) throws InvalidInput {
        ExtractionFile.Table table = step.table();
        if (schema != null && table.hasOwnSchema()) {
            throw new SourceFailure("The option `schema` does not apply to a table that has a `schema` of its own.");
        } else if (!table.extraction().pseudonymized().isEmpty() && (pseudonymKey == null || pseudonymKey.isBlank())) {
            throw new SourceFailure("Pseudonyms need a secret key. Set " + Options.KEY_VARIABLE
                    + " in the driver's environment, or the data source's option `pseudonymSecret`.");
        }
        PseudonymKeys.require(List.of(step), pseudonymKey, false);
        Streams.requireNoKeptRows(List.of(step));
        step.file().selectingParameters(table).forEach((parameter, origin) -> {
            throw new SourceFailure("The parameter " + Excerpt.of(parameter) + " takes " + origin
                    + " from an output folder, and Spark has none. Give its value with the option `param." + parameter
                    + "`, or to Sync with --param.");
        });
    }
}
