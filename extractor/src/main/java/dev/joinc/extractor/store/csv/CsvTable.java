package dev.joinc.extractor.store.csv;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.Background;
import dev.joinc.extractor.store.Buffer;
import dev.joinc.extractor.store.CsvRecord;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Indexer;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as a CSV file with its key index, or as the index alone. Each thread collects a stretch of both, and then
 * appends the two together, so that they stay in one order.
 */
public final class CsvTable implements TableWriter {
    private static final int BYTES_PER_STRETCH = 128 << 10;
    private static final int ROWS_PER_COPY = 1 << 15;

    private final Layout layout;
    private final NewFile index;
    private final @Nullable NewFile file;
    private long count;

    /** Without records, only the index is written. */
    public CsvTable(TableFiles files, Permissions permissions, Layout layout, boolean withRecords) throws IOException {
        this.layout = layout;
        this.index = new NewFile(files.index(), permissions);
        try {
            this.file = withRecords ? new NewFile(files.table(), permissions) : null;
            if (file != null) {
                withHeader(file, layout.header());
            }
        } catch (IOException error) {
            index.close();
            throw error;
        }
    }

    /** Starts a CSV file, and returns what writes its rows without an index. */
    public static CellWriter withHeader(NewFile file, Header header) throws IOException {
        file.write(CsvRecord.encode(Cells.of(header.names())));
        return row -> file.write(CsvRecord.encode(row));
    }

    @Override
    public Rows open() {
        return new Stretch();
    }

    /** Neighbouring rows are copied together, as bytes. */
    @Override
    public synchronized void copy(IndexedRows from, BitSet positions) throws IOException {
        int first = 0;
        for (IndexedRows.Part part : from.parts()) {
            int next = first + (int) part.count();
            copyPart(new IndexedRows(List.of(part), from.header(), from.key(), null), positions.get(first, next));
            first = next;
        }
    }

    @Override
    public synchronized IndexedRows rows() throws IOException {
        index.flush();
        if (file != null) {
            file.flush();
        }
        var part = new IndexedRows.Part((file == null ? index : file).path(), index.path(), count, null);
        return new IndexedRows(List.of(part), layout.header(), layout.key(), file == null ? null : CsvRecords::new);
    }

    @Override
    public synchronized List<DataFile> finish() throws IOException {
        NewFile rows = requireNonNull(file);
        return List.of(new DataFile(rows.path().getFileName().toString(), count, rows.finish(), index.finish()));
    }

    @Override
    public void close() throws IOException {
        try (file) {
            index.close();
        }
    }

    /** This thread goes through the index, while another copies the stretches that it has found before. */
    private void copyPart(IndexedRows from, BitSet positions) throws IOException {
        try (FileChannel source = FileChannel.open(from.parts().get(0).rows());
                IndexedRows.Cursor row = from.cursor(positions)) {
            for (long[] bounds = copyEntries(row); bounds.length > 0; ) {
                long[] found = bounds;
                try (var copying = new Background<>(() -> copyRecords(source, found))) {
                    bounds = copyEntries(row);
                    copying.result();
                }
            }
        }
    }

    /** Copies some entries, and returns the start and end of each stretch that their records make. */
    private long[] copyEntries(IndexedRows.Cursor row) throws IOException {
        long[] bounds = new long[2 * ROWS_PER_COPY];
        int filled = 0;
        for (int rows = 0; rows < ROWS_PER_COPY && row.next(); rows++, count++) {
            if (filled == 0 || row.offset() != bounds[filled - 1]) {
                bounds[filled] = row.offset();
                filled += 2;
            }
            bounds[filled - 1] = row.offset() + row.entry().length();
            row.entry().writeTo(index);
        }
        return Arrays.copyOf(bounds, filled);
    }

    private boolean copyRecords(FileChannel source, long[] bounds) throws IOException {
        for (int i = 0; i < bounds.length; i += 2) {
            requireNonNull(file).copy(source, bounds[i], bounds[i + 1] - bounds[i]);
        }
        return true;
    }

    private synchronized void tell(Saved listener) throws IOException {
        NewFile rows = requireNonNull(file);
        listener.upTo(List.of(new DataFile(rows.path().getFileName().toString(), count, rows.flush(), index.flush())));
    }

    private synchronized void append(Buffer records, Buffer entries, int rowCount) throws IOException {
        index.drain(entries);
        if (file != null) {
            file.drain(records);
        }
        records.clear();
        count += rowCount;
    }

    private final class Stretch implements Rows {
        private final Indexer indexer = new Indexer(layout);
        private final Buffer records = new Buffer();
        private final Buffer entries = new Buffer();
        private int rowCount;

        @Override
        public void write(Cells row) throws IOException {
            indexer.add(row, records, entries);
            rowCount++;
            if (records.size() + entries.size() >= BYTES_PER_STRETCH) {
                finish();
            }
        }

        @Override
        public void finish() throws IOException {
            append(records, entries, rowCount);
            rowCount = 0;
        }

        @Override
        public void whenSaved(Saved listener) throws IOException {
            finish();
            tell(listener);
        }

        @Override
        public void close() {}
    }
}
