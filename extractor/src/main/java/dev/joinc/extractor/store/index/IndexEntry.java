package dev.joinc.extractor.store.index;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.store.Buffer;
import dev.joinc.extractor.store.CsvRecord;
import dev.joinc.extractor.store.NewFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * What a key index holds of one row. An index file is these entries in the order of the table's records. Each is the
 * record's length (4 bytes), its XXH3 hash (16), the hash of its watched columns (8), the key's length (4) and the key,
 * with numbers in little-endian order. The key is there in full, so that a deleted row can be named when its file is gone.
 * If the second bit of the key's length is set, the number of values that became NULL (4) follows. If the highest is, the
 * hash of the row's stamp (8) does.
 *
 * <p>One object stands for each entry of a file in turn.
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffer is allocated here, so its array starts at 0.
public final class IndexEntry {
    /** Stands for the stamp of a row that has none. */
    static final long NO_STAMP = 0;

    /** Stands for the watched columns of a kept row, so that every kind of load reads the row again if it returns. */
    static final long DELETED = 1;

    private static final int FIXED_BYTES = 32;
    private static final int HAS_NULLED = 1 << 30;
    private static final int HAS_STAMP = Integer.MIN_VALUE;

    private ByteBuffer bytes = allocate(64 << 10).limit(0);
    private int start;
    private int size;

    /** Adds the entry of a row to an index that is being made. The key is a CSV record. */
    static void append(Buffer index, int length, HashValue128 hash, long watched, long stamp, int nulled, Buffer key) {
        index.putInt(length);
        index.putLong(hash.getMostSignificantBits());
        index.putLong(hash.getLeastSignificantBits());
        index.putLong(watched);
        index.putInt(key.size() | (stamp == NO_STAMP ? 0 : HAS_STAMP) | (nulled == 0 ? 0 : HAS_NULLED));
        index.put(key.array(), key.size());
        if (nulled != 0) {
            index.putInt(nulled);
        }
        if (stamp != NO_STAMP) {
            index.putLong(stamp);
        }
    }

    /** Becomes the next entry of a file. After the last one, it can go on with another file. */
    void readFrom(FileChannel index) throws IOException {
        start += size;
        fill(index, FIXED_BYTES);
        size = FIXED_BYTES + keyLength() + (has(HAS_NULLED) ? Integer.BYTES : 0) + (has(HAS_STAMP) ? Long.BYTES : 0);
        fill(index, size);
    }

    /** Adds it to another index. */
    public void writeTo(NewFile index) throws IOException {
        index.write(bytes.array(), start, size);
    }

    /** The bytes of the row's CSV record. */
    public int length() {
        return bytes.getInt(start);
    }

    long rowHigh() {
        return bytes.getLong(start + 4);
    }

    long rowLow() {
        return bytes.getLong(start + 12);
    }

    long watched() {
        return bytes.getLong(start + 20);
    }

    long stamp() {
        return has(HAS_STAMP) ? bytes.getLong(start + size - Long.BYTES) : NO_STAMP;
    }

    int nulled() {
        return has(HAS_NULLED) ? bytes.getInt(start + FIXED_BYTES + keyLength()) : 0;
    }

    HashValue128 keyHash() {
        return Hashing.xxh3_128().hashBytesTo128Bits(bytes.array(), start + FIXED_BYTES, keyLength());
    }

    Cells key(int columns) {
        return CsvRecord.decode(bytes.array(), start + FIXED_BYTES, columns);
    }

    private int keyLength() {
        return bytes.getInt(start + 28) & ~(HAS_STAMP | HAS_NULLED);
    }

    private boolean has(int part) {
        return (bytes.getInt(start + 28) & part) != 0;
    }

    private void fill(FileChannel index, int needed) throws IOException {
        if (bytes.limit() - start < needed) {
            bytes.position(start);
            bytes = needed > bytes.capacity() ? allocate(needed).put(bytes) : bytes.compact();
            start = 0;
            while (bytes.position() < needed) {
                if (index.read(bytes) < 0) {
                    throw new EOFException("A key index was cut short during the run");
                }
            }
            bytes.flip();
        }
    }

    private static ByteBuffer allocate(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
