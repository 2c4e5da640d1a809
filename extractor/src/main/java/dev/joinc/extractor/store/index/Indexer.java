package dev.joinc.extractor.store.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.store.Buffer;
import dev.joinc.extractor.store.CsvRecord;
import java.util.stream.IntStream;

/** Makes each row's CSV record and its entry in a key index. One thread uses it at a time. */
public final class Indexer {
    private final Layout layout;
    private final Conversion[] conversions;
    private final int[] converted;
    private final int[] written;
    private final int[] key;
    private final int[] watched;
    private final int[] stamp;
    private final Hasher128 rowHasher;
    private final Hasher64 hasher = Hashing.xxh3_64();
    private final long hashOfNothing = hasher.hashBytesToLong(new byte[0]);
    private final Buffer small = new Buffer();

    /** How many of the key's first columns are also the row's first ones, and so are encoded only once. */
    private final int leadingKey;

    /** An indexer for rows of one layout. */
    public Indexer(Layout layout) {
        this.layout = layout;
        this.conversions = layout.conversions().toArray(Conversion[]::new);
        this.converted = IntStream.range(0, conversions.length)
                .filter(i -> !conversions[i].type().equals(OutputType.TEXT))
                .toArray();
        this.written = IntStream.range(0, layout.written()).toArray();
        this.key = layout.keyPositions().stream().mapToInt(Integer::intValue).toArray();
        this.watched =
                layout.watchedPositions().stream().mapToInt(Integer::intValue).toArray();
        this.stamp =
                layout.stampPositions().stream().mapToInt(Integer::intValue).toArray();
        this.leadingKey = (int) IntStream.range(0, Math.min(key.length, written.length))
                .takeWhile(i -> key[i] == i)
                .count();
        // The same cells under other names or types are another row.
        this.rowHasher = Hashing.xxh3_128(
                hasher.hashBytesToLong(layout.header().describe().getBytes(UTF_8)));
    }

    /** Brings a row's cells to their output types, and adds its record and its entry to two buffers. */
    public void add(Cells row, Buffer records, Buffer index) throws Conversion.Unfit {
        long watchedHash = watched.length == 0 ? hashOfNothing : hashOfWatched(row);
        long stampHash = IndexEntry.NO_STAMP;
        for (int position : stamp) {
            byte[] cell = row.get(position);
            stampHash = cell == null ? IndexEntry.NO_STAMP : stampHash * 31 + hasher.hashBytesToLong(cell);
        }
        if (written.length > 0 && layout.header().marksDeleted() && row.get(written.length - 1) != null) {
            watchedHash = IndexEntry.DELETED;
        }
        int nulled = converted.length == 0 ? 0 : convert(row);
        int start = records.size();
        CsvRecord.appendFields(row, written, 0, leadingKey, records);
        small.clear();
        small.put(records.array(), start, records.size() - start);
        CsvRecord.appendFields(row, key, leadingKey, key.length, small);
        CsvRecord.end(small, key.length);
        CsvRecord.appendFields(row, written, leadingKey, written.length, records);
        CsvRecord.end(records, written.length);
        int length = records.size() - start;
        IndexEntry.append(
                index,
                length,
                rowHasher.hashBytesTo128Bits(records.array(), start, length),
                watchedHash,
                stampHash,
                nulled,
                small);
    }

    /** Returns how many cells have become NULL because they do not fit. */
    private int convert(Cells row) throws Conversion.Unfit {
        int nulled = 0;
        try {
            for (int column : converted) {
                byte[] cell = row.get(column);
                byte[] fitted = conversions[column].fit(cell);
                if (fitted == null && conversions[column].orNull() && conversions[column].isUnfit(cell)) {
                    nulled++;
                }
                row.set(column, fitted);
            }
        } catch (Conversion.Unfit unfit) {
            throw unfit.inRow(
                    layout.key(), IntStream.of(key).mapToObj(row::text).toList());
        }
        return nulled;
    }

    private long hashOfWatched(Cells row) {
        small.clear();
        CsvRecord.append(row, watched, small);
        return hasher.hashBytesToLong(small.array(), 0, small.size());
    }
}
