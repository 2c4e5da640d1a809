package dev.joinc.extractor.store.folder;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.MalformedFile;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.csv.CsvRecords;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.IndexedRows.Part;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.store.index.RowReader;
import dev.joinc.extractor.store.parquet.ParquetReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a folder holds of one output when a run starts, and how far it can be trusted. Closing it removes its working files. */
public final class HeldTable implements Closeable {
    private final Path folder;
    private final TableFiles files;
    private final @Nullable TableState state;
    private final List<DataFile> dataFiles;
    private final Scratch scratch;
    private @Nullable Boolean fileIntact;
    private @Nullable Boolean indexIntact;
    private List<FileTime> checkedVersions = List.of();

    /**
     * Held rows against all the rows that the source has now.
     *
     * @param byKey whether both sides have the same key, and it is unique. Otherwise the whole row is the identity
     * @param key the key of the fresh rows, or none if it has turned out not to be unique
     */
    public record Difference(Comparison rows, boolean byKey, List<String> key) {}

    /** Gives the held rows, indexed by a key if they must be indexed anew. */
    private interface Indexing {
        IndexedRows by(List<String> key) throws IOException;
    }

    HeldTable(Path folder, TableFiles files, @Nullable TableState state, Scratch scratch) {
        this.folder = folder;
        this.files = files;
        this.state = state;
        this.dataFiles = state == null || state.keyIndex() == null
                ? List.of()
                : state.keyIndex().dataFiles();
        this.scratch = scratch;
    }

    /** Its entry in the state, unless it is new. */
    public @Nullable TableState state() {
        return state;
    }

    /** Its working files. */
    public Scratch scratch() {
        return scratch;
    }

    /** Whether the state lists files of it, and the first is there. */
    public boolean exists() {
        return state != null && !state.files().isEmpty() && Files.exists(files.table());
    }

    /** How many of its rows the source no longer has. */
    public long keptRows() {
        return state == null ? 0 : Objects.requireNonNullElse(state.keptRows(), 0L);
    }

    /** Its rows with their records, if its file is intact. */
    public IndexedRows rows() throws IOException {
        return isIndexIntact() ? indexed(true) : reindex(requireNonNull(state).key(), true);
    }

    /** Why its index cannot stand for its rows, as the end of a sentence. */
    public Optional<String> damage() throws IOException {
        if (!isFileIntact()) {
            return Optional.of("its file was changed or removed");
        }
        return isIndexIntact() ? Optional.empty() : Optional.of("its key index is damaged or missing");
    }

    /** The rows by their index, which must be intact. Their records can be read only if the file is too. */
    public IndexedRows indexed(boolean withRecords) {
        TableState known = requireNonNull(state);

        List<String> key = requireNonNull(known.keyIndex()).key();
        return new IndexedRows(
                Part.of(files, dataFiles), known.header(), key, withRecords ? openerOf(files.format()) : null);
    }

    /**
     * Compares its live rows with all those of the source.
     *
     * @param byIndex whether to go by its index, or to read whatever its files hold now
     */
    public Comparison compareLive(IndexedRows fresh, boolean byIndex) throws IOException {
        return compare(fresh, key -> {
                    IndexedRows all = byIndex ? indexed(true) : reindex(key, false);
                    return all.without(all.deleted());
                })
                .rows();
    }

    /**
     * Compares it with all the rows that are to take its place.
     *
     * @param withRecords whether rows that are read from its files are needed afterwards
     */
    Difference compareWith(IndexedRows fresh, boolean withRecords) throws IOException {
        return compare(fresh, key -> isIndexIntact() ? indexed(isFileIntact()) : reindex(key, withRecords));
    }

    /** Gives each value that one of its columns holds in a live row, except NULL. */
    public void readColumn(String column, Consumer<String> values) throws IOException, ExtractorFailure {
        if (!dataFiles.isEmpty() && !isFileIntact()) {
            throw new ExtractorFailure(
                    FailureCode.UNUSABLE_FOLDER,
                    files.table() + " was changed or removed, and a parameter needs its rows. Load that table first.");
        }
        Header header = requireNonNull(state).header();
        int position = header.names().indexOf(column);
        read(List.of(), cells -> {
            if (!header.marksDeleted() || cells.get(cells.size() - 1) == null) {
                Optional.ofNullable(cells.text(position)).ifPresent(values);
            }
        });
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }

    static RowReader.Opener openerOf(FileFormat format) {
        return format == FileFormat.CSV ? CsvRecords::new : ParquetReader::new;
    }

    TableFiles files() {
        return files;
    }

    List<DataFile> dataFiles() {
        return dataFiles;
    }

    /** Whether its files are as they were written. */
    public boolean isFileIntact() throws IOException {
        if (fileIntact == null) {
            checkedVersions = versions();
            fileIntact =
                    (files.format() == FileFormat.CSV || files.visibleParts().size() == dataFiles.size())
                            && allFit(false);
        }
        return fileIntact;
    }

    boolean isIndexIntact() throws IOException {
        if (indexIntact == null) {
            indexIntact = allFit(true);
        }
        return indexIntact;
    }

    /** Reading the source can take hours, and a file that was saved meanwhile is no longer the one that was checked. */
    void requireAsChecked() throws IOException {
        if (Boolean.TRUE.equals(fileIntact) && !versions().equals(checkedVersions)) {
            throw new FileSystemException(files.table().toString(), null, "another program changed it during the run");
        }
    }

    private Difference compare(IndexedRows fresh, Indexing heldRows) throws IOException {
        List<String> key = fresh.key();
        if (!key.isEmpty()) {
            IndexedRows held = heldRows.by(key);
            Comparison byKey = scratch.compare(held, fresh, RowHashes.Identity.KEY);
            if (byKey.isUnique() && held.key().equals(key)) {
                return new Difference(byKey, true, key);
            }
            key = byKey.fresh().with(Comparison.Mark.REPEATED).isEmpty() ? key : List.of();
        }
        return new Difference(scratch.compare(heldRows.by(List.of()), fresh, RowHashes.Identity.WHOLE_ROW), false, key);
    }

    /** A new index of whatever its files hold now, by a key if they have its columns. */
    private IndexedRows reindex(List<String> wanted, boolean withRecords) throws IOException {
        Header header = requireNonNull(state).header();
        List<String> key = header.names().containsAll(wanted) ? wanted : List.of();
        return scratch.index(Layout.of(header, key), withRecords, writer -> read(key, writer));
    }

    private void read(List<String> key, CellWriter writer) throws IOException {
        TableState known = requireNonNull(state);
        if (known.keyIndex() == null) {
            VersionOne.read(folder, known, key, scratch, writer);
        } else if (files.format() == FileFormat.CSV) {
            CsvRecords.read(files.table(), known.header().names(), writer);
        }
        for (DataFile part : files.format() == FileFormat.PARQUET ? dataFiles : List.<DataFile>of()) {
            // Other readers also go by what lies between the rows, such as the statistics in the footer.
            Path file = files.rowsOf(part.name());
            if (Files.exists(file) && !isFileIntact() && !part.file().fits(file)) {
                throw new MalformedFile(file, "a Parquet file as joinc wrote it for this table");
            }
        }
        for (String part : files.visibleParts()) {
            ParquetReader.read(files.rowsOf(part), known.header(), writer);
        }
    }

    private boolean allFit(boolean indexes) throws IOException {
        for (DataFile each : dataFiles) {
            if (!(indexes
                    ? each.index().fits(files.indexOf(each.name()))
                    : each.file().fits(files.rowsOf(each.name())))) {
                return false;
            }
        }
        return !dataFiles.isEmpty();
    }

    private List<FileTime> versions() throws IOException {
        var times = new ArrayList<FileTime>();
        for (DataFile file : dataFiles) {
            Path path = files.rowsOf(file.name());
            times.add(Files.exists(path) ? Files.getLastModifiedTime(path) : FileTime.fromMillis(0));
        }
        return times;
    }
}
