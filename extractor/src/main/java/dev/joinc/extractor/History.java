package dev.joinc.extractor;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Source;
import dev.joinc.config.Origin;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers questions about the rows that earlier runs extracted into a folder. */
record History(OutputFolder folder, State state) {
    /** The values for an origin over all the outputs that it means, or null if none of those has been loaded. */
    @Nullable
    List<String> values(Origin origin, Parameter.Type type) throws Mistake, ExtractorFailure {
        Tracker combined = null;
        for (State.Output output : origin.among(state.outputs(), State.Output::name, State.Output::table)) {
            State.Loaded loaded = output.loaded();
            if (loaded != null) {
                combined = combined != null
                        ? combined
                        : new Tracker(
                                origin.aggregate(), type, column(output, origin.column(), ColumnType.UNKNOWN), null);
                combined.resume(values(output, loaded, origin, type));
            }
        }
        return combined == null ? null : combined.values();
    }

    /** A run tracks what its own file asks for. Anything else is read from the CSV files. */
    List<String> values(State.Output output, State.Loaded loaded, Origin origin, Parameter.Type type)
            throws Mistake, ExtractorFailure {
        String key = Tracker.key(origin.aggregate(), type, origin.column());
        Optional<String> tracked = new Names<>(loaded.tracked().keySet(), name -> name).find(key);
        if (tracked.isPresent()) {
            return requireNonNull(loaded.tracked().get(tracked.get()));
        }
        String label = Excerpt.of(origin.column()) + " of " + Excerpt.of(output.name());
        String name = new Names<>(loaded.columns().keySet(), each -> each)
                .find(origin.column())
                .orElseThrow(() -> new Mistake(
                        Code.UNKNOWN_COLUMN,
                        label
                                + " is not among the columns that were extracted into this folder. Add"
                                + " it, and run a full load of that table."));
        String declaration = requireNonNull(loaded.columns().get(name));
        if (declaration.equals(State.Loaded.PSEUDONYM)) {
            throw new Mistake(Code.PSEUDONYMIZED_CURSOR, label + " was pseudonymized, so its values are not known.");
        }
        Expression.Column column = column(output, name, ColumnType.parse(declaration));
        String mismatch = Tracker.mismatch(origin, type, column.type(), loaded.textDates() != null);
        if (mismatch != null) {
            throw new Mistake(Code.INCOMPATIBLE_TYPES, label + " " + mismatch);
        }
        var tracker = new Tracker(
                origin.aggregate(),
                type,
                column,
                loaded.textDates() == null ? null : DateFormat.forReading(loaded.textDates()));
        for (String file : loaded.files()) {
            scan(folder.resolve(file), tracker);
        }
        return tracker.values();
    }

    /** The reader does not tell NULL from the empty text, so neither counts as a value. */
    private static void scan(Path file, Tracker tracker) throws ExtractorFailure {
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .maxBufferSize(1 << 30)
                .build(
                        CsvRecordHandler.of(
                                handler -> handler.maxFieldSize(1 << 29).maxRecordSize(1 << 30)),
                        file)) {
            int index = -1;
            for (CsvRecord record : records) {
                if (index < 0) {
                    index = record.getFields().indexOf(tracker.column().name());
                } else if (!record.getField(index).isEmpty()) {
                    tracker.see(record.getField(index));
                }
            }
            if (index < 0) {
                throw changed(file);
            }
        } catch (CsvParseException | UncheckedIOException unreadable) {
            throw changed(file);
        } catch (IOException error) {
            throw ExtractorFailure.of("Reading the rows extracted earlier", error);
        }
    }

    private static ExtractorFailure changed(Path file) {
        return new ExtractorFailure(file
                + " is no longer as it was written, and a parameter needs its rows. Run a full load of that table.");
    }

    private static Expression.Column column(State.Output output, String name, ColumnType type) {
        return new Expression.Column(new Source(null, output.table(), "T"), name, type);
    }
}
