package dev.joinc.extractor.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A new file that is being written. Its errors name it, which those of the operating system do not. */
public final class NewFile implements Closeable {
    private static final long BYTES_PER_SYNC = 32 << 20;

    private final Path path;
    private final FileChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
    private final CRC32C checksum = new CRC32C();
    private long bytes;
    private long syncedBytes;
    private @Nullable IOException failure;
    private @Nullable Background<Boolean> syncing;

    public NewFile(Path path, Permissions permissions) throws IOException {
        this.path = path;
        Files.deleteIfExists(path);
        this.channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            permissions.applyTo(path);
        } catch (IOException error) {
            channel.close();
            throw error;
        }
    }

    public Path path() {
        return path;
    }

    /** The bytes that have been written so far. */
    public long size() {
        return bytes + buffer.position();
    }

    public void write(byte[] content) throws IOException {
        write(content, 0, content.length);
    }

    public void write(byte[] content, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int piece = Math.min(length - done, buffer.remaining());
            buffer.put(content, start + done, piece);
            done += piece;
            flushIfFull();
        }
    }

    /** Writes what a buffer holds, and empties it. */
    public void drain(Buffer content) throws IOException {
        write(content.array(), 0, content.size());
        content.clear();
    }

    /** Copies a stretch of another file. */
    public void copy(FileChannel from, long start, long length) throws IOException {
        for (long done = 0; done < length; ) {
            buffer.limit((int) Math.min(buffer.capacity(), buffer.position() + length - done));
            int piece = from.read(buffer, start + done);
            if (piece < 0) {
                throw new FileSystemException(path.toString(), null, "the file that it is copied from was cut short");
            }
            done += piece;
            buffer.limit(buffer.capacity());
            flushIfFull();
        }
    }

    /** Lets readers see all that has been written. After a failed write nobody knows what that is, so it fails again. */
    public SizeAndCrc flush() throws IOException {
        if (failure != null) {
            throw failure;
        }
        bytes += buffer.position();
        checksum.update(buffer.flip());
        try {
            for (buffer.flip(); buffer.hasRemaining(); ) {
                channel.write(buffer);
            }
        } catch (IOException error) {
            throw named(error);
        }
        buffer.clear();
        return new SizeAndCrc(bytes, checksum.getValue());
    }

    /** Puts the content on the disk, which must happen before the file is published. */
    public SizeAndCrc finish() throws IOException {
        SizeAndCrc written = flush();
        awaitSync();
        try {
            channel.force(true);
        } catch (IOException error) {
            throw named(error);
        }
        return written;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** The disk would otherwise only start on a large file at the end, while the run waits. */
    private void flushIfFull() throws IOException {
        if (buffer.hasRemaining()) {
            return;
        }
        flush();
        if (bytes - syncedBytes >= BYTES_PER_SYNC && (syncing == null || syncing.isDone())) {
            awaitSync();
            syncedBytes = bytes;
            syncing = new Background<>(() -> {
                channel.force(false);
                return true;
            });
        }
    }

    /** The system reports a failed write only once, so the result of no sync may be dropped. */
    private void awaitSync() throws IOException {
        try {
            if (syncing != null) {
                syncing.result();
            }
        } catch (IOException error) {
            throw named(error);
        }
    }

    private IOException named(IOException error) {
        failure = new FileSystemException(path.toString(), null, error.getMessage());
        return failure;
    }
}
