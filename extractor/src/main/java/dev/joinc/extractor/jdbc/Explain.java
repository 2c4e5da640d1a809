package dev.joinc.extractor.jdbc;

import dev.joinc.dialects.JdbcDialect;
import dev.joinc.extractor.ExtractorFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** Asks a database for its plan for a query. */
record Explain(Database database, Failures failures) {
    /** The plan, line by line; nothing if the login may not see it. */
    Optional<List<String>> plan(Connection connection, String doing, String query)
            throws SQLException, ExtractorFailure {
        var lines = new ArrayList<String>();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : failures.server().explain(query)) {
                lines.addAll(database.statements()
                        .watched(
                                doing, new BoundSql(sql, List.of()), statement, watched -> allResults(statement, sql)));
            }
            return Optional.of(lines);
        } catch (SQLException error) {
            if (failures.cause(error) != JdbcDialect.Cause.PERMISSION) {
                throw error;
            }
            return Optional.empty();
        }
    }

    private static List<String> allResults(Statement statement, String sql) throws SQLException {
        var lines = new ArrayList<String>();
        for (boolean hasRows = statement.execute(sql);
                hasRows || statement.getUpdateCount() >= 0;
                hasRows = statement.getMoreResults()) {
            ResultSet rows = hasRows ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                var line = new StringJoiner("  ");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    line.add(Objects.requireNonNullElse(rows.getString(i), ""));
                }
                line.toString().lines().forEach(lines::add);
            }
        }
        return lines;
    }
}
