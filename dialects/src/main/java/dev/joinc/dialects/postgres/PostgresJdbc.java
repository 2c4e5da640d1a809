package dev.joinc.dialects.postgres;

import dev.joinc.compiler.ColumnType;
import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.JdbcDialect.Cause;
import dev.joinc.dialects.JdbcDialect.Explanation;
import dev.joinc.dialects.JdbcDialect.Privilege;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class PostgresJdbc implements JdbcDialect {
    @Override
    public String exampleUrl() {
        return "jdbc:postgresql://HOST:5432/DATABASE";
    }

    /**
     * The transaction is idle while a delta is merged, which can take longer than a server allows. The next settings
     * shape the text of floats, intervals, bytes and names, also within arrays and records. The last one would let an
     * index leave out rows. lc_monetary stays, because it says where the point of a stored amount is.
     */
    @Override
    public List<String> beginReading() {
        return List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", """
                SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL extra_float_digits = 3;
                SET LOCAL IntervalStyle = postgres; SET LOCAL bytea_output = hex; SET LOCAL quote_all_identifiers = off;
                SET LOCAL gin_fuzzy_search_limit = 0""");
    }

    /**
     * The server takes the setting of the login in this database, then the login's, the database's, that of all logins,
     * its command line, and last its files. Few logins may read those two. For the others the zone of the log is a guess,
     * because initdb writes the same zone for both.
     */
    @Override
    public List<String> zoneQueries() {
        return List.of("""
                SELECT format('SET LOCAL TimeZone = %L', substr(setting, length('timezone=') + 1)), NULL
                FROM pg_catalog.pg_db_role_setting, unnest(setconfig) AS setting
                WHERE setting ILIKE 'timezone=%'
                 AND setrole IN (0, (SELECT oid FROM pg_catalog.pg_roles WHERE rolname = session_user))
                 AND setdatabase IN (0, (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database()))
                ORDER BY setrole = 0, setdatabase = 0""", """
                SELECT format('SET LOCAL TimeZone = %L', zone), zone FROM current_setting('log_timezone') AS zone
                WHERE NOT (has_function_privilege('pg_catalog.pg_show_all_file_settings()', 'EXECUTE')
                 AND has_function_privilege('pg_catalog.pg_read_file(text)', 'EXECUTE'))""", """
                SELECT format('SET LOCAL TimeZone = %L', coalesce(
                 (regexp_match(pg_catalog.pg_read_file('postmaster.opts'), '^.*"(-c|--|)timezone=([^"]*)"', 'i'))[2],
                 (SELECT setting FROM pg_catalog.pg_show_all_file_settings()
                  WHERE lower(name) = 'timezone' AND error IS NULL ORDER BY seqno DESC LIMIT 1),
                 (SELECT boot_val FROM pg_catalog.pg_settings WHERE name = 'TimeZone'))), NULL""");
    }

    /**
     * A change to a table that waits for the first connection's lock holds up the others, for which the first waits in
     * turn. The server cannot see that circle, so a timeout has to end it.
     */
    @Override
    public Sharing sharing() {
        return new Sharing(
                "SELECT pg_catalog.pg_export_snapshot()",
                name -> Stream.concat(
                                beginReading().stream(),
                                Stream.of(
                                        "SET TRANSACTION SNAPSHOT " + PostgresDialect.string(name),
                                        "SET LOCAL lock_timeout = '1min'"))
                        .toList(),
                false,
                false,
                List.of());
    }

    /** The count of live rows needs no ANALYZE, but a standby does not have it. Neither figure takes a lock. */
    @Override
    public String rowEstimateQuery() {
        return """
                WITH RECURSIVE tree (id) AS (
                  SELECT t.oid FROM pg_catalog.pg_class t JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                  WHERE s.nspname = ? AND t.relname = ?
                  UNION SELECT i.inhrelid FROM pg_catalog.pg_inherits i JOIN tree ON i.inhparent = tree.id)
                SELECT sum(greatest(t.reltuples::bigint, pg_stat_get_live_tuples(t.oid)))
                FROM tree JOIN pg_catalog.pg_class t ON t.oid = tree.id WHERE t.relkind IN ('r', 'm')""";
    }

    /** A range of ctid reads only its blocks from version 14. A foreign partition has a snapshot of its own. */
    @Override
    public String rowPositionQuery() {
        return """
                SELECT 'ctid' FROM pg_catalog.pg_class t JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                WHERE s.nspname = ? AND t.relname = ? AND t.relkind IN ('r', 'm', 'p')
                  AND has_table_privilege(t.oid, 'SELECT') AND current_setting('server_version_num')::int >= 140000
                  AND NOT EXISTS (SELECT FROM pg_catalog.pg_am WHERE oid = t.relam AND amname <> 'heap')
                  AND NOT (t.relhassubclass AND EXISTS (
                    SELECT FROM pg_catalog.pg_inherits JOIN pg_catalog.pg_foreign_table ON ftrelid = inhrelid))""";
    }

    /** The cluster's identifier is shared by its standbys. Some hosts take away the right to ask for it. */
    @Override
    public List<String> identityQueries() {
        return List.of(
                "SELECT current_database(), system_identifier FROM pg_catalog.pg_control_system()",
                "SELECT datname, oid, inet_server_addr() FROM pg_catalog.pg_database WHERE datname = current_database()");
    }

    /** A crash can lose a commit that readers have seen, and restarts no postmaster. It does reset the statistics. */
    @Override
    public String historyQuery() {
        return """
                SELECT extract(epoch FROM pg_postmaster_start_time()), extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time()),
                  system_identifier, timeline_id, pg_is_in_recovery(), oid
                FROM pg_catalog.pg_control_system(), pg_catalog.pg_control_checkpoint(), pg_catalog.pg_database
                WHERE datname = current_database() AND current_setting('server_version_num')::int >= 120000""";
    }

    /** One transaction may have filled two partitions, of which one later takes the other's place. */
    @Override
    public Map<String, ColumnType> rowVersion(Map<String, ColumnType> columns, boolean partitioned) {
        ColumnType number = ColumnType.parse("BIGINT").with(ColumnType.Trait.PSEUDOCOLUMN);
        return partitioned ? Map.of("xmin", number, "tableoid", number) : Map.of("xmin", number);
    }

    /**
     * A foreign table has no xmin, and column grants do not cover it. The text of any other type than these follows a
     * setting or a catalog, as an enum's does. A dropped column's number is never used again.
     */
    @Override
    public String storedColumnsQuery() {
        return """
                WITH RECURSIVE tree (id) AS (
                  SELECT t.oid FROM pg_catalog.pg_class t JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                  WHERE s.nspname = ? AND t.relname = ? AND has_table_privilege(t.oid, 'SELECT')
                  UNION SELECT i.inhrelid FROM pg_catalog.pg_inherits i JOIN tree ON i.inhparent = tree.id)
                SELECT t.oid, a.attname,
                  CASE WHEN (t.relkind = 'p' OR (t.relkind = 'r' AND m.amname = 'heap')) AND a.attgenerated = ''
                    AND y.typnamespace = 'pg_catalog'::regnamespace AND y.typname IN ('bool', 'int2', 'int4', 'int8',
                      'numeric', 'float4', 'float8', 'text', 'varchar', 'bpchar', 'name', 'date', 'time', 'timetz', 'timestamp',
                      'timestamptz', 'uuid', 'bytea', 'json', 'jsonb', 'inet', 'cidr', 'macaddr', 'bit', 'varbit',
                      '_bool', '_int2', '_int4', '_int8', '_numeric', '_text', '_varchar', '_uuid')
                  THEN concat_ws(' ', a.attnum, a.atttypid, a.atttypmod) END
                FROM tree JOIN pg_catalog.pg_class t ON t.oid = tree.id LEFT JOIN pg_catalog.pg_am m ON m.oid = t.relam
                JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
                JOIN pg_catalog.pg_type y ON y.oid = a.atttypid""";
    }

    @Override
    public String clockQuery() {
        return """
                SELECT to_char(now(), 'YYYY-MM-DD HH24:MI:SS'),
                  to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS')""";
    }

    /**
     * A snapshot that is older than a TRUNCATE sees the table empty. The lock also covers a table's partitions and a
     * view's tables.
     */
    @Override
    public String lockQuery() {
        return """
                SELECT lock, lock || ' NOWAIT' FROM pg_catalog.pg_class t
                JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                CROSS JOIN format('LOCK TABLE %I.%I IN ACCESS SHARE MODE', s.nspname, t.relname) AS lock
                WHERE s.nspname = ? AND t.relname = ? AND t.relkind IN ('r', 'p', 'v')
                  AND has_table_privilege(t.oid, 'SELECT')""";
    }

    @Override
    public String forbidHiddenRows() {
        return "SET LOCAL row_security = off";
    }

    @Override
    public String rowSecurityQuery() {
        return """
                SELECT t.relname FROM pg_catalog.pg_class t JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                WHERE s.nspname = ? AND t.relname = ? AND row_security_active(t.oid)""";
    }

    @Override
    public String unenforcedKeysQuery() {
        return """
                SELECT k.conname FROM pg_catalog.pg_constraint k
                JOIN pg_catalog.pg_class t ON t.oid = k.conrelid
                JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                WHERE s.nspname = ? AND t.relname = ? AND k.contype = 'f' AND NOT k.convalidated""";
    }

    @Override
    public boolean fetchesLargeValuesWhole() {
        return true;
    }

    /** The driver insists on the ISO date style. */
    @Override
    public boolean printsValuesExactly() {
        return true;
    }

    @Override
    public String cancelMethod() {
        return "cancelQuery";
    }

    /** The snapshot shows a table's old file, and the function its current one. */
    @Override
    public String replacedTablesQuery() {
        return """
                SELECT t.relname FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class t ON t.oid = l.relation
                WHERE l.pid = pg_backend_pid() AND t.relkind = 'r' AND t.relfilenode NOT IN (0, pg_relation_filenode(t.oid))""";
    }

    @Override
    public String grantedColumnsQuery() {
        return """
                SELECT a.attname FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_class t ON t.oid = a.attrelid
                JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                WHERE s.nspname = ? AND t.relname = ? AND a.attnum > 0 AND NOT a.attisdropped
                  AND NOT has_table_privilege(t.oid, 'SELECT') AND has_column_privilege(t.oid, a.attnum, 'SELECT')
                ORDER BY a.attnum""";
    }

    @Override
    public String commentsQuery() {
        return """
                SELECT a.attname, d.description FROM pg_catalog.pg_description d
                JOIN pg_catalog.pg_class t ON t.oid = d.objoid AND t.tableoid = d.classoid
                JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.objsubid
                WHERE s.nspname = ? AND t.relname = ?""";
    }

    @Override
    public String uniqueIndexesQuery() {
        return """
                SELECT i.indexrelid::regclass, a.attname FROM pg_catalog.pg_index i
                JOIN pg_catalog.pg_class t ON t.oid = i.indrelid JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                CROSS JOIN unnest(i.indkey) WITH ORDINALITY k (attnum, place)
                JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum = k.attnum
                WHERE s.nspname = ? AND t.relname = ? AND i.indisunique AND i.indisvalid
                  AND i.indpred IS NULL AND i.indexprs IS NULL AND k.place <= i.indnkeyatts
                ORDER BY 1, k.place""";
    }

    @Override
    public String characterSetQuery() {
        return """
                SELECT pg_encoding_to_char(encoding), datcollate FROM pg_catalog.pg_database
                WHERE datname = current_database()""";
    }

    @Override
    public List<Privilege> privileges() {
        String zone = "finding a time zone that only the server's files name";
        return List.of(
                toExecute("pg_control_system()", "knowing the database again at another address"),
                toExecute("pg_show_all_file_settings()", zone),
                toExecute("pg_read_file(text)", zone));
    }

    /** The server keeps a scale in 11 bits, and the driver does not read the sign of a negative one. */
    @Override
    public @Nullable Integer fixedScale(int precision, int scale) {
        return precision > 0 ? (scale > 1000 ? scale - 2048 : scale) : null;
    }

    @Override
    public @Nullable Explanation meaning(int code, String state, String message) {
        return switch (state) {
            case "42501" -> (message.contains("row-level security") ? Cause.ROW_SECURITY : Cause.PERMISSION).usual();
            case "42P01", "42703" -> Cause.MISSING_OBJECT.usual();
            case "3D000" -> Cause.SETTING.because("there is no such database. Check its name in the URL.");
            case "57P01", "57P02", "57P03" -> Cause.CONNECTION.usual();
            case "42P22" -> Cause.COLLATION.usual();
            case "22021", "22P05" ->
                Cause.DATA.because(
                        "a stored text is not valid in the database's encoding, which SQL_ASCII allows. Mend it in the source, or convert the column in a view.");
            // A transaction that only reads gets this state for no other reason.
            case "40001" ->
                Cause.SNAPSHOT.because(
                        "this standby cancelled it to keep up with its primary. Turn on hot_standby_feedback, or raise max_standby_streaming_delay.");
            // joinc's own cancel is noticed before an error is looked at.
            case "57014" ->
                Cause.LIMIT.because(
                        "the server cancelled it, for its statement_timeout or at an administrator's request. Raise the limit with ALTER ROLE ... SET statement_timeout, or add options=-c%20statement_timeout=0 to the URL.");
            case "25P04" ->
                Cause.LIMIT.because("it outlasted the server's transaction_timeout. Have that raised for this login.");
            case "72000" -> Cause.SNAPSHOT.usual();
            case "40P01" -> Cause.DEADLOCK.usual();
            // The driver refuses by itself to go on without a password.
            case "08004" -> message.contains("password") ? Cause.LOGIN.usual() : null;
            default -> null;
        };
    }

    private static Privilege toExecute(String function, String neededFor) {
        return new Privilege(
                "EXECUTE on " + function,
                neededFor,
                "SELECT 1 WHERE has_function_privilege('pg_catalog." + function + "', 'EXECUTE')");
    }
}
