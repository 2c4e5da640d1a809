package dev.joinc.extractor.store.parquet;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.StoredType;
import dev.joinc.extractor.cells.ValueText;
import dev.joinc.extractor.duckdb.DuckDb;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.MalformedFile;
import dev.joinc.extractor.store.index.RowReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Util;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;

/** Reads a file that joinc wrote for a header, row by row, and refuses any other. */
public final class ParquetReader implements RowReader {
    /** A file ends with the length of its footer and with four letters. */
    private static final int TAIL_BYTES = 8;

    private final Path path;
    private final OutputType.Kind[] kinds;
    private final StoredType[] types;
    private final long rows;
    private final Connection duck;
    private final DuckDBChunkedResult result;
    private final DuckDBReadableVector[] columns;
    private long chunkStart;
    private long chunkEnd;

    public ParquetReader(Path path, Header header) throws IOException {
        var ours = new KeyValue(ParquetSchema.HEADER_KEY).setValue(Digest.of(header.describe()));
        this.path = path;
        this.kinds = header.types().stream().map(OutputType::kind).toArray(OutputType.Kind[]::new);
        this.types = header.types().stream().map(StoredType::of).toArray(StoredType[]::new);
        this.columns = new DuckDBReadableVector[kinds.length];
        this.rows = footer(path)
                .filter(footer -> footer.isSetKey_value_metadata()
                        && footer.getKey_value_metadata().contains(ours))
                .orElseThrow(() -> malformed(path))
                .getNum_rows();
        this.duck = DuckDb.open();
        // DuckDB renames columns that differ only in letter case, so they go by their positions.
        String values = IntStream.range(0, kinds.length)
                .mapToObj(i -> select("#" + (i + 1), kinds[i]))
                .collect(Collectors.joining(", "));
        try {
            this.result = duck.prepareStatement("SELECT " + values + " FROM " + DuckDb.read("read_parquet", path))
                    .unwrap(DuckDBPreparedStatement.class)
                    .query();
        } catch (SQLException unreadable) {
            close();
            throw malformed(path);
        }
    }

    /** Whether a Parquet file of any writer has a column. One that cannot be read has none. */
    public static boolean hasColumn(Path path, String name) throws IOException {
        return footer(path).stream()
                .flatMap(footer -> footer.getSchema().stream())
                .anyMatch(column -> column.getName().equals(name));
    }

    /** Gives every row of a file to a writer. */
    public static void read(Path path, Header header, CellWriter writer) throws IOException {
        try (var reader = new ParquetReader(path, header)) {
            for (long row = 0; row < reader.rows; row++) {
                writer.write(reader.at(row, 0, 0));
            }
        }
    }

    @Override
    public Cells at(long row, long offset, int length) throws IOException {
        var cells = new Cells(columns.length);
        try {
            while (row >= chunkEnd) {
                if (!result.nextChunk()) {
                    throw malformed(path);
                }
                chunkStart = chunkEnd;
                chunkEnd += result.chunk().rowCount();
                Arrays.setAll(columns, i -> result.chunk().vector(i));
            }
            for (int i = 0; i < columns.length; i++) {
                cells.setText(i, columns[i].isNull(row - chunkStart) ? null : text(i, row - chunkStart));
            }
        } catch (RuntimeException unreadable) {
            throw malformed(path);
        }
        return cells;
    }

    @Override
    public void close() throws IOException {
        try {
            duck.close();
        } catch (SQLException error) {
            throw new IOException("DuckDB could not close " + path);
        }
    }

    private static MalformedFile malformed(Path path) {
        return new MalformedFile(path, "a Parquet file as joinc wrote it for this table");
    }

    /** Days and times come as their numbers, so that none passes through a calendar or a zone. */
    private static String select(String column, OutputType.Kind kind) {
        return switch (kind) {
            case BINARY -> "lower(hex(" + column + "))";
            case DATE -> "(" + column + " - DATE '1970-01-01')::BIGINT";
            case TIMESTAMP, TIMESTAMPTZ -> "epoch_us(" + column + ")";
            case BOOLEAN, INTEGER -> column + "::BIGINT";
            case TEXT, BIGINT, DECIMAL, REAL, DOUBLE -> column;
        };
    }

    private String text(int column, long row) {
        DuckDBReadableVector values = columns[column];
        return switch (kinds[column]) {
            case TEXT, BINARY -> values.getString(row);
            case DECIMAL -> values.getBigDecimal(row).toPlainString();
            case REAL -> ValueText.ofFloat(values.getFloat(row));
            case DOUBLE -> ValueText.ofFloat(values.getDouble(row));
            case BOOLEAN, INTEGER, BIGINT, DATE, TIMESTAMP, TIMESTAMPTZ -> types[column].text(values.getLong(row));
        };
    }

    /** Starting DuckDB takes half a second, and a load that changes nothing needs only this. */
    private static Optional<FileMetaData> footer(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            try {
                long tail = file.size() - TAIL_BYTES;
                int length = BytesUtils.readIntLittleEndian(Channels.newInputStream(file.position(tail)));
                return Optional.of(Util.readFileMetaData(
                        new BufferedInputStream(Channels.newInputStream(file.position(tail - length)))));
            } catch (IOException | RuntimeException unreadable) {
                return Optional.empty();
            }
        }
    }
}
