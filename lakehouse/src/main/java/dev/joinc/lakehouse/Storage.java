package dev.joinc.lakehouse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The objects at a place. A key is a path from there with slashes. No reader ever sees part of an object. */
interface Storage extends Closeable {
    /** One object. Its time is the store's. */
    record Entry(String key, long bytes, Instant modified) {}

    /** All objects below a prefix that ends with a slash, in any order. */
    List<Entry> list(String prefix) throws IOException;

    /** The names of the folders that lie directly at the place. */
    List<String> folders() throws IOException;

    /** The content of an object, unless there is none. */
    Optional<byte[]> read(String key) throws IOException;

    void upload(String key, Path file) throws IOException;

    /** Writes an object. Unless it may overwrite, it fails if there is one. */
    void write(String key, byte[] content, boolean overwrite) throws IOException;

    /** Removes an object, if it is there. */
    void delete(String key) throws IOException;

    @Override
    default void close() {}
}
