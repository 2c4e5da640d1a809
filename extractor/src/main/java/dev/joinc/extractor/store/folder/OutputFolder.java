package dev.joinc.extractor.store.folder;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.csv.CsvRecords;
import dev.joinc.extractor.store.parquet.ParquetReader;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An output folder that one run has to itself. Nothing visible changes before {@link #publish}. */
public final class OutputFolder implements AutoCloseable {
    private final Path folder;
    private final Publication publication;
    private final FolderLock lock;
    private final boolean writing;
    private final Map<String, TableState> outputs = new LinkedHashMap<>();
    private final Map<String, String> stems = new HashMap<>();
    private final AtomicInteger stagings = new AtomicInteger();
    private Map<String, List<FileNames.ChangeFile>> changeFiles = Map.of();
    private @Nullable Path work;
    private @Nullable TemporaryFolder temporary;

    private OutputFolder(Path folder, boolean writing) throws IOException, ExtractorFailure {
        this.folder = folder;
        this.publication = new Publication(folder);
        this.writing = writing;
        this.lock = FolderLock.tryTake(folder, writing)
                .orElseThrow(() -> new ExtractorFailure(
                        FailureCode.FOLDER_IN_USE,
                        "Another run is using " + folder + ". Wait for it to end, or use another folder."));
    }

    /**
     * Opens a folder.
     *
     * @param writing whether to create it, and to finish or clear away what an earlier run left. If not, it is not changed,
     *     and working files go to the system's temporary folder
     */
    public static OutputFolder open(Path folder, boolean writing) throws ExtractorFailure {
        try {
            if (writing && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            var store = new OutputFolder(folder, writing);
            try {
                store.load();
                return store;
            } catch (IOException | ExtractorFailure failure) {
                store.close();
                throw failure;
            }
        } catch (IOException error) {
            throw ExtractorFailure.of("Opening the output folder", error);
        }
    }

    /** Whether any run has succeeded in a folder. */
    public static boolean hasState(Path folder) {
        return Files.exists(folder.resolve(FileNames.STATE));
    }

    /** The outputs as they were when the folder was opened. */
    public Collection<TableState> outputs() {
        return Collections.unmodifiableCollection(outputs.values());
    }

    /** One of those, or null. */
    public @Nullable TableState output(String name) {
        return outputs.get(name);
    }

    /** The format that a reserved output has or, for a new one, Parquet if any output has that. */
    public FileFormat formatOf(String name) {
        return formatsOf(name).stream()
                .findFirst()
                .orElseGet(() -> outputs.values().stream().anyMatch(model -> model.format() == FileFormat.PARQUET)
                        ? FileFormat.PARQUET
                        : FileFormat.CSV);
    }

    /** Whether a reader would find any file of an output. */
    public boolean hasFilesOf(TableState output) {
        return Files.exists(files(output.name(), output.format()).table())
                || changeFiles.getOrDefault(output.stem(), List.of()).stream()
                        .anyMatch(file -> file.format() == output.format());
    }

    /** Has an output removed with all its files when the run is published. */
    public void remove(TableState output) throws ExtractorFailure {
        try {
            Publication.stageRemoval(publication.staged(), files(output.name(), output.format()));
            for (FileNames.ChangeFile file : changeFilesOf(output.stem(), Set.of(output.format()))) {
                Publication.stageRemoval(publication.staged(), file.name());
            }
            outputs.remove(output.name());
        } catch (IOException error) {
            throw ExtractorFailure.of("Removing " + Excerpt.of(output.name()), error);
        }
    }

    /** Settles the file names of some outputs. Where two clash, the earlier one gets the plain name. */
    public void reserve(List<String> names) {
        for (String name : names) {
            stems.computeIfAbsent(name, unused -> FileNames.stem(name, List.copyOf(stems.values())));
        }
    }

    /** What it holds of an output that it has, or whose name has been reserved. Each may be used on a thread of its own. */
    public HeldTable held(String name) throws IOException {
        TableState state = outputs.get(name);
        TableFiles files = files(name, formatOf(name));
        var scratch = new Scratch(Files.createTempDirectory(work(), "table"), Permissions.of(files.table()));
        return new HeldTable(folder, files, state, scratch);
    }

    /** Starts on the new files of an output. Those that joinc has written for it in another format will go. */
    public StagedTable stage(String name, HeldTable held, FileFormat format) throws IOException {
        String stem = requireNonNull(stems.get(name));
        var formats = new HashSet<>(formatsOf(name));
        formats.add(format);
        Path own = Files.createDirectory(work().resolve("staged-" + stagings.incrementAndGet()));
        for (FileFormat each : formats) {
            requireOwnParts(files(name, each));
            if (each != format) {
                Publication.stageRemoval(own, files(name, each));
            }
        }
        return new StagedTable(publication, own, stem, held, format, changeFilesOf(stem, formats), saved(name));
    }

    /** Discards what failed runs have saved, unless it is wanted. */
    public void keepSavedWork(java.util.function.Predicate<SavedWork.Subject> wanted) throws ExtractorFailure {
        try {
            for (String name : Files.isDirectory(savedFolder()) ? Folders.names(savedFolder()) : List.<String>of()) {
                var saved = new SavedWork(savedFolder().resolve(name));
                if (saved.subject().filter(wanted).isEmpty()) {
                    saved.discard();
                }
            }
        } catch (IOException error) {
            throw ExtractorFailure.of("Removing the work of an earlier run", error);
        }
    }

    /** Whether a load would replace a file that seems to keep deleted rows, although the state says nothing of them. */
    public boolean hasUnknownKeptRows(String name, FileFormat format) throws IOException {
        TableState state = outputs.get(name);
        for (FileFormat each : FileFormat.values()) {
            TableFiles files = files(name, each);
            boolean known =
                    state != null && state.format() == each && state.columns().containsKey(Header.DELETED_AT);
            if (known || (each != format && !formatsOf(name).contains(each))) {
                continue;
            } else if (each == FileFormat.CSV
                    && Files.isRegularFile(files.table())
                    && CsvRecords.hasColumn(files.table(), Header.DELETED_AT)) {
                return true;
            }
            for (String part : files.visibleParts()) {
                if (DataFile.numberOfPart(part) > 0 && ParquetReader.hasColumn(files.rowsOf(part), Header.DELETED_AT)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Removes the files of an attempt that has failed, except for its saved work. */
    public void clearWork() throws ExtractorFailure {
        try {
            Folders.delete(work());
            Files.createDirectories(work());
        } catch (IOException error) {
            throw ExtractorFailure.of("Removing working files", error);
        }
    }

    /** Makes some staged tables the folder's. The other outputs stay as they are. */
    public void publish(Map<TableState, Stored> loaded) throws ExtractorFailure {
        var all = new LinkedHashMap<>(outputs);
        try {
            for (Map.Entry<TableState, Stored> table : loaded.entrySet()) {
                all.put(table.getKey().name(), table.getKey());
                for (Path files : table.getValue().staged()) {
                    publication.stage(files);
                }
                saved(table.getKey().name()).discard();
            }
            try (var state = new NewFile(
                    publication.staged().resolve(FileNames.STATE), Permissions.of(folder.resolve(FileNames.STATE)))) {
                state.write(StateFile.write(all.values()));
                state.finish();
            }
            publication.record();
        } catch (IOException error) {
            throw ExtractorFailure.of("Saving the state", error);
        }
        finishPublishing();
    }

    /** Removes the working files. Whatever cannot be removed now, the next run removes. */
    @Override
    public void close() {
        try (lock;
                TemporaryFolder borrowed = temporary) {
            if (writing) {
                Folders.delete(publication.staged());
                Folders.delete(publication.hidden().resolve("work"));
                if (Files.isDirectory(savedFolder())
                        && Folders.names(savedFolder()).isEmpty()) {
                    Files.delete(savedFolder());
                }
            }
        } catch (IOException left) {
            // The run's result does not depend on it.
        }
    }

    private Path savedFolder() {
        return publication.hidden().resolve("saved");
    }

    private SavedWork saved(String name) {
        return new SavedWork(savedFolder().resolve(Digest.of(name)));
    }

    private TableFiles files(String name, FileFormat format) {
        return FileNames.files(folder, publication.hidden(), requireNonNull(stems.get(name)), format);
    }

    /** A file in any other format is a copy that the user has made. */
    private List<FileNames.ChangeFile> changeFilesOf(String stem, Set<FileFormat> formats) {
        return changeFiles.getOrDefault(stem, List.of()).stream()
                .filter(file -> formats.contains(file.format()))
                .toList();
    }

    /**
     * The formats in which joinc has written an output, starting with the state's. The state may have been deleted, and
     * then an index or a folder of parts still tells.
     */
    private List<FileFormat> formatsOf(String name) {
        TableState state = outputs.get(name);
        Stream<FileFormat> traced = Stream.of(FileFormat.PARQUET, FileFormat.CSV)
                .filter(format -> Files.exists(files(name, format).index())
                        || (state == null
                                && format == FileFormat.PARQUET
                                && Files.isDirectory(files(name, format).table())));
        return Stream.concat(Stream.ofNullable(state).map(TableState::format), traced)
                .distinct()
                .toList();
    }

    /** A folder of parts is replaced as a whole, so it must hold nothing of anybody else's. */
    private static void requireOwnParts(TableFiles files) throws IOException {
        for (String name : files.visibleParts()) {
            if (DataFile.numberOfPart(name) == 0) {
                throw new FileSystemException(
                        files.rowsOf(name).toString(),
                        null,
                        "joinc did not write it, and would remove it with its folder. Move it elsewhere");
            }
        }
    }

    private void load() throws IOException, ExtractorFailure {
        if (publication.isPending() && !writing) {
            throw new ExtractorFailure(
                    FailureCode.UNUSABLE_FOLDER,
                    "A run into " + folder + " was stopped while it published its files."
                            + " Start another run, which finishes that first.");
        } else if (publication.isPending()) {
            finishPublishing();
        }
        for (TableState output : StateFile.read(folder.resolve(FileNames.STATE))) {
            outputs.put(output.name(), output);
            stems.put(output.name(), output.stem());
        }
        changeFiles = Folders.names(folder).stream()
                .flatMap(name -> FileNames.asChangeFile(name).stream())
                .collect(Collectors.groupingBy(FileNames.ChangeFile::stem));
        if (writing) {
            work = publication.hidden().resolve("work");
            Folders.delete(work);
            Folders.delete(publication.staged());
            for (String left : VersionOne.WORKING_FILES) {
                Folders.delete(folder.resolve(left));
            }
            Files.createDirectories(work);
            Files.createDirectories(publication.staged());
        }
    }

    private synchronized Path work() throws IOException {
        if (work == null) {
            temporary = new TemporaryFolder();
            work = temporary.path();
        }
        return work;
    }

    private void finishPublishing() throws ExtractorFailure {
        try {
            publication.finish();
        } catch (IOException error) {
            throw new ExtractorFailure(
                    FailureCode.FILE_ERROR,
                    "Publishing the new files failed: " + ExtractorFailure.describe(error)
                            + " Each table's file is whole, and the next run finishes the job.");
        }
    }
}
