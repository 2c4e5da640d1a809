package dev.joinc.lakehouse;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.folder.Folder;
import dev.joinc.grammar.Excerpt;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the files of one Delta table equal to the parts of a folder's table. */
final class DeltaTable {
    private final DeltaLog log;
    private final String location;
    private final Folder.Table table;
    private final List<Folder.Part> parts;
    private final Map<String, Storage.Entry> objects = new HashMap<>();
    private final DeltaLog.@Nullable Version base;
    private final long next;
    private final @Nullable Metadata before;
    private final Metadata metadata;

    /** Looks at what is there, and refuses it unless it is the folder's to replace. */
    DeltaTable(DeltaLog log, String location, Folder.Table table, List<Folder.Part> parts, boolean replace)
            throws IOException {
        this.log = log;
        this.location = location;
        this.table = table;
        this.parts = parts;
        log.files().list("").stream()
                .filter(object -> !object.key().contains(LocalStorage.UNFINISHED))
                .forEach(object -> objects.put(object.key(), object));
        this.base = DeltaLog.hasCommit(objects.values()) ? log.latest() : null;
        this.next = base == null ? 0 : base.number() + 1;
        this.before = base == null ? null : base.snapshot().getMetadata();
        Optional<Folder.Origin> owner = Optional.ofNullable(before).flatMap(TableMetadata::originOf);
        // A first publish that was killed has left parts and no log.
        if (owner.isEmpty()
                && objects.keySet().stream().anyMatch(key -> PartName.parse(key).isEmpty())) {
            throw refusal("holds " + (base == null ? "files" : "a table")
                    + " that joinc did not publish. Choose another place, or remove that");
        } else if (owner.isPresent() && !replace && !table.origin().continues(owner.get())) {
            throw refusal(
                    "belongs to "
                            + Excerpt.printable(owner.get().file() + ", which reads "
                                    + owner.get().table() + " of \""
                                    + owner.get().source())
                            + "\". Choose another place or `target`, or run `joinc publish --replace` if this table takes that one's place");
        }
        this.metadata = TableMetadata.of(table, before, next);
    }

    Folder.Table table() {
        return table;
    }

    /** What the log calls the table, if it is there already. */
    Optional<String> id() {
        return Optional.ofNullable(before).map(Metadata::getId);
    }

    /** Whether the table is there with the same columns, from the same text of the same file. */
    boolean keepsItsMetadata() {
        return metadata.equals(before);
    }

    Lakehouse.Published publish(Duration retention) throws IOException {
        Map<String, Folder.Part> missing = PartName.byContent(parts);
        var removed = new ArrayList<AddFile>();
        for (AddFile file : base == null ? List.<AddFile>of() : base.files()) {
            // Another engine may have marked some of a file's rows as deleted, and anyone may have removed the file.
            Optional<PartName> whole = PartName.parse(file.getPath())
                    .filter(name -> file.getDeletionVector().isEmpty() && has(name.key(), file.getSize()));
            if (whole.map(name -> missing.remove(name.content())).isEmpty()) {
                removed.add(file);
            }
        }
        var added = new LinkedHashMap<Storage.Entry, Long>();
        int uploads = 0;
        for (Map.Entry<String, Folder.Part> part : missing.entrySet()) {
            Path file = part.getValue().file();
            var object = new Storage.Entry(new PartName(part.getKey(), next).key(), Files.size(file), Instant.now());
            if (!has(object.key(), object.bytes())) {
                log.files().storage().upload(log.files().prefix() + object.key(), file);
                uploads++;
            }
            added.put(object, part.getValue().rows());
        }
        boolean changed = !keepsItsMetadata() || !removed.isEmpty() || !added.isEmpty();
        DeltaLog.Version now = changed ? log.commit(base, metadata, removed, added) : requireNonNull(base);
        List<Storage.Entry> all = log.files().list("");
        int deleted = new Vacuum(log, now, all).removeAllBut(retention);
        log.checkpointIfDue(now, all);
        return new Lakehouse.Published(
                table.name(), location, changed ? next : now.number(), changed, uploads, deleted);
    }

    private boolean has(String key, long bytes) {
        Storage.Entry object = objects.get(key);
        return object != null && object.bytes() == bytes;
    }

    private StorageFailure refusal(String reason) {
        return new StorageFailure(FailureCode.UNUSABLE_PLACE, Excerpt.printable(location) + " " + reason + ".");
    }
}
