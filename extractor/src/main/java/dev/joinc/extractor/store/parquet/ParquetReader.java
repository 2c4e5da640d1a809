package dev.joinc.extractor.store.parquet;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.MalformedFile;
import dev.joinc.extractor.store.index.RowReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Iterator;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Reads a file that {@link ParquetWriter} wrote, row by row, and refuses any other. The library's own reader needs
 * Hadoop.
 */
public final class ParquetReader implements RowReader {
    /** A file ends with the length of its footer and with four letters. */
    private static final int TAIL_BYTES = 8;

    private final Path path;
    private final FileChannel file;
    private final Iterator<RowGroup> groups;
    private final PageReader[] columns;
    private long leftInGroup;
    private long row = -1;

    public ParquetReader(Path path, Header header) throws IOException {
        this.path = path;
        this.file = FileChannel.open(path);
        this.columns =
                header.types().stream().map(type -> new PageReader(file, type)).toArray(PageReader[]::new);
        try {
            FileMetaData footer = footer(file);
            KeyValue ours = new KeyValue(ParquetSchema.HEADER_KEY).setValue(Digest.of(header.describe()));
            if (!footer.getKey_value_metadata().contains(ours)) {
                throw malformed();
            }
            this.groups = footer.getRow_groups().iterator();
        } catch (IOException | RuntimeException unreadable) {
            file.close();
            throw malformed();
        }
    }

    /** Whether a Parquet file of any writer has a column. One that cannot be read has none. */
    public static boolean hasColumn(Path path, String name) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            try {
                return footer(file).getSchema().stream()
                        .anyMatch(column -> column.getName().equals(name));
            } catch (IOException | RuntimeException unreadable) {
                return false;
            }
        }
    }

    /** Gives every row of a file to a writer. */
    public static void read(Path path, Header header, CellWriter writer) throws IOException {
        try (var reader = new ParquetReader(path, header)) {
            while (reader.next()) {
                writer.write(reader.cells());
            }
        }
    }

    /** Goes to the next row; false if there is none. */
    boolean next() throws IOException {
        try {
            while (leftInGroup == 0) {
                if (!groups.hasNext()) {
                    return false;
                }
                RowGroup group = groups.next();
                for (int i = 0; i < columns.length; i++) {
                    columns[i].startChunk(group.getColumns().get(i).getMeta_data());
                }
                leftInGroup = group.getNum_rows();
            }
            for (PageReader column : columns) {
                column.next();
            }
        } catch (IOException | RuntimeException unreadable) {
            throw malformed();
        }
        leftInGroup--;
        row++;
        return true;
    }

    /** Adds the current row to the pages of a file with the same header. No value is converted on the way. */
    void copyTo(PageBuilder[] pages) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].copyTo(pages[i]);
        }
    }

    @Override
    public Cells at(long wanted, long offset, int length) throws IOException {
        moveTo(wanted);
        return cells();
    }

    /** Goes forward to a row, which must exist. */
    void moveTo(long wanted) throws IOException {
        while (row < wanted) {
            if (!next()) {
                throw malformed();
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Cells cells() {
        var cells = new Cells(columns.length);
        for (int i = 0; i < columns.length; i++) {
            cells.set(i, columns[i].text());
        }
        return cells;
    }

    private static FileMetaData footer(FileChannel file) throws IOException {
        long tail = file.size() - TAIL_BYTES;
        int length = BytesUtils.readIntLittleEndian(Channels.newInputStream(file.position(tail)));
        return Util.readFileMetaData(new BufferedInputStream(Channels.newInputStream(file.position(tail - length))));
    }

    private MalformedFile malformed() {
        return new MalformedFile(path, "a Parquet file as joinc wrote it for this table");
    }
}
