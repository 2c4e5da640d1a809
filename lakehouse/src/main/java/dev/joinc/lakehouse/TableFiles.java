package dev.joinc.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.extractor.FailureCode;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The objects of one table, as Delta Kernel reads and writes them. The Kernel gets a made-up root, because it would take
 * some characters of a real one for escapes.
 */
record TableFiles(Storage storage, String prefix) implements FileIO {
    static final String ROOT = "joinc:/table";

    /** Its objects, with keys from the table's own folder. An empty one only stands for a folder. */
    List<Storage.Entry> list(String folder) throws IOException {
        return storage.list(prefix + folder).stream()
                .filter(entry -> entry.bytes() > 0)
                .map(entry ->
                        new Storage.Entry(entry.key().substring(prefix.length()), entry.bytes(), entry.modified()))
                .sorted(Comparator.comparing(Storage.Entry::key))
                .toList();
    }

    byte[] read(String path) throws IOException {
        String key = keyOf(path);
        return storage.read(prefix + key).orElseThrow(() -> new FileNotFoundException(key));
    }

    /**
     * Writes an object, and returns false if another writer came first. A client that has lost a reply sends its request
     * again, and is then refused because of its own object. So only the content can tell.
     */
    boolean create(String path, byte[] content) throws IOException {
        try {
            storage.write(prefix + keyOf(path), content, false);
            return true;
        } catch (IOException failed) {
            return Arrays.equals(content, storage.read(prefix + keyOf(path)).orElseThrow(() -> failed));
        }
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
        String first = keyOf(path);
        String folder = first.substring(0, first.lastIndexOf('/') + 1);
        return Utils.toCloseableIterator(list(folder).stream()
                .filter(entry ->
                        entry.key().compareTo(first) >= 0 && entry.key().indexOf('/', folder.length()) < 0)
                .map(entry -> FileStatus.of(
                        ROOT + "/" + entry.key(),
                        entry.bytes(),
                        entry.modified().toEpochMilli()))
                .iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        try (CloseableIterator<FileStatus> found =
                listFrom(path).filter(file -> file.getPath().equals(path))) {
            if (!found.hasNext()) {
                throw new FileNotFoundException(keyOf(path));
            }
            return found.next();
        }
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    /** A folder comes with its first object. */
    @Override
    public boolean mkdirs(String path) {
        return true;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new Input(this, path, size);
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return new Output(this, path);
    }

    @Override
    public boolean delete(String path) throws IOException {
        storage.delete(prefix + keyOf(path));
        return true;
    }

    @Override
    public Optional<String> getConf(String name) {
        return Optional.empty();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw new UnsupportedOperationException("Only a catalog's tables copy their commits.");
    }

    /** A log can name any path, and nothing outside the table is read. */
    private static String keyOf(String path) throws StorageFailure {
        if (!path.startsWith(ROOT + "/") || path.contains("/../")) {
            throw new StorageFailure(FailureCode.UNUSABLE_PLACE, "a table's log names a file outside the table.");
        }
        return path.substring(ROOT.length() + 1);
    }

    private record Input(TableFiles table, String path, long length) implements InputFile {
        @Override
        public SeekableInputStream newStream() throws IOException {
            ByteBuffer content = ByteBuffer.wrap(table.read(path));
            return new SeekableInputStream() {
                @Override
                public long getPos() {
                    return content.position();
                }

                @Override
                public void seek(long position) {
                    content.position(Math.toIntExact(position));
                }

                @Override
                public void readFully(byte[] into, int start, int count) {
                    content.get(into, start, count);
                }

                @Override
                public int read() {
                    return content.hasRemaining() ? Byte.toUnsignedInt(content.get()) : -1;
                }

                @Override
                public int read(byte[] into, int start, int most) {
                    int count = Math.min(most, content.remaining());
                    readFully(into, start, count);
                    return count == 0 && most > 0 ? -1 : count;
                }
            };
        }
    }

    private record Output(TableFiles table, String path) implements OutputFile {
        @Override
        public PositionOutputStream create(boolean ifAbsent) {
            throw new UnsupportedOperationException("The Kernel streams only Parquet files, and DuckDB writes those.");
        }

        @Override
        public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
            byte[] content = (String.join("\n", lines.toInMemoryList()) + "\n").getBytes(UTF_8);
            if (overwrite) {
                table.storage.write(table.prefix + keyOf(path), content, true);
            } else if (!table.create(path, content)) {
                throw new StorageFailure(
                        FailureCode.PLACE_IN_USE, "another writer has changed a table meanwhile. Publish again.");
            }
        }
    }
}
