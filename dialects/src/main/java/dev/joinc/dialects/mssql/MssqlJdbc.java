package dev.joinc.dialects.mssql;

import dev.joinc.compiler.ColumnType;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.JdbcDialect.Cause;
import dev.joinc.dialects.JdbcDialect.Explanation;
import dev.joinc.dialects.JdbcDialect.Privilege;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class MssqlJdbc implements JdbcDialect {
    @Override
    public String exampleUrl() {
        return "jdbc:sqlserver://HOST:1433;databaseName=NAME";
    }

    /**
     * A pool's connection may cut long values, end results early, read what is not committed, treat NULL as a value or turn an overflow into NULL. The language stays,
     * because it is the login's own, and a view that reads dates from text was written for it.
     */
    @Override
    public List<String> pinSession(Map<String, String> settings) {
        return List.of(
                "SET TEXTSIZE 2147483647; SET ROWCOUNT 0; SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
                "SET ANSI_NULLS ON; SET ANSI_WARNINGS ON; SET CONCAT_NULL_YIELDS_NULL ON");
    }

    /**
     * The limits stay off and the ANSI options on, as on a new connection. The driver takes implicit transactions to be on for as long as
     * auto-commit is off.
     */
    @Override
    public List<String> restoreSession(SessionState found) {
        return List.of("SET TRANSACTION ISOLATION LEVEL " + found.isolationLevel(), "SET IMPLICIT_TRANSACTIONS ON");
    }

    /** There is no read-only transaction. */
    @Override
    public List<String> beginReading() {
        return List.of();
    }

    @Override
    public List<String> identityQueries() {
        return List.of("SELECT DB_NAME(), CAST(SERVERPROPERTY('ServerName') AS nvarchar(128))");
    }

    /** The editions from 5 on are Azure's, where the server's name stays after a failover. */
    @Override
    public String replicaGroupQuery() {
        return """
                SELECT name, group_database_id FROM sys.databases
                WHERE name = DB_NAME() AND group_database_id IS NOT NULL AND CAST(SERVERPROPERTY('EngineEdition') AS int) < 5""";
    }

    /** Each start makes tempdb anew, and each restore to an earlier point begins a recovery fork. */
    @Override
    public String historyQuery() {
        return """
                SELECT CONVERT(varchar(23), d.create_date, 121), r.database_guid, r.recovery_fork_guid
                FROM sys.databases d, sys.database_recovery_status r WHERE d.name = 'tempdb' AND r.database_id = DB_ID()""";
    }

    @Override
    public Map<String, ColumnType> rowVersion(Map<String, ColumnType> columns, boolean partitioned) {
        return columns.entrySet().stream()
                .filter(column -> column.getValue().has(ColumnType.Trait.WRITE_COUNTER))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /**
     * ALTER TABLE can round values, and a second one can bring back the old type, so the table's own change date counts.
     * The legacy large types (34, 35 and 99) can be written through a pointer, and a file stream through the file system.
     * The text of a CLR type (240) comes from its assembly.
     */
    @Override
    public String storedColumnsQuery() {
        return """
                SELECT t.object_id, c.name,
                  CASE WHEN c.is_computed = 0 AND c.is_filestream = 0 AND c.system_type_id NOT IN (34, 35, 99, 240)
                  THEN CONVERT(varchar(10), c.column_id) + ' ' + CONVERT(varchar(23), t.modify_date, 121) END
                FROM sys.tables t JOIN sys.columns c ON c.object_id = t.object_id
                WHERE t.object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))""";
    }

    @Override
    public String clockQuery() {
        return "SELECT CONVERT(varchar(19), GETDATE(), 120), CONVERT(varchar(19), GETUTCDATE(), 120)";
    }

    /**
     * Without VIEW DEFINITION a login sees no policy, and gets no error. See
     * https://learn.microsoft.com/en-us/sql/relational-databases/system-catalog-views/sys-security-predicates-transact-sql.
     */
    @Override
    public String rowSecurityQuery() {
        return """
                SELECT p.name FROM sys.security_predicates f JOIN sys.security_policies p ON p.object_id = f.object_id
                WHERE f.target_object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))
                  AND f.predicate_type = 0 AND p.is_enabled = 1""";
    }

    /**
     * A column that is computed from a masked one is masked too, so each computed column counts. Before SQL Server 2022
     * UNMASK is not a permission on columns, and the question about it gives NULL.
     */
    @Override
    public String maskedColumnsQuery() {
        return """
                SELECT c.name, MIN(COALESCE(HAS_PERMS_BY_NAME(t.name, 'OBJECT', 'UNMASK', m.name, 'COLUMN'),
                  HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'UNMASK'), 0))
                FROM (SELECT QUOTENAME(?) + '.' + QUOTENAME(?) AS name) t
                JOIN sys.columns m ON m.object_id = OBJECT_ID(t.name) AND m.is_masked = 1
                JOIN sys.columns c ON c.object_id = m.object_id AND (c.column_id = m.column_id OR c.is_computed = 1)
                GROUP BY c.name""";
    }

    @Override
    public String viewQuery() {
        return "SELECT name FROM sys.objects WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?)) AND type = 'V'";
    }

    /**
     * A reference has no ID if it leaves the database. An ambiguous one without an ID is a method of a column, as in
     * {@code t.doc.value(...)}.
     */
    @Override
    public String dependenciesQuery() {
        return """
                SELECT OBJECT_SCHEMA_NAME(base_id), OBJECT_NAME(base_id) FROM (
                  SELECT referencing_id AS id, referenced_id AS base_id FROM sys.sql_expression_dependencies
                  WHERE referencing_class = 1 AND referenced_class = 1 AND (referenced_id IS NOT NULL OR is_ambiguous = 0)
                  UNION SELECT object_id, CASE WHEN PARSENAME(base_object_name, 4) IS NULL
                    AND COALESCE(PARSENAME(base_object_name, 3), DB_NAME()) = DB_NAME() THEN OBJECT_ID(base_object_name) END
                  FROM sys.synonyms) d
                WHERE id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))""";
    }

    /** A synonym for a table in another database has no keys that could be read here. */
    @Override
    public String synonymsQuery() {
        return """
                SELECT name, OBJECT_SCHEMA_NAME(local_id), OBJECT_NAME(local_id)
                FROM (SELECT name, schema_id,
                        CASE WHEN PARSENAME(base_object_name, 4) IS NULL
                          AND COALESCE(PARSENAME(base_object_name, 3), DB_NAME()) = DB_NAME()
                          THEN OBJECT_ID(base_object_name) END AS local_id
                      FROM sys.synonyms) s
                WHERE SCHEMA_NAME(schema_id) = ?""";
    }

    @Override
    public String unenforcedKeysQuery() {
        return """
                SELECT name FROM sys.foreign_keys
                WHERE parent_object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))
                AND (is_disabled = 1 OR is_not_trusted = 1)""";
    }

    /** Here a timestamp is a binary counter. */
    @Override
    public String typeName(String reported) {
        return reported.equalsIgnoreCase("timestamp") ? "rowversion" : reported.replace(" identity", "");
    }

    @Override
    public List<String> explain(String sql) {
        return List.of("SET SHOWPLAN_TEXT ON", sql);
    }

    /**
     * The level must be set by a plain statement, while no transaction is open. See
     * https://learn.microsoft.com/en-us/sql/t-sql/statements/set-transaction-isolation-level-transact-sql.
     */
    @Override
    public String snapshotQuery() {
        return """
                SELECT 'SET IMPLICIT_TRANSACTIONS ON; SET TRANSACTION ISOLATION LEVEL SNAPSHOT' FROM sys.databases
                WHERE name = DB_NAME() AND snapshot_isolation_state = 1""";
    }

    @Override
    public String statementSnapshotQuery() {
        return "SELECT name FROM sys.databases WHERE name = DB_NAME() AND is_read_committed_snapshot_on = 1";
    }

    /** A read-only replica cannot be trusted to know the transactions that are open on its primary. */
    @Override
    public String openRowVersionQuery() {
        return """
                SELECT CAST(MIN_ACTIVE_ROWVERSION() AS bigint)
                WHERE CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)) = 'READ_WRITE'""";
    }

    /** A memory-optimized table refuses a snapshot, and READ COMMITTED within a transaction. */
    @Override
    public String autoCommitQuery() {
        return """
                SELECT 'SET IMPLICIT_TRANSACTIONS OFF; SET TRANSACTION ISOLATION LEVEL READ COMMITTED' FROM sys.tables
                WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?)) AND is_memory_optimized = 1""";
    }

    /** Index 0 is the heap and 1 the clustered index. An indexed view has one too, but cannot be sampled. */
    @Override
    public String rowEstimateQuery() {
        return """
                SELECT SUM(p.rows) FROM sys.partitions p JOIN sys.tables t ON t.object_id = p.object_id
                WHERE t.object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?)) AND p.index_id IN (0, 1)""";
    }

    @Override
    public String characterSetQuery() {
        return """
                SELECT 'code page ' + CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS varchar(10)), collation_name
                FROM sys.databases WHERE name = DB_NAME()""";
    }

    @Override
    public String lowCompatibilityQuery() {
        return "SELECT compatibility_level FROM sys.databases WHERE name = DB_NAME() AND compatibility_level < "
                + MssqlDialect.LEVEL_WITH_JSON;
    }

    @Override
    public String collationsQuery() {
        return """
                SELECT name, collation_name FROM sys.columns WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))
                  AND collation_name <> CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128))""";
    }

    @Override
    public String tablesQuery() {
        return "SELECT name FROM sys.objects WHERE SCHEMA_NAME(schema_id) = ? AND type IN ('U', 'V')";
    }

    @Override
    public String hiddenColumnsQuery() {
        return """
                SELECT name FROM sys.columns WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?)) AND is_hidden = 1
                ORDER BY column_id""";
    }

    @Override
    public String grantedColumnsQuery() {
        return """
                SELECT c.name FROM (SELECT QUOTENAME(?) + '.' + QUOTENAME(?) AS name) t
                JOIN sys.columns c ON c.object_id = OBJECT_ID(t.name)
                WHERE HAS_PERMS_BY_NAME(t.name, 'OBJECT', 'SELECT') = 0
                  AND HAS_PERMS_BY_NAME(t.name, 'OBJECT', 'SELECT', c.name, 'COLUMN') = 1
                ORDER BY c.column_id""";
    }

    @Override
    public String commentsQuery() {
        return """
                SELECT c.name, CAST(p.value AS nvarchar(4000)) FROM sys.extended_properties p
                LEFT JOIN sys.columns c ON c.object_id = p.major_id AND c.column_id = p.minor_id
                WHERE p.class = 1 AND p.name = 'MS_Description' AND p.major_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))""";
    }

    @Override
    public String uniqueIndexesQuery() {
        return """
                SELECT i.name, c.name FROM sys.indexes i
                JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
                JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
                WHERE i.object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))
                  AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0
                ORDER BY i.name, k.key_ordinal""";
    }

    @Override
    public List<Privilege> privileges() {
        return List.of(
                ofDatabase(explainPrivilege(), "check --plan"),
                ofDatabase("VIEW DEFINITION", Privilege.FOR_POLICIES),
                Privilege.toRead("sys.sql_expression_dependencies", Privilege.FOR_VIEWS));
    }

    @Override
    public String explainPrivilege() {
        return "SHOWPLAN";
    }

    @Override
    public List<String> endExplain() {
        return List.of("SET SHOWPLAN_TEXT OFF");
    }

    @Override
    public boolean isVariant(ColumnType type) {
        return type.name().equals("SQL_VARIANT");
    }

    @Override
    public @Nullable Explanation meaning(int code, String state, String message) {
        return switch (code) {
            case 18456 -> Cause.LOGIN.usual();
            case 4060 ->
                Cause.SETTING.because(
                        "the database cannot be opened. Check databaseName in the URL, and that the login has a user in it.");
            case 18486, 18487, 18488 ->
                Cause.SETTING.because("the login is locked, or its password must be changed. Ask an administrator.");
            case 229, 230, 262 -> Cause.PERMISSION.usual();
            case 207, 208 -> Cause.MISSING_OBJECT.usual();
            case 241, 242, 245, 8114, 8115 -> Cause.DATA.usual();
            case 468 -> Cause.COLLATION.usual();
            case 3952 ->
                Cause.SETTING.because(
                        "it reads another database, which allows no snapshot. Allow snapshot isolation there, or pass --no-snapshot.");
            case 41332, 41359, 41368 ->
                Cause.SETTING.because(
                        "it reads a memory-optimized table in a way that the server refuses. Have MEMORY_OPTIMIZED_ELEVATE_TO_SNAPSHOT turned on for the database, and pass --no-snapshot.");
            case 8649 -> Cause.LIMIT.usual();
            case 3958, 3966 -> Cause.SNAPSHOT.usual();
            case 3961 -> Cause.DDL.usual();
            case 1205 ->
                Cause.DEADLOCK.because(
                        "it lost a deadlock with a writer. Have ALLOW_SNAPSHOT_ISOLATION turned on for the database.");
            case 1222 ->
                Cause.SETTING.because(
                        "it lost to a writer's locks. Have ALLOW_SNAPSHOT_ISOLATION turned on for the database.");
            case 701, 1105, 8623, 8632 -> Cause.RESOURCES.usual();
            default ->
                message.contains("trustServerCertificate")
                        ? Cause.SETTING.because(
                                "no encrypted connection could be made. Have Java trust the server's certificate or, on a network that you trust, add trustServerCertificate=true to the URL.")
                        : null;
        };
    }

    private static Privilege ofDatabase(String name, String neededFor) {
        return new Privilege(
                name,
                neededFor,
                "SELECT 1 WHERE HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', '" + name + "') = 1");
    }
}
