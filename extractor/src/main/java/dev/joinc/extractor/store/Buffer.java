package dev.joinc.extractor.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Bytes that are being put together. Unlike the JDK's streams to memory, it takes no lock and shows its array. Numbers
 * are little-endian.
 */
public final class Buffer {
    private static final int FIRST_CAPACITY = 1 << 10;
    private static final int MOST_KEPT = 2 << 20;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[FIRST_CAPACITY];
    private int size;

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Returns the array, with room for so many more bytes. */
    public byte[] reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
        }
        return bytes;
    }

    /** Moves the end, after bytes have been put into the array. */
    public void resize(int newSize) {
        size = newSize;
    }

    public void put(int oneByte) {
        reserve(1)[size++] = (byte) oneByte;
    }

    public void put(byte[] content, int length) {
        put(content, 0, length);
    }

    public void put(byte[] content, int start, int length) {
        System.arraycopy(content, start, reserve(length), size, length);
        size += length;
    }

    public void putInt(int value) {
        INTS.set(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
    }

    public int intAt(int position) {
        return (int) INTS.get(bytes, position);
    }

    public void putLong(long value) {
        LONGS.set(reserve(Long.BYTES), size, value);
        size += Long.BYTES;
    }

    /** One very large value must not cost its memory for the rest of the table. */
    public void clear() {
        size = 0;
        bytes = bytes.length > MOST_KEPT ? new byte[FIRST_CAPACITY] : bytes;
    }
}
