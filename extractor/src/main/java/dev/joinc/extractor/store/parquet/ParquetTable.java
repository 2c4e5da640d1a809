package dev.joinc.extractor.store.parquet;

import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.Buffer;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Indexer;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Writes rows as a folder of Parquet parts, each with a key index. Each thread has parts of its own. */
public final class ParquetTable implements TableWriter {
    /** A delta rewrites each part that it touches, so parts are kept smaller than a reader would like them. */
    private static final int ROWS_PER_PART = 1_000_000;

    private static final long BYTES_PER_PART = 128 << 20;

    /** Each delta adds a small part. When there are this many, they are written as one. */
    private static final int MOST_SMALL_PARTS = 16;

    private final TableFiles files;
    private final Permissions permissions;
    private final Layout layout;
    private final AtomicLong lastNumber;
    private final List<DataFile> parts = new CopyOnWriteArrayList<>();
    private final PartWriter copies;

    /** No name is used twice, so that a reader who has listed the old parts cannot open new ones in their place. */
    public ParquetTable(TableFiles files, Permissions permissions, Layout layout, long lastNumber) throws IOException {
        this.files = files;
        this.permissions = permissions;
        this.layout = layout;
        this.lastNumber = new AtomicLong(lastNumber);
        this.copies = new PartWriter();
        for (Path folder : List.of(files.table(), files.index())) {
            Folders.delete(folder);
            permissions.applyTo(Files.createDirectory(folder));
        }
    }

    @Override
    public Rows open() {
        return new PartWriter();
    }

    /** A finished part that loses no row is taken over as it is, and one that loses some is written again by itself. */
    @Override
    public void copy(IndexedRows from, BitSet positions) throws IOException {
        boolean joinsSmallParts =
                from.parts().stream().filter(ParquetTable::isSmall).count() >= MOST_SMALL_PARTS;
        var filter = new PartFilter(layout.header(), permissions);
        BitSet copied = (BitSet) positions.clone();
        int start = 0;
        for (IndexedRows.Part part : from.parts()) {
            int end = start + (int) part.count();
            BitSet staying = positions.get(start, end);
            DataFile published = part.published();
            if (published != null && !staying.isEmpty() && !(joinsSmallParts && isSmall(part))) {
                if (staying.cardinality() == part.count()) {
                    link(part.rows(), files.rowsOf(published.name()));
                    link(part.index(), files.indexOf(published.name()));
                    parts.add(published);
                    copied.clear(start, end);
                } else if (filter.keepsNames()) {
                    parts.add(rewrite(part, staying, filter));
                    copied.clear(start, end);
                }
            }
            start = end;
        }
        try (IndexedRows.Cursor row = from.cursor(copied)) {
            while (row.next()) {
                copies.copy(row);
            }
        }
    }

    @Override
    public IndexedRows rows() throws IOException {
        return new IndexedRows(IndexedRows.Part.of(files, finish()), layout.header(), layout.key(), ParquetReader::new);
    }

    /** A table without rows has one part, from which a reader learns its columns. */
    @Override
    public List<DataFile> finish() throws IOException {
        if (parts.isEmpty()) {
            copies.part();
        }
        copies.finish();
        Folders.sync(files.table());
        Folders.sync(files.index());
        return parts.stream().sorted(Comparator.comparing(DataFile::name)).toList();
    }

    @Override
    public void close() throws IOException {
        copies.close();
    }

    private DataFile rewrite(IndexedRows.Part part, BitSet staying, PartFilter filter) throws IOException {
        String name = DataFile.part(lastNumber.incrementAndGet());
        try (var index = new NewFile(files.indexOf(name), permissions);
                IndexedRows.Cursor row =
                        new IndexedRows(List.of(part), layout.header(), layout.key(), null).cursor(staying)) {
            while (row.next()) {
                row.entry().writeTo(index);
            }
            return new DataFile(
                    name, staying.cardinality(), filter.write(part, staying, files.rowsOf(name)), index.finish());
        }
    }

    private static boolean isSmall(IndexedRows.Part part) {
        return part.published() != null
                && part.count() < ROWS_PER_PART / MOST_SMALL_PARTS
                && part.published().file().bytes() < BYTES_PER_PART / MOST_SMALL_PARTS;
    }

    /** Some file systems have no hard links. */
    private void link(Path existing, Path name) throws IOException {
        try {
            Files.createLink(name, existing);
        } catch (UnsupportedOperationException | FileSystemException noLinks) {
            try (var copy = new NewFile(name, permissions);
                    FileChannel from = FileChannel.open(existing)) {
                copy.copy(from, 0, from.size());
                copy.finish();
            }
        }
    }

    /** The part that one thread is writing. */
    private record Part(String name, ParquetWriter rows, NewFile index) {}

    /** Writes one part after another. */
    private final class PartWriter implements Rows {
        private final Indexer indexer = new Indexer(layout);
        private final Buffer record = new Buffer();
        private final Buffer entry = new Buffer();
        private final List<Saved> waiting = new ArrayList<>();
        private @Nullable Part open;
        private boolean halfWritten;

        @Override
        public void write(Cells row) throws IOException {
            record.clear();
            indexer.add(row, record, entry);
            Part part = part();
            halfWritten = true;
            part.rows.write(row);
            part.index.drain(entry);
            finishIfFull(part);
            halfWritten = false;
        }

        void copy(IndexedRows.Cursor row) throws IOException {
            Part part = part();
            part.rows.write(row.cells());
            row.entry().writeTo(part.index);
            finishIfFull(part);
        }

        @Override
        public void finish() throws IOException {
            Part part = open;
            if (part != null) {
                parts.add(new DataFile(part.name, part.rows.rows(), part.rows.finish(), part.index.finish()));
                close();
            }
            synchronized (ParquetTable.this) {
                for (Saved listener : waiting) {
                    listener.upTo(List.copyOf(parts));
                }
            }
            waiting.clear();
        }

        /** A part can be read only once it has its footer, and one for each range would be too small. */
        @Override
        public void whenSaved(Saved listener) throws IOException {
            waiting.add(listener);
            if (open == null) {
                finish();
            }
        }

        @Override
        public void salvage() throws IOException {
            if (!waiting.isEmpty() && !halfWritten) {
                finish();
            }
        }

        @Override
        public void close() throws IOException {
            Part part = open;
            open = null;
            if (part != null) {
                try (part.rows) {
                    part.index.close();
                }
            }
        }

        private Part part() throws IOException {
            if (open == null) {
                String name = DataFile.part(lastNumber.incrementAndGet());
                var index = new NewFile(files.indexOf(name), permissions);
                try {
                    open = new Part(
                            name,
                            new ParquetWriter(new NewFile(files.rowsOf(name), permissions), layout.header()),
                            index);
                } catch (IOException error) {
                    index.close();
                    throw error;
                }
            }
            return open;
        }

        private void finishIfFull(Part part) throws IOException {
            if (part.rows.rows() >= ROWS_PER_PART || part.rows.bytes() >= BYTES_PER_PART) {
                finish();
            }
        }
    }
}
