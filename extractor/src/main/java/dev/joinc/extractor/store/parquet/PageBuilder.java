package dev.joinc.extractor.store.parquet;

import static java.util.Objects.requireNonNull;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.StoredType;
import dev.joinc.extractor.store.Buffer;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Collects one column's values as a Parquet data page: one run of bits that says which rows have a value, and then
 * those values, plain or by their dictionary. With the library's own column writers, a load loses a third of its rate.
 */
final class PageBuilder {
    static final int MOST_ROWS = 20_000;
    private static final int LONGEST_STATISTIC = 64;

    private final StoredType type;
    private final PrimitiveType declared;
    private final StoredType.Storage physical;
    private final int mostBytes;
    private final byte[] present = new byte[MOST_ROWS / Byte.SIZE];
    private final Buffer values = new Buffer();
    private Statistics<?> statistics;
    private int rows;
    private int nulls;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private byte @Nullable [] firstBytes;
    private byte @Nullable [] lastBytes;

    PageBuilder(OutputType output, PrimitiveType declared, int mostBytes) {
        this.type = StoredType.of(output);
        this.declared = declared;
        this.physical = type.storage();
        this.mostBytes = mostBytes;
        this.statistics = Statistics.createStats(declared);
    }

    int rows() {
        return rows;
    }

    boolean isFull() {
        return rows == MOST_ROWS || values.size() >= mostBytes;
    }

    void addText(byte @Nullable [] text) {
        if (text == null) {
            nulls++;
            rows++;
        } else if (physical.isNumber()) {
            add(type.number(text));
        } else {
            add(type.bytes(text));
        }
    }

    private void add(long number) {
        switch (physical) {
            case INT32 -> values.putInt((int) number);
            case INT64 -> values.putLong(number);
            case FLOAT -> {
                values.putInt((int) number);
                statistics.updateStats(Float.intBitsToFloat((int) number));
            }
            case DOUBLE -> {
                values.putLong(number);
                statistics.updateStats(Double.longBitsToDouble(number));
            }
            default -> addBit(number != 0);
        }
        least = Math.min(least, number);
        greatest = Math.max(greatest, number);
        markPresent();
    }

    private void add(byte[] bytes) {
        if (physical != StoredType.Storage.BINARY) {
            statistics.updateStats(Binary.fromConstantByteArray(bytes));
        } else {
            values.putInt(bytes.length);
            if (lastBytes == null || Arrays.compareUnsigned(bytes, lastBytes) > 0) {
                lastBytes = bytes;
                firstBytes = firstBytes == null ? bytes : firstBytes;
            } else if (Arrays.compareUnsigned(bytes, requireNonNull(firstBytes)) < 0) {
                firstBytes = bytes;
            }
        }
        values.put(bytes, bytes.length);
        markPresent();
    }

    /** Puts the page into a buffer, and says how its values are encoded there. */
    Encoding writeTo(Buffer page, @Nullable ValueDictionary dictionary) throws IOException {
        int bytes = Math.floorDiv(rows + Byte.SIZE - 1, Byte.SIZE);
        byte[] run = ValueDictionary.headOfRun(rows);
        page.putInt(run.length + bytes);
        page.put(run, run.length);
        page.put(present, bytes);
        if (dictionary != null
                && physical != StoredType.Storage.BOOLEAN
                && dictionary.encode(values, rows - nulls, physical == StoredType.Storage.BINARY, page)) {
            return Encoding.RLE_DICTIONARY;
        }
        page.put(values.array(), values.size());
        return Encoding.PLAIN;
    }

    /** Starts the next page, and returns the statistics of this one, by which readers skip it. */
    Statistics<?> restart() {
        Statistics<?> taken = statistics;
        taken.incrementNumNulls(nulls);
        if (firstBytes != null && lastBytes != null) {
            // The library keeps statistics until the file ends, so they must not hold on to a large value.
            BinaryTruncator bounds = BinaryTruncator.getTruncator(declared);
            taken.updateStats(copyOf(bounds.truncateMin(Binary.fromConstantByteArray(firstBytes), LONGEST_STATISTIC)));
            taken.updateStats(copyOf(bounds.truncateMax(Binary.fromConstantByteArray(lastBytes), LONGEST_STATISTIC)));
        } else if (rows > nulls && physical == StoredType.Storage.INT32) {
            taken.updateStats((int) least);
            taken.updateStats((int) greatest);
        } else if (rows > nulls && physical == StoredType.Storage.INT64) {
            taken.updateStats(least);
            taken.updateStats(greatest);
        }
        statistics = Statistics.createStats(declared);
        Arrays.fill(present, (byte) 0);
        values.clear();
        rows = 0;
        nulls = 0;
        least = Long.MAX_VALUE;
        greatest = Long.MIN_VALUE;
        firstBytes = null;
        lastBytes = null;
        return taken;
    }

    private static Binary copyOf(Binary slice) {
        return Binary.fromConstantByteArray(slice.getBytes());
    }

    private void addBit(boolean truth) {
        int bit = (rows - nulls) % Byte.SIZE;
        if (bit == 0) {
            values.put(0);
        }
        values.array()[values.size() - 1] |= (byte) (truth ? 1 << bit : 0);
        statistics.updateStats(truth);
    }

    private void markPresent() {
        present[rows >> 3] |= (byte) (1 << (rows & 7));
        rows++;
    }
}
