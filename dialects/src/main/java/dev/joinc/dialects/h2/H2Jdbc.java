package dev.joinc.dialects.h2;

import dev.joinc.dialects.JdbcDialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class H2Jdbc implements JdbcDialect {
    @Override
    public String exampleUrl() {
        return "jdbc:h2:./FILE";
    }

    /** H2 has no read-only transaction. Unless it is lazy, it computes a whole result before the first row. */
    @Override
    public List<String> beginReading() {
        return List.of(
                "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SERIALIZABLE",
                "SET LAZY_QUERY_EXECUTION TRUE");
    }

    @Override
    public List<String> restoreSession(SessionState found) {
        return List.of(
                "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + found.isolationLevel(),
                "SET LAZY_QUERY_EXECUTION FALSE");
    }

    @Override
    public List<String> identityQueries() {
        return List.of("SELECT COALESCE(DATABASE_PATH(), DATABASE())");
    }

    @Override
    public String clockQuery() {
        return "SELECT CAST(LOCALTIMESTAMP(0) AS VARCHAR), LEFT(CAST(CURRENT_TIMESTAMP(0) AT TIME ZONE 'UTC' AS VARCHAR), 19)";
    }

    @Override
    public String synonymsQuery() {
        return "SELECT SYNONYM_NAME, SYNONYM_FOR_SCHEMA, SYNONYM_FOR FROM INFORMATION_SCHEMA.SYNONYMS WHERE"
                + " SYNONYM_SCHEMA = ?";
    }

    @Override
    public String rowEstimateQuery() {
        return """
                SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES
                WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TABLE_TYPE = 'BASE TABLE'""";
    }

    @Override
    public String characterSetQuery() {
        return """
                SELECT 'UTF-16', COALESCE(MAX(SETTING_VALUE), 'OFF') FROM INFORMATION_SCHEMA.SETTINGS
                WHERE SETTING_NAME = 'COLLATION'""";
    }

    @Override
    public String commentsQuery() {
        return """
                SELECT NAME, REMARKS FROM (
                  SELECT TABLE_SCHEMA, TABLE_NAME, '' NAME, REMARKS FROM INFORMATION_SCHEMA.TABLES UNION ALL
                  SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, REMARKS FROM INFORMATION_SCHEMA.COLUMNS)
                WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND REMARKS IS NOT NULL""";
    }

    @Override
    public String uniqueIndexesQuery() {
        return """
                SELECT INDEX_NAME, COLUMN_NAME FROM INFORMATION_SCHEMA.INDEX_COLUMNS
                WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND IS_UNIQUE ORDER BY INDEX_NAME, ORDINAL_POSITION""";
    }

    @Override
    public @Nullable Explanation meaning(int code, String state, String message) {
        return switch (code) {
            case 40001 -> Cause.DEADLOCK.usual();
            case 90096 -> Cause.PERMISSION.usual();
            case 90020, 90067, 90146 -> Cause.CONNECTION.usual();
            case 42102, 42103, 42104, 42122 -> Cause.MISSING_OBJECT.usual();
            default -> null;
        };
    }
}
