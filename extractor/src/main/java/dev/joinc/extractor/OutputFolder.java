package dev.joinc.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A folder that one run has to itself, and in which a file appears whole or not at all. */
final class OutputFolder implements AutoCloseable {
    private static final String LOCK = ".joinc.lock";
    private static final int LONGEST_STEM = 180;

    /** Closing any channel on the lock file would release this process's lock, so a second run must not open one. */
    private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final Path realPath;
    private final FileChannel lock;

    private OutputFolder(Path folder, Path realPath, FileChannel lock) {
        this.folder = folder;
        this.realPath = realPath;
        this.lock = lock;
    }

    /** The operating system releases the lock if the run is killed. */
    static OutputFolder lock(Path folder) throws ExtractorFailure {
        var busy = new ExtractorFailure(
                "Another run is writing to " + folder + ". Wait for it to end, or use another folder.");
        try {
            Path realPath = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
            FileChannel channel;
            synchronized (LOCKED_HERE) {
                if (LOCKED_HERE.contains(realPath)) {
                    throw busy;
                }
                channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (channel.tryLock() == null) {
                    channel.close();
                    throw busy;
                }
                LOCKED_HERE.add(realPath);
            }
            return new OutputFolder(folder, realPath, channel);
        } catch (IOException error) {
            throw ExtractorFailure.of("Opening the output folder", error);
        }
    }

    /**
     * A file name without its ending, for any output name. It has no dot or separator, means no device on Windows, and
     * differs from the taken ones even where the file system ignores case.
     */
    static String stem(String name, Collection<String> taken) {
        var stem = new StringBuilder();
        boolean device = name.matches("(?i)(con|prn|aux|nul|(com|lpt)[0-9])");
        name.codePoints().forEach(character -> {
            boolean safe = Character.isLetterOrDigit(character)
                    || "_$#".indexOf(character) >= 0
                    || (character == '-' && !stem.isEmpty());
            if (safe && !(device && stem.isEmpty())) {
                stem.appendCodePoint(character);
            } else {
                stem.append(HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(Character.toString(character).getBytes(UTF_8)));
            }
        });
        String plain = stem.toString();
        while (stem.toString().getBytes(UTF_8).length > LONGEST_STEM) {
            stem.setLength(stem.offsetByCodePoints(Math.min(stem.length(), LONGEST_STEM), -1));
        }
        String folded = fold(plain);
        boolean clashes = stem.length() < plain.length()
                || taken.stream().anyMatch(other -> fold(other).equalsIgnoreCase(folded));
        return clashes ? stem + "~" + Fingerprint.hash(name).substring(0, 12) : plain;
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    /** Starts a file. The draft of an earlier run that was killed is replaced. */
    Draft draft(String kind) throws IOException {
        Path path = folder.resolve(".joinc-" + kind + ".partial");
        Files.deleteIfExists(path);
        return new Draft(path, FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    @Override
    public void close() throws ExtractorFailure {
        try {
            lock.close();
        } catch (IOException error) {
            throw ExtractorFailure.of("Unlocking the output folder", error);
        } finally {
            LOCKED_HERE.remove(realPath);
        }
    }

    private static String fold(String stem) {
        return Normalizer.normalize(stem, Normalizer.Form.NFKC);
    }

    /** A file that is being written. Unless it is published, closing removes it. */
    final class Draft implements AutoCloseable {
        private final Path path;
        private final FileChannel channel;

        private Draft(Path path, FileChannel channel) {
            this.path = path;
            this.channel = channel;
        }

        OutputStream stream() {
            return Channels.newOutputStream(channel);
        }

        /** Puts the content on the disk, and only then gives it its name, in one step. */
        void publish(String name) throws IOException {
            channel.force(true);
            channel.close();
            Files.move(path, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            // The new name must be on the disk before any state that relies on it. Windows cannot open a folder.
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                try (FileChannel directory = FileChannel.open(folder)) {
                    directory.force(true);
                }
            }
        }

        @Override
        public void close() throws IOException {
            try (channel) {
                Files.deleteIfExists(path);
            }
        }
    }
}
