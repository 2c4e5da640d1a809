package dev.joinc.lakehouse;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A folder on a disk. Each file is written under another name first. */
record LocalStorage(Path root) implements Storage {
    /** How the name of a file starts that is being written, or that a killed process has left. */
    static final String UNFINISHED = ".joinc-";

    @Override
    public List<Entry> list(String prefix) throws IOException {
        Path start = root.resolve(prefix);
        for (Path folder : List.of(root, start)) {
            if (Files.exists(folder) && !Files.isDirectory(folder)) {
                throw new FileSystemException(folder.toString(), null, "a file is in the way");
            }
        }
        var entries = new ArrayList<Entry>();
        if (Files.isDirectory(start)) {
            collect(start, prefix, entries);
        }
        return entries;
    }

    @Override
    public List<String> folders() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(root)) {
            return files.filter(file -> Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }

    @Override
    public Optional<byte[]> read(String key) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(root.resolve(key)));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** A copy has the permissions of its file. */
    @Override
    public void upload(String key, Path file) throws IOException {
        finish(Files.copy(file, unfinished(key)), key, true);
    }

    @Override
    public void write(String key, byte[] content, boolean overwrite) throws IOException {
        finish(Files.write(unfinished(key), content), key, overwrite);
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(root.resolve(key));
    }

    /** A link is an entry like a file, so nothing outside the table is ever removed. */
    private static void collect(Path folder, String prefix, List<Entry> entries) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                try {
                    var facts = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    String key = prefix + file.getFileName();
                    if (facts.isDirectory()) {
                        collect(file, key + "/", entries);
                    } else {
                        entries.add(new Entry(
                                key, facts.size(), facts.lastModifiedTime().toInstant()));
                    }
                } catch (NoSuchFileException gone) {
                    // Another writer has just renamed or removed it.
                }
            }
        }
    }

    private Path unfinished(String key) throws IOException {
        Path file = root.resolve(key).resolveSibling(UNFINISHED + UUID.randomUUID());
        Files.createDirectories(requireNonNull(file.getParent()));
        return file;
    }

    /** Only a new link fails if its name is taken, and does so in one step. */
    private void finish(Path written, String key, boolean overwrite) throws IOException {
        try {
            sync(written);
            if (overwrite) {
                Files.move(written, root.resolve(key), StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.createLink(root.resolve(key), written);
            }
            sync(requireNonNull(written.getParent()));
        } finally {
            Files.deleteIfExists(written);
        }
    }

    /** Windows can sync neither a folder nor a file that is open only for reading. */
    private static void sync(Path path) throws IOException {
        boolean posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (posix || !Files.isDirectory(path)) {
            try (FileChannel channel =
                    FileChannel.open(path, posix ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
    }
}
