package dev.joinc.extractor.store.parquet;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.joinc.extractor.store.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * The distinct values of one column in one row group, which its pages name by their numbers. It takes a whole page at a
 * time, so its table stays in the processor's cache. Once a page does not fit, that and all later ones stay plain.
 */
final class ValueDictionary {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final int MOST_ENTRIES = Character.MAX_VALUE;

    private final int mostBytes;
    private final Buffer entries = new Buffer();

    /** Each slot has the number of an entry, counted from 1, or 0 if it is free. */
    private char[] slots = new char[64];

    private int[] starts = new int[slots.length / 2 + 1];
    private int count;
    private int countBefore;
    private int pages;
    private boolean full;

    ValueDictionary(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** What stands before so many packed numbers. They come in groups of eight. */
    static byte[] headOfRun(int numbers) throws IOException {
        var head = new ByteArrayOutputStream();
        BytesUtils.writeUnsignedVarInt((((numbers + Byte.SIZE - 1) / Byte.SIZE) << 1) | 1, head);
        return head.toByteArray();
    }

    /** Whether any page needs it. */
    boolean isUsed() {
        return pages > 0;
    }

    int count() {
        return count;
    }

    /** Its values, in plain encoding. */
    Buffer entries() {
        return entries;
    }

    /**
     * Adds the numbers of some plain values to a page, or nothing if they do not fit. Each number takes whole bytes,
     * because zstd then finds the frequent ones.
     *
     * @param hasLengths whether each value starts with its length. If not, all are equally long
     */
    boolean encode(Buffer plain, int values, boolean hasLengths, Buffer page) throws IOException {
        countBefore = count;
        char[] numbers = new char[full ? 0 : (values + Byte.SIZE - 1) / Byte.SIZE * Byte.SIZE];
        for (int i = 0, at = 0; i < values && !full; i++) {
            int length = hasLengths ? Integer.BYTES + plain.intAt(at) : plain.size() / values;
            boolean repeats = i > 0 && isEntry(numbers[i - 1], plain.array(), at, length);
            numbers[i] = repeats ? numbers[i - 1] : (char) numberOf(plain.array(), at, length);
            at += length;
        }
        if (full) {
            close();
            return false;
        }
        boolean wide = count > (1 << Byte.SIZE);
        byte[] run = values == 0 ? new byte[0] : headOfRun(values);
        page.put(wide ? Character.SIZE : Byte.SIZE);
        page.put(run, run.length);
        for (char number : numbers) {
            page.put(number);
            if (wide) {
                page.put(number >> Byte.SIZE);
            }
        }
        pages++;
        return true;
    }

    /** Takes its last page back, because that is smaller without it. */
    void giveUp() {
        pages--;
        close();
    }

    private void close() {
        full = true;
        count = countBefore;
        entries.resize(starts[count]);
    }

    private boolean isEntry(int number, byte[] bytes, int start, int length) {
        return Arrays.equals(entries.array(), starts[number], starts[number + 1], bytes, start, start + length);
    }

    private int numberOf(byte[] bytes, int start, int length) {
        int slot = find(bytes, start, length);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        } else if (count == MOST_ENTRIES || entries.size() > mostBytes - length) {
            full = true;
            return 0;
        }
        entries.put(bytes, start, length);
        slots[slot] = (char) ++count;
        starts[count] = entries.size();
        if (2 * count == slots.length) {
            slots = new char[2 * slots.length];
            starts = Arrays.copyOf(starts, slots.length / 2 + 1);
            for (int i = 0; i < count; i++) {
                slots[find(entries.array(), starts[i], starts[i + 1] - starts[i])] = (char) (i + 1);
            }
        }
        return count - 1;
    }

    /** The slot of a value, or the free one where it belongs. */
    private int find(byte[] bytes, int start, int length) {
        for (int hash = (int) HASHER.hashBytesToLong(bytes, start, length); ; hash++) {
            int slot = hash & (slots.length - 1);
            int entry = slots[slot];
            if (entry == 0 || isEntry(entry - 1, bytes, start, length)) {
                return slot;
            }
        }
    }
}
