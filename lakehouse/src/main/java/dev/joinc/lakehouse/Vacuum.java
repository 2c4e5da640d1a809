package dev.joinc.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;

/**
 * Removes the files that no reader needs any more. It goes by what is there and keeps no list, so each publish finishes what
 * an earlier one has left.
 *
 * @param objects all of the table's, listed after its version was read
 */
record Vacuum(DeltaLog log, DeltaLog.Version version, List<Storage.Entry> objects) {
    /** Keeps the files of the versions that were current within some time, and returns how many it has removed. */
    int removeAllBut(Duration retention) throws IOException {
        Instant cutoff = Instant.now().minus(retention);
        long purgedAt = TableMetadata.purgedAt(version.snapshot().getMetadata());
        // Another engine may not have committed its files yet. One that began before a commit of ours never can.
        Instant settled = Instant.MIN;
        var needed = new HashSet<String>();
        version.files().forEach(file -> needed.add(decode(file.getPath())));
        for (Storage.Entry object : objects) {
            long number = DeltaLog.versionOf(object).orElse(-1);
            if (number > version.number()
                    || (number > purgedAt && object.modified().isAfter(cutoff))) {
                log.removedBy(object).forEach(path -> needed.add(decode(path)));
            } else if (number >= 0 && object.modified().isAfter(settled)) {
                settled = object.modified();
            }
        }
        int removed = 0;
        for (Storage.Entry object : objects) {
            boolean isOld = !object.modified().isAfter(settled);
            if (!object.key().startsWith(DeltaLog.FOLDER)
                    && !needed.contains(object.key())
                    && PartName.parse(object.key())
                            .map(name -> name.version() <= version.number())
                            .orElse(isOld && !mayBeNeeded(object))) {
                log.files().delete(TableFiles.ROOT + "/" + object.key());
                removed++;
            }
        }
        return removed;
    }

    /** Another engine may name a file by its whole path, or keep marks of deleted rows in a file of their own. */
    private boolean mayBeNeeded(Storage.Entry object) {
        return version.files().stream()
                .anyMatch(file -> file.getDeletionVector().isPresent()
                        || decode(file.getPath()).endsWith("/" + object.key()));
    }

    private static String decode(String path) {
        return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    }
}
