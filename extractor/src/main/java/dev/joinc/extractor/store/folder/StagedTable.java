package dev.joinc.extractor.store.folder;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Background;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.MalformedFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.csv.CsvTable;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.TableWriter;
import dev.joinc.extractor.store.parquet.ParquetTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages the new files of one output. */
public final class StagedTable {
    private final String stem;
    private final HeldTable held;
    private final TableFiles visible;
    private final TableFiles staged;
    private final Permissions permissions;
    private final ChangeFiles changeFiles;
    private final SavedWork saved;

    private TableFiles written;
    private long rowsBefore;
    private long marked;
    private boolean countsNulled;

    /** Its files go into a folder of its own, so that those of a table that fails are never published. */
    StagedTable(
            Publication publication,
            Path own,
            String stem,
            HeldTable held,
            FileFormat format,
            List<FileNames.ChangeFile> found,
            SavedWork saved)
            throws IOException {
        this.stem = stem;
        this.held = held;
        this.visible = FileNames.files(publication.folder(), publication.hidden(), stem, format);
        this.staged = FileNames.files(own, own, stem, format);
        this.written = staged;
        this.permissions = Permissions.of((Files.exists(held.files().table()) ? held.files() : visible).table());
        this.changeFiles = new ChangeFiles(publication.folder(), own, stem, held.state(), found);
        this.saved = saved;
        this.rowsBefore = held.dataFiles().stream().mapToLong(DataFile::rows).sum() - held.keptRows();
    }

    /** What earlier attempts have read of it. */
    public SavedWork saved() {
        return saved;
    }

    /** Asks for the number of values that have become NULL, which takes one more pass over the index. */
    public void countNulled() {
        countsNulled = true;
    }

    /** Says that so many of the changed rows are those that the source has lost since the last load. */
    public void markedAsDeleted(long rows) {
        marked = rows;
    }

    /** What the folder has of it now. */
    public HeldTable held() {
        return held;
    }

    /** Why rows cannot be merged into what the folder holds, as the end of a sentence. */
    public Optional<String> damage() throws IOException {
        return changeFiles.hasStrays() ? Optional.of("it has delta files that the state does not know") : held.damage();
    }

    /** The same, unless only the table's file is damaged. That takes far longer to find out. */
    public Optional<String> indexDamage() throws IOException {
        return changeFiles.hasStrays() || !held.isIndexIntact() ? damage() : Optional.empty();
    }

    /** Starts the table's new files. */
    public TableWriter start(Layout layout) throws IOException {
        return start(staged, layout);
    }

    /** The same in a place where they outlast a failure. */
    public TableWriter startSaving(Layout layout) throws IOException {
        return start(saved.startAttempt(stem, staged.format(), permissions), layout);
    }

    /** Ends a whole read whose rows start a new series of change files. */
    public Stored replace(TableWriter table) throws IOException {
        return stored(table.rows().key(), changeFiles.restart(false), table.finish(), null, table.rows());
    }

    /**
     * Compares a whole read with the rows that a reader of the change files has by now.
     *
     * @param pseudonymized the columns that are now written as pseudonyms
     * @return null if those rows are not known, or if the removed ones could not be named
     */
    public HeldTable.@Nullable Difference compare(TableWriter table, List<String> pseudonymized) throws IOException {
        TableState before = held.state();
        if (before == null
                || before.files().isEmpty()
                || changeFiles.hasStrays()
                || (before.keyIndex() != null && !held.isIndexIntact() && !held.isFileIntact())) {
            return null;
        }
        boolean readable = !hasNewPseudonyms(pseudonymized);
        try {
            HeldTable.Difference found = held.compareWith(table.rows(), readable);
            Comparison.Side old = found.rows().held();
            rowsBefore = old.rows().count() - held.keptRows();
            boolean named = found.byKey()
                    || (readable && old.rows().opener() != null)
                    || old.with(Mark.UNMATCHED).isEmpty();
            return named ? found : null;
        } catch (MalformedFile | NoSuchFileException lost) {
            return null;
        }
    }

    /** Ends a whole read that has been compared. If it has brought nothing new, the held files stay. */
    public Stored replace(TableWriter table, HeldTable.Difference difference, List<String> pseudonymized)
            throws IOException {
        Comparison rows = difference.rows();
        IndexedRows old = rows.held().rows();
        IndexedRows fresh = rows.fresh().rows();
        // Equal rows cannot be told apart, so if their number has changed, all are removed and the rest are added
        // again.
        Stored.Changes changes =
                changeFiles.write(rows, rows.held().with(Mark.UNMATCHED), difference.byKey(), permissions);
        TableState.Deltas deltas = hasNewPseudonyms(pseudonymized)
                ? changeFiles.restart(true)
                : changeFiles.continued(fresh.header(), difference.key());
        boolean same = changes.added() + changes.deleted() == 0
                && (!difference.byKey() || rows.fresh().with(Mark.values()).isEmpty())
                && old.header().equals(fresh.header())
                && old.key().equals(fresh.key())
                && damage().isEmpty()
                && (!countsNulled || old.nulled() == fresh.nulled());
        if (same) {
            table.close();
            Folders.delete(staged.table());
            Folders.delete(staged.index());
            written = staged;
        }
        return stored(difference.key(), deltas, same ? held.dataFiles() : table.finish(), changes, same ? old : fresh);
    }

    /**
     * Ends a delta load that has read only some rows. The held rows that stay are copied, and the others follow them.
     *
     * @param gone the held rows that the source no longer has
     * @param marks those for which a fresh row takes the place of a held one
     */
    public Stored merge(Comparison rows, BitSet gone, Mark... marks) throws IOException {
        IndexedRows old = rows.held().rows();
        TableState.Deltas deltas = changeFiles.continued(old.header(), old.key());
        if (gone.isEmpty() && appended(rows, marks).isEmpty()) {
            return stored(old.key(), deltas, held.dataFiles(), changeFiles.write(rows, gone, true, permissions), old);
        }
        try (var changes = new Background<>(() -> changeFiles.write(rows, gone, true, permissions))) {
            TableWriter table = combine(rows, gone, marks);
            return stored(old.key(), deltas, table.finish(), changes.result(), table.rows());
        }
    }

    /** Starts the table's new files with such a merge of any two sets of rows. */
    public TableWriter combine(Comparison rows, BitSet gone, Mark... marks) throws IOException {
        IndexedRows old = rows.held().rows();
        BitSet staying = old.all();
        staying.andNot(gone);
        staying.andNot(rows.held().with(marks));
        TableWriter table = start(Layout.of(old.header(), old.key()));
        table.copy(old, staying);
        table.copy(rows.fresh().rows(), appended(rows, marks));
        return table;
    }

    private static BitSet appended(Comparison rows, Mark... marks) {
        BitSet appended = rows.fresh().with(marks);
        appended.or(rows.fresh().with(Mark.UNMATCHED));
        return appended;
    }

    /** The old files show such a column in the clear, so they go, and none of their rows is written again. */
    private boolean hasNewPseudonyms(List<String> pseudonymized) {
        return !requireNonNull(held.state()).pseudonymized().containsAll(pseudonymized);
    }

    private TableWriter start(TableFiles place, Layout layout) throws IOException {
        written = place;
        if (place.format() == FileFormat.CSV) {
            return held.scratch().keep(new CsvTable(place, permissions, layout, true));
        }
        long lastPart = Stream.of(
                        held.dataFiles().stream().map(DataFile::name),
                        visible.visibleParts().stream(),
                        saved.fileNames())
                .flatMap(names -> names)
                .mapToLong(DataFile::numberOfPart)
                .reduce(0, Math::max);
        return held.scratch().keep(new ParquetTable(place, permissions, layout, lastPart));
    }

    private Stored stored(
            List<String> key,
            TableState.Deltas deltas,
            List<DataFile> dataFiles,
            Stored.@Nullable Changes changes,
            IndexedRows rows)
            throws IOException {
        held.requireAsChecked();
        changeFiles.removeBefore(deltas);
        return new Stored(
                stem,
                visible.table(),
                key,
                deltas,
                dataFiles,
                changes == null
                        ? null
                        : new Stored.Changes(
                                changes.deltaFile(),
                                changes.added() - marked,
                                changes.deletedFile(),
                                changes.deleted() + marked),
                rowsBefore,
                rows.deleted().cardinality(),
                countsNulled ? rows.nulled() : 0,
                Stream.of(staged, written)
                        .map(files -> requireNonNull(files.table().getParent()))
                        .distinct()
                        .toList());
    }
}
