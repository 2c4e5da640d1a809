package dev.joinc.extractor.jdbc;

import dev.joinc.dialects.JdbcDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stops a connection's statement from another thread. A driver's own timeout may not cover the reading of rows. */
final class Canceller {
    /** How long the server gets to answer a cancel before the socket is closed. */
    private static final long GRACE_MILLIS = 5000;

    private final Connection connection;
    private final JdbcDialect server;
    private final Timer timer = new Timer("joinc-timeout", true);
    private final List<TimerTask> aborts = new CopyOnWriteArrayList<>();
    private volatile @Nullable Statement running;
    private volatile @Nullable String reason;
    private @Nullable Duration timeout;
    private @Nullable TimerTask deadline;
    private @Nullable Integer earlierNetworkTimeout;
    private boolean closed;

    Canceller(Connection connection, JdbcDialect server) {
        this.connection = connection;
        this.server = server;
    }

    void setTimeout(Duration limit) {
        timeout = limit;
        try {
            if (earlierNetworkTimeout == null) {
                earlierNetworkTimeout = connection.getNetworkTimeout();
            }
            // HANA's driver can neither abort nor close a connection whose server has ignored a cancel.
            connection.setNetworkTimeout(
                    Runnable::run, (int) Math.min(Integer.MAX_VALUE, limit.toMillis() + 2 * GRACE_MILLIS));
        } catch (SQLException unsupported) {
            // The cancel and the abort remain.
        }
    }

    /** Why work has been stopped, or null. */
    @Nullable
    String reason() {
        return reason;
    }

    void watch(Statement statement) {
        running = statement;
        Duration limit = timeout;
        if (limit != null) {
            deadline = later(
                    limit.toMillis(), () -> stop("it took longer than the timeout of " + limit.toSeconds() + " s"));
        }
    }

    void release() {
        running = null;
        if (deadline != null) {
            deadline.cancel();
        }
    }

    void stop(String why) {
        if (reason == null) {
            reason = why;
        }
        Statement statement = running;
        if (statement == null) {
            return;
        }
        aborts.add(later(GRACE_MILLIS, this::abort));
        try {
            String method = server.cancelMethod();
            if (method == null
                    || Stream.of(connection.getClass().getMethods())
                            .noneMatch(each -> each.getName().equals(method))) {
                statement.cancel();
            } else {
                connection.getClass().getMethod(method).invoke(connection);
            }
        } catch (SQLException | ReflectiveOperationException refused) {
            abort();
        }
    }

    /** Allows work again, once that which was stopped has ended. */
    void resume() {
        aborts.forEach(TimerTask::cancel);
        aborts.clear();
        reason = null;
    }

    synchronized void close() {
        closed = true;
        timer.cancel();
        try {
            if (earlierNetworkTimeout != null) {
                connection.setNetworkTimeout(Runnable::run, earlierNetworkTimeout);
            }
        } catch (SQLException alreadyGone) {
            // No pool will hand it on.
        }
    }

    private void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException alreadyGone) {
            // The reader finds out by itself.
        }
    }

    private synchronized TimerTask later(long millis, Runnable action) {
        var task = new TimerTask() {
            @Override
            public void run() {
                action.run();
            }
        };
        if (!closed) {
            timer.schedule(task, millis);
        }
        return task;
    }
}
