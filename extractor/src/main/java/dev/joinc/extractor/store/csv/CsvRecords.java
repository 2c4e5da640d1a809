package dev.joinc.extractor.store.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.CsvRecord;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.MalformedFile;
import dev.joinc.extractor.store.index.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the records of a CSV file: by their places in its key index, or all of them without one. */
public final class CsvRecords implements RowReader {
    private static final int LARGEST_RECORD = 1 << 30;
    private static final int LARGEST_HEADER = 1 << 18;

    private final Path path;
    private final FileChannel file;
    private final int columns;

    /** The library does not tell NULL from the empty text, so every other field gets a mark in front. */
    private record Marking() implements FieldModifier {
        @Override
        public String modify(long line, int index, boolean quoted, String field) {
            return quoted || !field.isEmpty() ? "'" + field : field;
        }
    }

    /** Opens a file whose index is intact. */
    public CsvRecords(Path path, Header header) throws IOException {
        this.path = path;
        this.file = FileChannel.open(path);
        this.columns = header.names().size();
    }

    /** Whether the first line of a file names a column, whichever program has saved it last. */
    public static boolean hasColumn(Path file, String name) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(LARGEST_HEADER), UTF_8)
                    .lines()
                    .limit(1)
                    .anyMatch(line -> List.of(line.split("[,;\t\"]")).contains(name));
        }
    }

    /** Reads the records of a file that has this header, whichever program has saved it last. */
    public static void read(Path file, List<String> header, CellWriter writer) throws IOException {
        var malformed = new MalformedFile(file, "a CSV file in UTF-8 with the columns that were written");
        StringArrayHandler marking = StringArrayHandler.of(fields -> fields.maxFieldSize(LARGEST_RECORD)
                .maxRecordSize(LARGEST_RECORD)
                .fieldModifier(new Marking()));
        // In a table of one column, a blank line is a row that holds NULL.
        try (CsvReader<String[]> reader = CsvReader.builder()
                .skipEmptyLines(false)
                .maxBufferSize(LARGEST_RECORD)
                .build(marking, Files.newBufferedReader(file))) {
            Iterator<List<@Nullable String>> records = reader.stream()
                    .map(fields -> Stream.of(fields)
                            .map(field -> field.isEmpty() ? null : field.substring(1))
                            .toList())
                    .iterator();
            if (!records.hasNext() || !records.next().equals(header)) {
                throw malformed;
            }
            while (records.hasNext()) {
                List<@Nullable String> cells = records.next();
                if (cells.size() != header.size()) {
                    throw malformed;
                }
                writer.write(Cells.of(cells));
            }
        } catch (CsvParseException unreadable) {
            throw malformed;
        } catch (UncheckedIOException error) {
            throw error.getCause() instanceof CharacterCodingException ? malformed : requireNonNull(error.getCause());
        }
    }

    @Override
    public Cells at(long row, long offset, int length) throws IOException {
        ByteBuffer record = ByteBuffer.allocate(length);
        while (record.hasRemaining()) {
            if (file.read(record, offset + record.position()) < 0) {
                throw new MalformedFile(path, "as long as it was");
            }
        }
        return CsvRecord.decode(record.array(), 0, columns);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
