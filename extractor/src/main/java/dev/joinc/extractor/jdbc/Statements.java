package dev.joinc.extractor.jdbc;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs every statement of a connection, so that it can be cancelled and is logged. */
record Statements(Session session, @Nullable Consumer<String> log, boolean confidential) {
    void requireRunning(String doing) throws ExtractorFailure {
        String reason = session.canceller().reason();
        if (reason != null) {
            throw new ExtractorFailure(FailureCode.STOPPED, doing + " stopped, because " + reason + ".");
        }
    }

    <T> T watched(String doing, BoundSql sql, Statement statement, Database.Work<Statement, T> work)
            throws SQLException, ExtractorFailure {
        long start = System.nanoTime();
        session.canceller().watch(statement);
        try {
            requireRunning(doing);
            return work.apply(statement);
        } catch (ExtractorFailure | RuntimeException abandoned) {
            // Some drivers would read all the remaining rows before they close.
            if (!(abandoned instanceof ExtractorFailure known && known.code() == FailureCode.SNAPSHOT_LOST)) {
                session.canceller().stop("an earlier step failed");
            }
            throw abandoned;
        } finally {
            session.canceller().release();
            if (log != null) {
                log.accept((System.nanoTime() - start) / 1_000_000 + " ms: " + sql.describe(confidential));
            }
        }
    }

    <T> T prepared(String doing, BoundSql query, int fetchSize, Database.Work<ResultSet, T> reader)
            throws SQLException, ExtractorFailure {
        try (PreparedStatement statement = session.connection()
                .prepareStatement(query.text(), ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
            statement.setFetchSize(fetchSize);
            for (int i = 0; i < query.binds().size(); i++) {
                statement.setObject(i + 1, query.binds().get(i));
            }
            return watched(doing, query, statement, watched -> reader.apply(statement.executeQuery()));
        }
    }

    /** A lock can take long to get, so each statement is open to a cancel. */
    Connection execute(String doing, List<String> statements) throws SQLException, ExtractorFailure {
        Connection connection = session.connection();
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                watched(doing, new BoundSql(sql, List.of()), statement, watched -> watched.execute(sql));
            }
        }
        return connection;
    }
}
