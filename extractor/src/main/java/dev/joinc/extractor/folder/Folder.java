package dev.joinc.extractor.folder;

import static java.util.Objects.requireNonNullElse;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.folder.HeldTable;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The tables of an output folder. No run can change them while it is open. */
public final class Folder implements AutoCloseable {
    private final OutputFolder folder;

    /**
     * One output.
     *
     * @param fileName the name of its files without their ending, which is safe on any file system
     * @param description what its catalog file says, or the empty text
     */
    public record Table(
            String name, String fileName, FileFormat format, Origin origin, String description, List<Column> columns) {}

    /** One column of a table. In CSV, each is text. */
    public record Column(String name, OutputType type, String description, boolean pseudonymized) {}

    /** One file of a table. */
    public record Part(Path file, long rows) {}

    /**
     * Where a table's rows come from.
     *
     * @param source the database, as the server names itself
     * @param table the table there, with its schema
     * @param file the path of the extraction file
     * @param fileHash a hash of its text
     */
    public record Origin(String source, String table, String file, String fileHash) {
        /** Whether it is the same table, and the same file apart from edits and moves. */
        public boolean continues(Origin earlier) {
            return source.equals(earlier.source)
                    && table.equals(earlier.table)
                    && new TableState.Owner(file, fileHash)
                            .continues(new TableState.Owner(earlier.file, earlier.fileHash));
        }
    }

    private Folder(OutputFolder folder) {
        this.folder = folder;
    }

    /** Opens a folder to read it. That fails while a run has it. */
    public static Folder open(Path folder) throws ExtractorFailure {
        return new Folder(OutputFolder.open(folder, false));
    }

    /** Whether any run has loaded a table into a folder. */
    public static boolean hasTables(Path folder) {
        return OutputFolder.hasState(folder);
    }

    /** Its tables. */
    public List<Table> tables() {
        return folder.outputs().stream().map(Folder::describe).toList();
    }

    /** The files of a table. They are read once, and must be as a run wrote them. */
    public List<Part> parts(Table table) throws ExtractorFailure {
        try (HeldTable held = folder.held(table.name())) {
            if (!held.isFileIntact()) {
                throw new ExtractorFailure(
                        FailureCode.UNUSABLE_FOLDER,
                        "The files of " + Excerpt.of(table.name())
                                + " were changed or removed. Load that table again first.");
            }
            return held.indexed(false).parts().stream()
                    .map(part -> new Part(part.rows(), part.count()))
                    .toList();
        } catch (IOException error) {
            throw ExtractorFailure.of("Reading " + Excerpt.of(table.name()), error);
        }
    }

    @Override
    public void close() {
        folder.close();
    }

    private static Table describe(TableState state) {
        TableState.Owner owner = requireNonNullElse(state.owner(), new TableState.Owner("", ""));
        TableState.Descriptions texts =
                requireNonNullElse(state.descriptions(), new TableState.Descriptions("", Map.of()));
        Header header = state.header();
        List<String> names = header.names();
        return new Table(
                state.name(),
                state.stem(),
                state.format(),
                new Origin(
                        requireNonNullElse(state.source(), ""),
                        state.schema() + "." + state.table(),
                        owner.file(),
                        owner.hash()),
                texts.table(),
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(
                                names.get(i),
                                header.types().isEmpty()
                                        ? OutputType.TEXT
                                        : header.types().get(i),
                                texts.columns().getOrDefault(names.get(i), ""),
                                state.pseudonymized().contains(names.get(i))))
                        .toList());
    }
}
