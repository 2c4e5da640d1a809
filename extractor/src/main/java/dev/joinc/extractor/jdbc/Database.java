package dev.joinc.extractor.jdbc;

import static java.util.Objects.requireNonNull;

import dev.joinc.Dialect;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.grammar.Excerpt;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection that only reads, in one transaction. One thread uses it at a time; any thread may call {@link #cancel}.
 */
public final class Database implements AutoCloseable {
    private static final String BEGINNING = "Starting a read-only transaction";

    private final Dialect dialect;
    private final JdbcDialect server;
    private final Failures failures;
    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final Object loggingIn = new Object();
    private @Nullable ExtractorFailure refusedLogin;
    private volatile Session session;
    private volatile Runnable onCancel = () -> {};
    private @Nullable Opener opener;
    private @Nullable Duration timeout;
    private @Nullable String sapClient;
    private List<String> opening = List.of();
    private boolean confidential;
    private boolean wantsSnapshot = true;
    private @Nullable Consumer<String> log;

    /**
     * Work on a result or connection.
     *
     * @param <S> what it works on
     * @param <T> its result
     */
    @FunctionalInterface
    public interface Work<S, T> {
        /** Does the work. */
        T apply(S subject) throws SQLException, ExtractorFailure;
    }

    /** Gives connections to one database, as {@code DataSource::getConnection} does. */
    @FunctionalInterface
    public interface Connector {
        /** Opens another connection. It may be called on any thread. */
        Connection open() throws SQLException;
    }

    /** Logs in once more. */
    @FunctionalInterface
    interface Opener {
        Database open() throws ExtractorFailure;
    }

    private Database(Connection connection, Dialect dialect, Failures failures) {
        this.dialect = dialect;
        this.server = failures.server();
        this.failures = failures;
        this.session = new Session(connection, server);
    }

    /** Takes over a connection: it starts a read-only transaction, and closes the connection in the end. */
    public static Database over(Connection connection, Dialect dialect) throws ExtractorFailure {
        return over(connection, dialect, failuresOf(dialect));
    }

    /** Opens one connection now, and more while a job has several readers. */
    public static Database connect(Connector connector, Dialect dialect) throws ExtractorFailure {
        try {
            return over(connector.open(), dialect).openingMoreWith(() -> connect(connector, dialect));
        } catch (SQLException error) {
            throw failuresOf(dialect).restate("Connecting to " + dialect.rules().displayName(), error, false, null);
        }
    }

    private static Failures failuresOf(Dialect dialect) {
        return new Failures(JdbcDialect.of(dialect.rules()), Secrets.of("", null));
    }

    static Database over(Connection connection, Dialect dialect, Failures failures) throws ExtractorFailure {
        var database = new Database(connection, dialect, failures);
        try {
            database.use(BEGINNING, unused -> {
                database.session.takeOver();
                return database.statements().execute(BEGINNING, database.server.beginReading());
            });
        } catch (ExtractorFailure failure) {
            database.close();
            throw failure;
        }
        return database;
    }

    /** The dialect that this database speaks. */
    public Dialect dialect() {
        return dialect;
    }

    /** Stops any statement that takes longer than this, with the reading of its rows. */
    public void setTimeout(Duration limit) {
        timeout = limit;
        session.canceller().setTimeout(limit);
    }

    /**
     * Sets the SAP client that HANA's views test.
     *
     * @throws IllegalArgumentException if it is not three digits, or the database is not HANA
     */
    public void setSapClient(String client) throws ExtractorFailure {
        List<String> statements = server.setClient(client);
        if (!client.matches("[0-9]{3}") || statements.isEmpty()) {
            throw new IllegalArgumentException("An SAP client is three digits, and only HANA has a use for one.");
        }
        use("Setting the SAP client", unused -> statements().execute(BEGINNING, statements));
        sapClient = client;
    }

    /** Keeps runs on SQL Server from asking for a snapshot, which makes its version store grow. */
    public void avoidSnapshots() {
        wantsSnapshot = false;
    }

    /** It is another one after {@link #recover}. */
    Connection connection() {
        return session.connection();
    }

    JdbcDialect server() {
        return server;
    }

    /** Whether a snapshot is asked for where that is a choice. */
    public boolean wantsSnapshot() {
        return wantsSnapshot;
    }

    /** From now on, tells of each statement that has ended, with its time. It may be called on any thread. */
    public void logStatements(Consumer<String> lines) {
        log = lines;
    }

    /** Restates the error that reading a value gave. */
    public ExtractorFailure unreadable(String table, String column, SQLException error) {
        ExtractorFailure failure = failures.restate(
                "Reading the column " + Excerpt.of(column) + " of " + Excerpt.of(table),
                error,
                confidential,
                "one of its values cannot be read. Mend it in the source, leave the column out, or convert it in a view.");
        return failure.code().isRetryable() ? failure : failure.as(FailureCode.UNREADABLE_VALUE);
    }

    /** From now on, withholds the text of database errors that could quote a stored value. */
    public void keepValuesOutOfErrors() {
        confidential = true;
    }

    /** Whether messages must not quote a stored value. */
    public boolean keepsValuesOutOfErrors() {
        return confidential;
    }

    /** Stops the running statement on the server, and those of a job's other readers, and refuses further ones. */
    public void cancel() {
        cancelled.countDown();
        stop();
        onCancel.run();
    }

    /** Fails if {@link #cancel} has been called, or is called within some time. */
    public void requireNotCancelled(String doing, Duration wait) throws ExtractorFailure {
        try {
            if (wait.isZero() ? cancelled.getCount() > 0 : !cancelled.await(wait.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            cancel();
        }
        throw new ExtractorFailure(FailureCode.STOPPED, doing + " stopped, because it was cancelled.");
    }

    /** Stops only this connection. */
    void stop() {
        session.canceller().stop("it was cancelled");
    }

    void onCancel(Runnable action) {
        onCancel = action;
    }

    Database openingMoreWith(Opener more) {
        opener = more;
        return this;
    }

    /** Whether it has a way to log in once more. */
    public boolean canOpenAnother() {
        return opener != null;
    }

    /** A new connection with the settings of this one. */
    Database another() throws ExtractorFailure {
        Database other = logIn();
        other.confidential = confidential;
        other.log = log;
        other.wantsSnapshot = wantsSnapshot;
        try {
            if (timeout != null) {
                other.setTimeout(timeout);
            }
            if (sapClient != null) {
                other.setSapClient(sapClient);
            }
            return other;
        } catch (ExtractorFailure failure) {
            other.close();
            throw failure;
        }
    }

    /** Lets go of its snapshot and its locks, if the server is still there. */
    public void rest() {
        try {
            session.endTransaction();
        } catch (SQLException lost) {
            // The server has let go of them itself.
        }
    }

    /** Starts a new transaction after any failure. It logs in again if the connection is lost, and says whether it was. */
    public boolean recover() throws ExtractorFailure {
        session.canceller().resume();
        requireNotCancelled("Reading", Duration.ZERO);
        try {
            restart(List.of());
            return false;
        } catch (ExtractorFailure lost) {
            requireNotCancelled("Reading", Duration.ZERO);
            if (opener == null) {
                throw lost;
            }
            // A pool may have no other connection to give.
            session.close();
            session = another().session;
            requireNotCancelled("Reading", Duration.ZERO);
            return true;
        }
    }

    /** A few refusals can lock an account, so logins take turns, and none follows one that was refused. */
    private Database logIn() throws ExtractorFailure {
        synchronized (loggingIn) {
            if (refusedLogin != null) {
                throw refusedLogin;
            }
            try {
                return requireNonNull(opener).open();
            } catch (ExtractorFailure failure) {
                refusedLogin = failure.code() == FailureCode.LOGIN_REFUSED ? failure : null;
                throw failure;
            }
        }
    }

    /** Fails if the work has been cancelled or has timed out. */
    public void requireRunning(String doing) throws ExtractorFailure {
        statements().requireRunning(doing);
    }

    /**
     * Runs a query in bound form.
     *
     * @param doing what it is for, as the start of a sentence
     */
    public <T> T query(String doing, BoundSql query, int fetchSize, Work<ResultSet, T> reader) throws ExtractorFailure {
        return use(doing, unused -> statements().prepared(doing, query, fetchSize, reader));
    }

    /** The one number that a query returns; 0 for NULL. With a fetch size, PostgreSQL would use no parallel workers. */
    public long number(String doing, BoundSql query) throws ExtractorFailure {
        return query(doing, query, 0, rows -> rows.next() ? rows.getLong(1) : 0L);
    }

    /**
     * The database's own plan for a query, line by line; nothing if the login may not see it. This starts a new
     * transaction with the locks and settings of the present one.
     */
    public Optional<List<String>> plan(String doing, String query) throws ExtractorFailure {
        Optional<List<String>> plan =
                use(doing, connection -> new Explain(this, failures).plan(connection, doing, query));
        use(doing, unused -> statements().execute(BEGINNING, server.endExplain()));
        restart(opening);
        return plan;
    }

    /** The server's product and version, and the driver's. */
    public List<String> versions() throws ExtractorFailure {
        return use("Asking for the version", connection -> {
            DatabaseMetaData about = connection.getMetaData();
            return List.of(
                    about.getDatabaseProductName() + " "
                            + about.getDatabaseProductVersion().replaceAll("\\s+", " "),
                    about.getDriverName() + " " + about.getDriverVersion());
        });
    }

    /** Ends the transaction, puts the session's settings back, and closes the connection. */
    @Override
    public void close() {
        session.close();
    }

    /** Ends the transaction and starts another, with some statements before its first query. */
    public void restart(List<String> statements) throws ExtractorFailure {
        opening = List.copyOf(statements);
        restart(
                Stream.concat(server.beginReading().stream(), statements.stream())
                        .toList(),
                List.of());
    }

    /** Ends the transaction, and starts another in a way of the caller's, which some statements must undo. */
    void restart(List<String> beginning, List<String> undo) throws ExtractorFailure {
        use(BEGINNING, connection -> {
            session.endTransaction();
            statements().execute(BEGINNING, beginning);
            session.endWith(undo);
            return connection;
        });
    }

    /** The rows of one of the {@link JdbcDialect}'s queries, as text; none if the server has no such query. */
    public List<List<String>> ask(String doing, @Nullable String sql, String... names) throws ExtractorFailure {
        return use(doing, unused -> rows(doing, sql, names));
    }

    /**
     * The same for a question that a run can do without. If the login may not ask it or the server does not know it,
     * there are no rows and a new transaction starts.
     */
    public List<List<String>> askIfPossible(String doing, @Nullable String sql, String... names)
            throws ExtractorFailure {
        return answer(doing, sql, names).orElse(List.of());
    }

    /** The same, with nothing in the place of the rows if the question is refused. */
    Optional<List<List<String>>> answer(String doing, @Nullable String sql, String... names) throws ExtractorFailure {
        return use(doing, unused -> {
            try {
                return Optional.of(rows(doing, sql, names));
            } catch (SQLException refused) {
                if (failures.cause(refused) == JdbcDialect.Cause.CONNECTION) {
                    throw refused;
                }
                restart(List.of());
                return Optional.empty();
            }
        });
    }

    List<List<String>> rows(String doing, @Nullable String sql, String... names) throws SQLException, ExtractorFailure {
        return sql == null
                ? List.of()
                : statements().prepared(doing, new BoundSql(sql, List.of((Object[]) names)), 0, Metadata::rows);
    }

    <T> T use(String doing, Work<Connection, T> work) throws ExtractorFailure {
        requireRunning(doing);
        try {
            return work.apply(connection());
        } catch (SQLException error) {
            requireRunning(doing);
            throw failures.restate(doing, error, confidential, null);
        }
    }

    Statements statements() {
        return new Statements(session, log, confidential);
    }
}
