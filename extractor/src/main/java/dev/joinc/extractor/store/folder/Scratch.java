package dev.joinc.extractor.store.folder;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.csv.CsvTable;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The working files of one table. They are CSV whatever the table's format is, and closing removes them. */
public final class Scratch implements Closeable {
    private final Path folder;
    private final Permissions permissions;
    private final List<Closeable> open = new CopyOnWriteArrayList<>();
    private final AtomicInteger names = new AtomicInteger();

    /** Gives rows to a writer. */
    @FunctionalInterface
    public interface Rows {
        void giveTo(CellWriter writer) throws IOException;
    }

    Scratch(Path folder, Permissions permissions) {
        this.folder = folder;
        this.permissions = permissions;
    }

    /** Starts a table. Without records, only its index is kept. */
    public TableWriter start(Layout layout, boolean withRecords) throws IOException {
        return keep(
                new CsvTable(new TableFiles(newPath(), newPath(), FileFormat.CSV), permissions, layout, withRecords));
    }

    /** Makes some rows ready for comparisons. */
    public RowHashes hash(IndexedRows rows, RowHashes.Identity identity) throws IOException {
        return keep(new RowHashes(rows, identity, newPath()));
    }

    /** Compares rows that are not needed for another comparison. */
    public Comparison compare(IndexedRows held, IndexedRows fresh, RowHashes.Identity identity) throws IOException {
        try (RowHashes heldHashes = hash(held, identity);
                RowHashes freshHashes = hash(fresh, identity)) {
            return new Comparison(heldHashes, freshHashes);
        }
    }

    /** The positions of the rows whose key an earlier row has too. */
    public BitSet repeated(IndexedRows rows) throws IOException {
        return compare(rows.without(rows.all()), rows, RowHashes.Identity.KEY)
                .fresh()
                .with(Comparison.Mark.REPEATED);
    }

    /** Makes an index of some rows. */
    public IndexedRows index(Layout layout, boolean withRecords, Rows rows) throws IOException {
        TableWriter table = start(layout, withRecords);
        try (TableWriter.Rows writer = table.open()) {
            rows.giveTo(writer);
            writer.finish();
        }
        return table.rows();
    }

    @Override
    public void close() throws IOException {
        for (Closeable file : open) {
            file.close();
        }
        Folders.delete(folder);
    }

    private Path newPath() {
        return folder.resolve(Integer.toString(names.incrementAndGet()));
    }

    /** Has a file closed with the working files. */
    <T extends Closeable> T keep(T file) {
        open.add(file);
        return file;
    }
}
