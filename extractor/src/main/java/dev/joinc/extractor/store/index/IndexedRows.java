package dev.joinc.extractor.store.index;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.CsvRecord;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.TableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's files and their key indexes. A row's position counts from 0, through all the files.
 *
 * @param key the names of the columns whose values the indexes hold
 * @param opener null if only the indexes can be trusted, or were written
 * @param leftOut the positions of rows that the files hold and that do not count
 */
public record IndexedRows(
        List<Part> parts, Header header, List<String> key, RowReader.@Nullable Opener opener, BitSet leftOut) {
    /** All rows of some files. */
    public IndexedRows(List<Part> parts, Header header, List<String> key, RowReader.@Nullable Opener opener) {
        this(parts, header, key, opener, new BitSet());
    }

    /**
     * One file and its index.
     *
     * @param published what the state says of them, if they are the folder's
     */
    public record Part(
            Path rows, Path index, long count, @Nullable DataFile published) {
        /** Those of finished files. */
        public static List<Part> of(TableFiles files, List<DataFile> finished) {
            return finished.stream()
                    .map(file -> new Part(files.rowsOf(file.name()), files.indexOf(file.name()), file.rows(), file))
                    .toList();
        }
    }

    /** The number of rows. */
    public long count() {
        return stored() - leftOut.cardinality();
    }

    /** The positions of all rows. */
    public BitSet all() throws IOException {
        if (stored() >= Integer.MAX_VALUE) {
            throw new IOException(
                    "joinc compares at most 2,147,483,646 rows of one output. Split the table with filters");
        }
        var all = new BitSet();
        all.set(0, (int) stored());
        all.andNot(leftOut);
        return all;
    }

    /** These rows without some. The others keep their positions. */
    public IndexedRows without(BitSet positions) {
        var more = (BitSet) leftOut.clone();
        more.or(positions);
        return new IndexedRows(parts, header, key, opener, more);
    }

    /** The positions of the kept rows, which the source no longer has. */
    public BitSet deleted() throws IOException {
        var deleted = new BitSet();
        try (Cursor row = cursor(header.marksDeleted() ? all() : deleted)) {
            while (row.next()) {
                deleted.set(row.position, row.entry.watched() == IndexEntry.DELETED);
            }
        }
        return deleted;
    }

    /** How many values have become NULL because they do not fit their types. */
    public long nulled() throws IOException {
        long count = 0;
        try (Cursor row = cursor(all())) {
            while (row.next()) {
                count += row.entry.nulled();
            }
        }
        return count;
    }

    private long stored() {
        return parts.stream().mapToLong(Part::count).sum();
    }

    /** Starts on the rows at some positions. */
    public Cursor cursor(BitSet positions) {
        return new Cursor(this, positions);
    }

    /** Goes through rows in their order. */
    public static final class Cursor implements Closeable {
        private final IndexedRows table;
        private final BitSet wanted;
        private final Iterator<Part> parts;
        private final IndexEntry entry = new IndexEntry();
        private @Nullable Part part;
        private @Nullable FileChannel index;
        private @Nullable RowReader reader;
        private int position = -1;
        private long row;
        private long offset;
        private int length;

        private Cursor(IndexedRows table, BitSet wanted) {
            this.table = table;
            this.wanted = wanted;
            this.parts = table.parts.iterator();
        }

        /** Goes to the next row; false if there is none. */
        public boolean next() throws IOException {
            int next = wanted.nextSetBit(position + 1);
            for (; position < next; position++) {
                offset += length;
                row++;
                while (part == null || row >= part.count) {
                    close();
                    part = parts.next();
                    index = FileChannel.open(part.index);
                    row = 0;
                    offset = CsvRecord.encode(Cells.of(table.header.names())).length;
                }
                entry.readFrom(requireNonNull(index));
                length = entry.length();
            }
            return next >= 0;
        }

        /** Where the row's record starts in a CSV file. */
        public long offset() {
            return offset;
        }

        /** The row's entry, until the next row. */
        public IndexEntry entry() {
            return entry;
        }

        /** The cells of the row's key, which need only the index. */
        public Cells key() {
            return entry.key(table.key.size());
        }

        /** The row's cells. */
        public Cells cells() throws IOException {
            return reader().at(row, offset, length);
        }

        int position() {
            return position;
        }

        /** The reader of the row's file. */
        public RowReader reader() throws IOException {
            if (reader == null) {
                reader = requireNonNull(table.opener).open(requireNonNull(part).rows, table.header);
            }
            return reader;
        }

        @Override
        public void close() throws IOException {
            RowReader open = reader;
            reader = null;
            try (open) {
                if (index != null) {
                    index.close();
                }
            }
        }
    }
}
