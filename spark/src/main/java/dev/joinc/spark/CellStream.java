package dev.joinc.spark;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.read.UnitReader;
import dev.joinc.extractor.rows.Column;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads one unit on an executor. A thread of its own takes rows from the database while Spark works on earlier ones. */
final class CellStream implements Iterator<Cells>, AutoCloseable {
    private static final int BYTES_PER_BATCH = 256 << 10;
    private static final int BATCHES_AHEAD = 4;

    private final Database database;
    private final BlockingQueue<List<Cells>> batches = new ArrayBlockingQueue<>(BATCHES_AHEAD);
    private final Thread thread;
    private volatile @Nullable Throwable failure;
    private Iterator<Cells> batch = Collections.emptyIterator();
    private List<Cells> filling = new ArrayList<>();
    private long filledBytes;
    private boolean ended;

    CellStream(Access access, Snapshot.Entry snapshot, ReadUnit unit) {
        try {
            this.database = access.connect();
        } catch (ExtractorFailure refused) {
            throw new SourceFailure(refused);
        }
        String key = unit.columns().stream().anyMatch(Column::pseudonymized) ? access.pseudonymKey() : null;
        var reader = new UnitReader(database, key, access.fetchSize());
        this.thread = new Thread(() -> read(reader, snapshot, unit), "joinc-range");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public boolean hasNext() {
        return batch.hasNext() || takeBatch();
    }

    @Override
    public Cells next() {
        return batch.next();
    }

    /** Spark closes a reader early when it has enough rows, or kills the task. */
    @Override
    public void close() {
        if (!ended) {
            database.cancel();
            thread.interrupt();
        }
    }

    /** An empty batch is the last, and any failure has been noted before it. */
    private boolean takeBatch() {
        try {
            batch = ended ? batch : batches.take().iterator();
        } catch (InterruptedException killed) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException());
        }
        ended = !batch.hasNext();
        Throwable thrown = failure;
        if (thrown instanceof ExtractorFailure known) {
            throw new SourceFailure(known);
        } else if (thrown != null) {
            throw new UncheckedIOException(new IOException(thrown));
        }
        return !ended;
    }

    private void read(UnitReader reader, Snapshot.Entry snapshot, ReadUnit unit) {
        try (database) {
            snapshot.enter(database);
            reader.read(unit, this::add, rows -> {});
            snapshot.requireIntact(database);
            if (!filling.isEmpty()) {
                handOver();
            }
        } catch (ExtractorFailure | IOException | RuntimeException | Error thrown) {
            failure = thrown;
            batches.clear();
        }
        try {
            batches.put(List.of());
        } catch (InterruptedException closed) {
            // Nobody is left to take it.
        }
    }

    private void add(Cells cells) throws IOException {
        filling.add(cells);
        filledBytes += cells.bytes();
        if (filledBytes >= BYTES_PER_BATCH) {
            handOver();
        }
    }

    private void handOver() throws IOException {
        try {
            batches.put(filling);
        } catch (InterruptedException closed) {
            throw new InterruptedIOException();
        }
        filling = new ArrayList<>(filling.size());
        filledBytes = 0;
    }
}
