package dev.joinc.extractor.jdbc;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The connections of one run, and the threads that use them. A further connection is opened only when work is waiting
 * for one. The first failure cancels all other work.
 *
 * <p>Work that has a connection must not wait for other work, so that one connection is always enough.
 */
public final class Readers implements AutoCloseable {

    private final Database first;
    private final Snapshot snapshot;
    private final Consumer<String> notes;
    private final int most;
    private Pool pool;
    private @Nullable Throwable failure;
    private boolean cancelled;

    /**
     * Work on a connection or on a table.
     *
     * @param <S> what it works on
     * @param <T> its result
     */
    @FunctionalInterface
    public interface Work<S, T> {
        /** Does the work. */
        T on(S subject) throws ExtractorFailure;
    }

    /** Work that can go on beside other work. */
    @FunctionalInterface
    public interface Task {
        /** Does the work. */
        void run() throws ExtractorFailure;
    }

    /** The connections that read one snapshot. One that comes after its pool has been given up is closed. */
    private static final class Pool {
        final Deque<Database> idle = new ArrayDeque<>();
        final Set<Database> busy = new HashSet<>();
        int asked = 1;
        boolean refused;
        boolean closed;
    }

    /**
     * Starts with the connection that has the snapshot.
     *
     * @param wanted the most connections, or null for the usual number where they can share the snapshot
     */
    public Readers(Database first, Snapshot snapshot, @Nullable Integer wanted, Consumer<String> notes) {
        this.first = first;
        this.snapshot = snapshot;
        this.notes = notes;
        this.most = !first.canOpenAnother() ? 1 : wanted != null ? wanted : snapshot.usualReaders();
        this.pool = new Pool();
        pool.idle.add(first);
        first.onCancel(this::cancel);
        if (wanted != null && wanted > most) {
            notes.accept("There is one reader, because the job was given one connection and no way to open more.");
        } else if (most > 1 && !snapshot.isShared()) {
            notes.accept("These readers cannot share a snapshot, so each table and range shows its own moment, and a"
                    + " row whose key changes meanwhile can be missed or repeated. One reader shows one moment.");
        }
    }

    /** The most connections that it uses. */
    public int most() {
        return most;
    }

    /** Whether all queries see the same rows. */
    public boolean isConsistent() {
        return snapshot.isConsistent() && (most == 1 || snapshot.isShared());
    }

    /** Does some work as soon as a connection is free. */
    public <T> T use(Work<Database, T> work) throws ExtractorFailure {
        Database connection = borrow();
        try {
            if (most > 1 && !snapshot.isShared()) {
                // A query must never see an earlier moment than one that ended before it, or a cursor could pass rows.
                snapshot.entry().enter(connection);
            }
            return work.on(connection);
        } catch (ExtractorFailure | RuntimeException | Error thrown) {
            fail(thrown, connection);
            throw thrown;
        } finally {
            giveBack(connection);
        }
    }

    /** Runs tasks side by side, starting in their order. When all have ended, it throws the run's first failure. */
    public void all(List<? extends Task> tasks) throws ExtractorFailure {
        int threads = Math.min(most, tasks.size());
        ExecutorService pooled = threads > 1 ? Executors.newFixedThreadPool(threads, Readers::daemon) : null;
        Executor executor = pooled != null ? pooled : Runnable::run;
        CompletableFuture<?>[] running = tasks.stream()
                .map(task -> CompletableFuture.runAsync(() -> attempt(task), executor))
                .toArray(CompletableFuture<?>[]::new);
        if (pooled != null) {
            pooled.shutdown();
        }
        await(CompletableFuture.allOf(running));
        throwFailure();
    }

    /** Forgets a failure, and goes on in a new snapshot. No work may be running. */
    public void renew() throws ExtractorFailure {
        closeOthers();
        snapshot.renew();
        synchronized (this) {
            pool = new Pool();
            pool.idle.add(first);
            failure = null;
        }
    }

    /** Closes all connections but the first. No work may be running. */
    @Override
    public void close() {
        first.onCancel(() -> {});
        closeOthers();
    }

    private void attempt(Task task) {
        try {
            throwFailure();
            task.run();
        } catch (ExtractorFailure | RuntimeException | Error thrown) {
            fail(thrown, null);
        }
    }

    /** The tasks write into the run's folder, so even an interrupted run must wait until they have ended. */
    private void await(CompletableFuture<?> tasks) {
        try {
            tasks.get();
        } catch (InterruptedException stopped) {
            first.cancel();
            tasks.join();
            Thread.currentThread().interrupt();
        } catch (ExecutionException impossible) {
            throw new IllegalStateException("A task's failure is kept, not thrown", impossible);
        }
    }

    private synchronized void throwFailure() throws ExtractorFailure {
        if (failure instanceof ExtractorFailure expected) {
            throw expected;
        } else if (failure instanceof RuntimeException fault) {
            throw fault;
        } else if (failure instanceof Error error) {
            throw error;
        }
    }

    /** After a lost snapshot the other work may end by itself, because a cancelled connection cannot go on. */
    private void fail(Throwable thrown, @Nullable Database connection) {
        List<Database> others;
        synchronized (this) {
            if (failure != null) {
                return;
            }
            failure = thrown;
            boolean goesOn =
                    thrown instanceof ExtractorFailure known && known.code().needsNewSnapshot();
            others = goesOn ? List.of() : List.copyOf(pool.busy);
            notifyAll();
        }
        others.stream().filter(other -> !other.equals(connection)).forEach(Database::stop);
    }

    private void cancel() {
        List<Database> others;
        synchronized (this) {
            cancelled = true;
            others = List.copyOf(pool.busy);
            notifyAll();
        }
        others.stream().filter(other -> !other.equals(first)).forEach(Database::stop);
    }

    /** A new connection may be slow to come, so the work takes whichever is free first. */
    private synchronized Database borrow() throws ExtractorFailure {
        if (pool.idle.isEmpty() && pool.asked < most && !pool.refused) {
            pool.asked++;
            Pool current = pool;
            daemon(() -> open(current)).start();
        }
        while (pool.idle.isEmpty() && failure == null && !cancelled) {
            try {
                wait();
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
                cancelled = true;
            }
        }
        throwFailure();
        if (cancelled) {
            throw new ExtractorFailure(FailureCode.STOPPED, "Reading stopped, because it was cancelled.");
        }
        Database connection = pool.idle.pop();
        pool.busy.add(connection);
        return connection;
    }

    private synchronized void giveBack(Database connection) {
        pool.busy.remove(connection);
        pool.idle.push(connection);
        notifyAll();
    }

    private void open(Pool into) {
        Database connection = null;
        try {
            connection = first.another();
            snapshot.admit(connection);
            synchronized (this) {
                if (!into.closed) {
                    giveBack(connection);
                    return;
                }
            }
        } catch (ExtractorFailure refused) {
            refuse(into, refused);
        }
        if (connection != null) {
            connection.close();
        }
    }

    private synchronized void refuse(Pool into, ExtractorFailure reason) {
        if (!into.refused && !into.closed) {
            notes.accept("The run goes on with fewer than " + most + " readers. " + reason.getMessage());
        }
        into.refused = true;
    }

    private void closeOthers() {
        List<Database> others;
        synchronized (this) {
            pool.closed = true;
            others = pool.idle.stream().filter(other -> !other.equals(first)).toList();
            pool.idle.clear();
        }
        others.forEach(Database::close);
    }

    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "joinc-reader");
        thread.setDaemon(true);
        return thread;
    }
}
