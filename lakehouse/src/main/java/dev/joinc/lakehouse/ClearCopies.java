package dev.joinc.lakehouse;

import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.folder.Folder;
import dev.joinc.grammar.Excerpt;
import io.delta.kernel.internal.actions.Metadata;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The Delta tables that an extraction file no longer publishes, and that show in the clear what it now pseudonymizes. A new
 * {@code target} leaves one behind.
 */
record ClearCopies(Storage storage, String address, Consumer<String> notes) {
    /**
     * Removes them if it may, and otherwise refuses to go on. This comes before any commit, so that the next publish looks again
     * if this one fails.
     */
    void settle(List<Folder.Table> inFolder, List<DeltaTable> published, boolean mayRemove) throws IOException {
        List<Folder.Table> hiding = new ArrayList<>(inFolder);
        hiding.removeIf(table -> table.columns().stream().noneMatch(Folder.Column::pseudonymized));
        // Only an edit of the file can leave a copy behind, and a table's metadata holds the file's hash.
        published.stream().filter(DeltaTable::keepsItsMetadata).forEach(unchanged -> hiding.remove(unchanged.table()));
        if (hiding.isEmpty()) {
            return;
        }
        // A disk that ignores letter case may list one of the folder's tables under another name.
        Set<String> current =
                published.stream().flatMap(table -> table.id().stream()).collect(Collectors.toSet());
        var others = new LinkedHashSet<>(storage.folders());
        published.forEach(own -> others.remove(own.table().fileName()));
        for (String name : others) {
            var log = new DeltaLog(storage, name + "/");
            Optional<Folder.Table> hidden = metadata(log, name)
                    .filter(metadata -> !current.contains(metadata.getId()))
                    .flatMap(metadata -> hiding.stream()
                            .filter(table -> TableMetadata.showsHidden(metadata, table))
                            .findFirst());
            if (hidden.isPresent()) {
                String clear = shown(name) + " shows in the clear what "
                        + Excerpt.of(hidden.get().name()) + " now pseudonymizes";
                if (!mayRemove) {
                    throw new StorageFailure(
                            FailureCode.UNUSABLE_PLACE,
                            clear + ". Remove that table, or run `joinc publish --replace` to have it removed.");
                }
                remove(log.files());
                notes.accept(clear + ", so it was removed.");
            }
        }
    }

    /** Other people's tables may lie at the place too, and need not be readable. */
    private Optional<Metadata> metadata(DeltaLog log, String name) throws IOException {
        try {
            return DeltaLog.hasCommit(log.files().list(DeltaLog.FOLDER))
                    ? Optional.of(log.metadata())
                    : Optional.empty();
        } catch (AccessDeniedException | StorageFailure unreadable) {
            if (unreadable instanceof StorageFailure failure && failure.mayPass()) {
                throw failure;
            }
            notes.accept(shown(name)
                    + " cannot be read. Remove it if it is an earlier copy of a table that is now pseudonymized.");
            return Optional.empty();
        }
    }

    /** The rows go first and then the log from its end, so that what a failure leaves is still known as this table. */
    private static void remove(TableFiles files) throws IOException {
        List<String> keys = files.list("").stream()
                .map(Storage.Entry::key)
                .sorted(Comparator.comparing((String key) -> key.startsWith(DeltaLog.FOLDER))
                        .thenComparing(Comparator.reverseOrder()))
                .toList();
        for (String key : keys) {
            files.storage().delete(files.prefix() + key);
        }
    }

    private String shown(String name) {
        return Excerpt.printable(address + "/" + name);
    }
}
