package dev.joinc.extractor.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Digest;
import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.NewFile;
import dev.joinc.extractor.store.Permissions;
import dev.joinc.extractor.store.SizeAndCrc;
import dev.joinc.extractor.store.TableFiles;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table that have been read and not published, which outlast a failure or a kill. Each attempt has a
 * folder of its own here, and a checkpoint says how far its files can be read. Nothing is synced to the disk for this,
 * because files that do not fit the checkpoint are only discarded.
 */
public final class SavedWork {
    /** The work of another version must not be read in this form. */
    private static final String FORM = "1";

    private static final String CHECKPOINT = "checkpoint";
    private static final Gson JSON = new Gson();

    private final Path folder;
    private @Nullable Checkpoint checkpoint;
    private @Nullable Permissions permissions;

    /**
     * What rows were read for.
     *
     * @param definition a hash of the database and of all that decides how a row is written
     */
    public record Subject(TableState.Owner owner, String name, String schema, String table, String definition) {}

    /**
     * How the table was split, and which ranges have been read. The rows are right whatever this says.
     *
     * @param position the pseudocolumn that the boundaries are values of, or null for the key
     */
    public record Ranges(@Nullable String position, List<List<String>> boundaries, Set<Integer> done) {}

    /** The files of the attempts are in their order, and may repeat a key. */
    private record Checkpoint(Subject subject, TableState.Stamping stamping, Ranges ranges, List<Attempt> attempts) {}

    private record Attempt(String stem, FileFormat format, List<DataFile> files) {}

    SavedWork(Path folder) {
        this.folder = folder;
    }

    /** Goes on from an earlier attempt's work, if that is intact and fits. Any other is discarded. */
    public Optional<Ranges> resume(Subject subject, TableState.Stamping stamping) throws IOException {
        checkpoint = read().filter(found ->
                        found.subject.definition.equals(subject.definition) && found.stamping.agreesWith(stamping))
                .orElse(null);
        if (checkpoint == null || !isIntact(checkpoint.attempts)) {
            discard();
            return Optional.empty();
        }
        // The rows that this attempt adds may lie in a partition that the earlier ones did not know.
        checkpoint = new Checkpoint(subject, checkpoint.stamping.and(stamping), checkpoint.ranges, checkpoint.attempts);
        return Optional.of(checkpoint.ranges);
    }

    /** Starts with no rows. */
    public void begin(Subject subject, TableState.Stamping stamping, Ranges ranges) throws IOException {
        discard();
        checkpoint = new Checkpoint(subject, stamping, ranges, List.of());
    }

    /** Records that a range has been read, and how far the files of this attempt have got with that. */
    public synchronized void finish(int range, List<DataFile> files) throws IOException {
        Checkpoint before = requireNonNull(checkpoint);
        var attempts = new ArrayList<>(before.attempts);
        Attempt last = attempts.remove(attempts.size() - 1);
        attempts.add(new Attempt(last.stem, last.format, files));
        var done = new TreeSet<>(before.ranges.done);
        done.add(range);
        checkpoint = new Checkpoint(
                before.subject,
                before.stamping,
                new Ranges(before.ranges.position, before.ranges.boundaries, done),
                attempts);
        String json = JSON.toJson(checkpoint);
        try (var next = new NewFile(folder.resolve("next"), requireNonNull(permissions))) {
            next.write((Digest.of(FORM + json) + "\n" + json).getBytes(UTF_8));
            next.flush();
        }
        Files.move(folder.resolve("next"), folder.resolve(CHECKPOINT), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The rows of all attempts. */
    public IndexedRows rows(Layout layout) {
        List<Attempt> attempts = requireNonNull(checkpoint).attempts;
        return new IndexedRows(
                IntStream.range(0, attempts.size())
                        .boxed()
                        .flatMap(i -> IndexedRows.Part.of(filesOf(i, attempts.get(i)), attempts.get(i).files).stream())
                        .toList(),
                layout.header(),
                layout.key(),
                HeldTable.openerOf(layout.header().format()));
    }

    /** Removes all of it. */
    public void discard() throws IOException {
        checkpoint = null;
        Files.deleteIfExists(folder.resolve(CHECKPOINT));
        Folders.delete(folder);
    }

    Optional<Subject> subject() throws IOException {
        return read().map(Checkpoint::subject);
    }

    /** Where this attempt writes. An earlier one's files are never added to. */
    TableFiles startAttempt(String stem, FileFormat format, Permissions ofTable) throws IOException {
        Checkpoint before = requireNonNull(checkpoint);
        var attempt = new Attempt(stem, format, List.of());
        Path own = folder.resolve(Integer.toString(before.attempts.size()));
        Folders.delete(own);
        Files.createDirectories(own);
        permissions = ofTable;
        checkpoint = new Checkpoint(
                before.subject,
                before.stamping,
                before.ranges,
                Stream.concat(before.attempts.stream(), Stream.of(attempt)).toList());
        return filesOf(before.attempts.size(), attempt);
    }

    Stream<String> fileNames() {
        return Stream.ofNullable(checkpoint)
                .flatMap(known -> known.attempts.stream())
                .flatMap(attempt -> attempt.files.stream())
                .map(DataFile::name);
    }

    private Optional<Checkpoint> read() throws IOException {
        Path file = folder.resolve(CHECKPOINT);
        String[] lines =
                Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8).split("\n", 2) : new String[0];
        return lines.length == 2 && lines[0].equals(Digest.of(FORM + lines[1]))
                ? Optional.of(JSON.fromJson(lines[1], Checkpoint.class))
                : Optional.empty();
    }

    private boolean isIntact(List<Attempt> attempts) throws IOException {
        for (int i = 0; i < attempts.size(); i++) {
            TableFiles place = filesOf(i, attempts.get(i));
            for (DataFile each : attempts.get(i).files) {
                if (!startsWith(place.rowsOf(each.name()), each.file())
                        || !startsWith(place.indexOf(each.name()), each.index())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** What was written after the checkpoint is cut off. */
    private static boolean startsWith(Path file, SizeAndCrc saved) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) > saved.bytes() && Files.isWritable(file)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.truncate(saved.bytes());
            }
        }
        return saved.fits(file);
    }

    private TableFiles filesOf(int number, Attempt attempt) {
        Path own = folder.resolve(Integer.toString(number));
        return FileNames.files(own, own, attempt.stem, attempt.format);
    }
}
