package dev.joinc.extractor.store.parquet;

import dev.joinc.compiler.Spelling;
import dev.joinc.extractor.duckdb.DuckDb;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.SizeAndCrc;
import dev.joinc.extractor.store.index.IndexedRows;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has DuckDB write a part again without some of its rows. That is three times as fast as passing them through Java. */
record PartFilter(Header header, Permissions permissions) {
    /** DuckDB would rename a column that differs from another only in letter case. */
    boolean keepsNames() {
        return Spelling.caseClash(header.names()).isEmpty();
    }

    /** Writes the rows with some numbers, in their order, and puts the file on the disk. */
    SizeAndCrc write(IndexedRows.Part part, BitSet staying, Path target) throws IOException {
        char[] bits = new char[(int) part.count()];
        Arrays.fill(bits, '0');
        staying.stream().forEach(row -> bits[row] = '1');
        String columns = IntStream.range(0, header.names().size())
                .mapToObj(i -> "#" + (i + 2) + " AS \"" + header.names().get(i).replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(", "));
        String copy = """
                COPY (SELECT %s FROM (SELECT row_number() OVER (), * FROM %s) WHERE get_bit('%s'::BIT, (#1 - 1)::INTEGER) = 1)
                TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, KV_METADATA {%s: '%s'})""".formatted(
                        columns,
                        DuckDb.read("read_parquet", part.rows()),
                        new String(bits),
                        DuckDb.text(target.toAbsolutePath().toString()),
                        DuckDb.text(ParquetSchema.HEADER_KEY),
                        Digest.of(header.describe()));
        try (Connection duck = DuckDb.open();
                Statement statement = duck.createStatement()) {
            // Otherwise a column that happens to hold no NULL is declared as required, unlike that of the other parts.
            statement.execute("SET disabled_optimizers = 'statistics_propagation'");
            if (statement.executeLargeUpdate(copy) != staying.cardinality()) {
                throw new FileSystemException(part.rows().toString(), null, "it has other rows than its index");
            }
        } catch (SQLException error) {
            throw new FileSystemException(
                    target.toString(),
                    null,
                    String.valueOf(error.getMessage()).lines().findFirst().orElse(""));
        }
        try (FileChannel written = FileChannel.open(target, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        permissions.applyTo(target);
        return SizeAndCrc.of(target);
    }
}
