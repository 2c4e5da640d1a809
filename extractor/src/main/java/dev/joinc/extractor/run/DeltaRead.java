package dev.joinc.extractor.run;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.store.Background;
import dev.joinc.extractor.store.folder.Scratch;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Brings rows that were read earlier up to date: it scans the keys, and reads the rows that may have changed. It gives up as
 * soon as its result could differ from a full load's, or would cost more.
 */
record DeltaRead(Run run, TableSource source, Scratch scratch, Strategy strategy) {
    /**
     * The rows that were read, against all the held ones.
     *
     * @param gone the live ones of those that the source no longer has
     * @param fresh holds the rows that were read
     */
    record Result(Comparison rows, BitSet gone, TableWriter fresh) {}

    /**
     * The held index is hashed during the key scan, and the file is checked while this thread compares.
     *
     * @param fileDamage finds out why the held rows cannot be built on
     */
    Result read(IndexedRows heldRows, Background.Work<Optional<String>> fileDamage)
            throws IOException, ExtractorFailure, Doubt {
        try (var held = new Background<>(() -> hash(heldRows))) {
            TableWriter fresh = scratch.start(strategy.rows().layout(), true);
            Instant start = Instant.now();
            IndexedRows scanned = strategy.keyScan() ? scanKeys() : null;
            var fetch = new KeyFetch(
                    source, strategy.rows(), fresh, run.readers().most(), Duration.between(start, Instant.now()));
            try (var damage = new Background<>(fileDamage)) {
                var gone = new BitSet();
                if (scanned != null) {
                    gone.or(readScanned(hash(scanned), held.result(), fetch));
                } else {
                    readChanged(fresh);
                }
                var rows = new Comparison(held.result(), hash(fresh.rows()));
                Doubt.raiseIf(damage.result());
                Doubt.raiseIf(!rows.isUnique(), Doubt.NOT_UNIQUE);
                gone.and(rows.held().with(Mark.UNMATCHED));
                return new Result(rows, gone, fresh);
            }
        }
    }

    private IndexedRows scanKeys() throws IOException, ExtractorFailure, Doubt {
        Projection rows = strategy.rows();
        Projection keys =
                Projection.ofKeys(source.table(), rows.layout().header().format(), rows.stamp());
        TableWriter index = scratch.start(keys.layout(), false);
        source.all(keys, index);
        Doubt.raiseIf(source.isCutShort(), "its `limit` keeps rows out");
        return index.rows();
    }

    /** Reads the rows that the scan has found new or changed, and returns the live ones that it has not found. */
    private BitSet readScanned(RowHashes scanned, RowHashes held, KeyFetch fetch)
            throws IOException, ExtractorFailure, Doubt {
        var scan = new Comparison(held, scanned);
        Doubt.raiseIf(!scan.isUnique(), Doubt.NOT_UNIQUE);
        BitSet wanted = scan.fresh().with(Mark.UNMATCHED, Mark.WATCHED);
        BitSet gone = scan.held().with(Mark.UNMATCHED);
        gone.andNot(held.rows().deleted());
        // Without a snapshot a scan can miss a row that moves, so a key is asked for once more before it counts as
        // gone.
        BitSet doubtful = source.isConsistent() ? new BitSet() : (BitSet) gone.clone();
        if (!strategy.quick()) {
            wanted.or(scan.fresh().with(Mark.STAMPED));
        } else if (readChanged(fetch.to())) {
            RowHashes read = hash(fetch.to().rows());
            wanted.and(new Comparison(scanned, read).held().with(Mark.UNMATCHED));
            if (!doubtful.isEmpty()) {
                doubtful.and(new Comparison(held, read).held().with(Mark.UNMATCHED));
            }
        }
        DeltaRules.requireFew(
                (long) wanted.cardinality() + doubtful.cardinality(),
                scanned.rows().count());
        if (strategy.rows().stamp().isChecksum()) {
            // A checksum covers the key. A server that masks a column gives one value for any expression over it.
            Doubt.raiseIf(scanned.repeatsStamps(), Doubt.SAME_CHECKSUMS);
        }
        addSpotChecks(wanted, (int) scanned.rows().count());
        fetch.fetch(scanned.rows(), wanted, true);
        fetch.fetch(held.rows(), doubtful, false);
        return gone;
    }

    /** Adds random rows that are taken for unchanged, so that a stamp which misses changes can show. */
    private void addSpotChecks(BitSet wanted, int rows) {
        int spots = strategy.quick() ? 0 : run.options().spotChecks();
        if (rows - wanted.cardinality() <= spots) {
            wanted.set(0, rows);
        } else {
            new SplittableRandom()
                    .ints(0, rows)
                    .filter(row -> !wanted.get(row))
                    .limit(spots)
                    .forEach(wanted::set);
        }
    }

    /** Reads the rows that the delta conditions select. False if there are no such conditions. */
    private boolean readChanged(TableWriter fresh) throws ExtractorFailure {
        ReadUnit changed = strategy.changed();
        if (changed != null) {
            source.read(changed, strategy.rows(), fresh);
        }
        return changed != null;
    }

    private RowHashes hash(IndexedRows rows) throws IOException {
        return scratch.hash(rows, RowHashes.Identity.KEY);
    }
}
