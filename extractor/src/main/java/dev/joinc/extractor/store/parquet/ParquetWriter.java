package dev.joinc.extractor.store.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.Buffer;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.SizeAndCrc;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Writes one Parquet file, compressed with zstd. It uses none of the library's classes that need Hadoop. */
public final class ParquetWriter implements CellWriter, Closeable {
    /** A row group waits in memory, compressed, until it is complete, and each reader has one. */
    private static final long BYTES_PER_GROUP =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 32);

    private static final int BYTES_IN_OPEN_PAGES = 4 << 20;
    private static final int LARGEST_DICTIONARY = 1 << 20;
    private static final int PAGES_PER_TRIAL = 16;
    private static final int SMALLEST_PAGE = 8 << 10;
    private static final int LARGEST_PAGE = 128 << 10;

    private final NewFile output;
    private final Header header;
    private final MessageType schema;
    private final ParquetFileWriter file;
    private final ZstdCompressCtx zstd;
    private final PageBuilder[] columns;
    private final List<Chunk> chunks = new ArrayList<>();
    private final Buffer plain = new Buffer();
    private final Buffer packed = new Buffer();
    private long rows;
    private long rowsInFile;
    private long bytesInGroup;

    private record Page(int rows, int plainBytes, BytesInput content, Encoding encoding, Statistics<?> statistics) {}

    /** One column of the open row group. */
    private record Chunk(ValueDictionary dictionary, List<Page> pages) {}

    public ParquetWriter(NewFile output, Header header) throws IOException {
        this.output = output;
        this.header = header;
        this.schema = ParquetSchema.of(header);
        ParquetProperties properties = ParquetProperties.builder().build();
        this.file = new ParquetFileWriter(
                new Target(output), schema, ParquetFileWriter.Mode.CREATE, BYTES_PER_GROUP, 0, null, properties);
        int pageBytes = Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, BYTES_IN_OPEN_PAGES / schema.getFieldCount()));
        this.columns = new PageBuilder[schema.getFieldCount()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] =
                    new PageBuilder(header.types().get(i), schema.getType(i).asPrimitiveType(), pageBytes);
            chunks.add(newChunk());
        }
        file.start();
        try {
            this.zstd = new ZstdCompressCtx().setLevel(1);
        } catch (LinkageError missing) {
            output.close();
            throw new IOException("Parquet is compressed with zstd, whose native library cannot be loaded from "
                    + System.getProperty("java.io.tmpdir") + ". Set java.io.tmpdir to a folder that allows programs");
        }
    }

    long rows() {
        return rows;
    }

    /** About how large the file is so far. */
    long bytes() {
        return output.size() + bytesInGroup;
    }

    @Override
    public void write(Cells row) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            columns[i].addText(row.get(i));
            if (columns[i].isFull()) {
                endPage(i);
            }
        }
        rows++;
        if (bytesInGroup >= BYTES_PER_GROUP) {
            endGroup();
        }
    }

    /** Ends the file, and puts it on the disk. */
    public SizeAndCrc finish() throws IOException {
        if (rows > rowsInFile) {
            endGroup();
        }
        file.end(Map.of(ParquetSchema.HEADER_KEY, Digest.of(header.describe())));
        return output.finish();
    }

    @Override
    public void close() throws IOException {
        try (output) {
            zstd.close();
        }
    }

    private Chunk newChunk() {
        return new Chunk(
                new ValueDictionary((int) Math.min(LARGEST_DICTIONARY, BYTES_PER_GROUP / columns.length)),
                new ArrayList<>());
    }

    private void endPage(int column) throws IOException {
        Chunk chunk = chunks.get(column);
        int count = columns[column].rows();
        Encoding encoding = columns[column].writeTo(plain, chunk.dictionary);
        BytesInput content = compress(plain);
        if (encoding != Encoding.PLAIN && chunk.pages.size() % PAGES_PER_TRIAL == 0) {
            // Values that follow a pattern, as document numbers do, compress better than their numbers in a dictionary.
            var without = new Buffer();
            columns[column].writeTo(without, null);
            if (compress(without).size() <= content.size()) {
                chunk.dictionary.giveUp();
                plain.clear();
                endPage(column);
                return;
            }
        }
        chunk.pages.add(new Page(count, plain.size(), content, encoding, columns[column].restart()));
        bytesInGroup += content.size();
        plain.clear();
    }

    private BytesInput compress(Buffer content) {
        packed.clear();
        byte[] target = packed.reserve(Math.toIntExact(Zstd.compressBound(content.size())));
        int size = zstd.compressByteArray(target, 0, target.length, content.array(), 0, content.size());
        return BytesInput.from(Arrays.copyOf(target, size));
    }

    private void endGroup() throws IOException {
        file.startBlock(rows - rowsInFile);
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].rows() > 0) {
                endPage(i);
            }
            file.startColumn(schema.getColumns().get(i), rows - rowsInFile, CompressionCodecName.ZSTD);
            Chunk chunk = chunks.set(i, newChunk());
            if (chunk.dictionary.isUsed()) {
                Buffer entries = chunk.dictionary.entries();
                file.writeDictionaryPage(new DictionaryPage(
                        compress(entries), entries.size(), chunk.dictionary.count(), Encoding.PLAIN));
            }
            for (Page page : chunk.pages) {
                file.writeDataPage(
                        page.rows,
                        page.plainBytes,
                        page.content,
                        page.statistics,
                        page.rows,
                        Encoding.RLE,
                        Encoding.RLE,
                        page.encoding);
            }
            file.endColumn();
        }
        file.endBlock();
        rowsInFile = rows;
        bytesInGroup = 0;
    }

    /** Lets the library write into a new file, which it does not get to close. */
    private static final class Target extends PositionOutputStream implements OutputFile {
        private final NewFile output;

        Target(NewFile output) {
            this.output = output;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return output.size();
        }

        @Override
        public void write(int oneByte) throws IOException {
            output.write(new byte[] {(byte) oneByte});
        }

        @Override
        public void write(byte[] content, int start, int length) throws IOException {
            output.write(content, start, length);
        }
    }
}
