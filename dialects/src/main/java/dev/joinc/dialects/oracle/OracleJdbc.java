package dev.joinc.dialects.oracle;

import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.Literals;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class OracleJdbc implements JdbcDialect {
    @Override
    public String exampleUrl() {
        return "jdbc:oracle:thin:@//HOST:1521/SERVICE";
    }

    /** A language or a territory resets the settings that follow from it, so those two come first. */
    @Override
    public String sessionQuery() {
        return """
                SELECT parameter, value FROM (
                  SELECT parameter, value FROM nls_session_parameters
                  UNION ALL SELECT 'TIME_ZONE', SESSIONTIMEZONE FROM dual)
                ORDER BY CASE WHEN parameter IN ('NLS_LANGUAGE', 'NLS_TERRITORY') THEN 0 ELSE 1 END, parameter""";
    }

    /**
     * The driver takes the language and the territory from the JVM, and with them the formats that a view converts by.
     * The zone is the one that TIMESTAMP WITH LOCAL TIME ZONE values arrive in.
     */
    @Override
    public List<String> pinSession(Map<String, String> settings) {
        return List.of(
                "ALTER SESSION SET NLS_LANGUAGE = 'AMERICAN' NLS_TERRITORY = 'AMERICA'",
                "ALTER SESSION SET NLS_CALENDAR = 'GREGORIAN' NLS_DATE_LANGUAGE = 'AMERICAN' NLS_NUMERIC_CHARACTERS = '.,'"
                        + " NLS_COMP = 'BINARY' NLS_SORT = 'BINARY' TIME_ZONE = '+00:00'");
    }

    @Override
    public List<String> restoreSession(SessionState found) {
        return found.settings().entrySet().stream()
                .filter(setting -> !setting.getValue().isEmpty())
                .map(setting -> "ALTER SESSION SET " + setting.getKey() + " = " + Literals.string(setting.getValue()))
                .toList();
    }

    @Override
    public List<String> beginReading() {
        return List.of("SET TRANSACTION READ ONLY");
    }

    /** A session that reads as of a change number cannot write, and may not be in a read-only transaction. */
    @Override
    public Sharing sharing() {
        return new Sharing(
                "SELECT DBMS_FLASHBACK.GET_SYSTEM_CHANGE_NUMBER FROM dual",
                number -> List.of(
                        "BEGIN DBMS_FLASHBACK.ENABLE_AT_SYSTEM_CHANGE_NUMBER(" + new BigInteger(number) + "); END;"),
                true,
                true,
                List.of("BEGIN DBMS_FLASHBACK.DISABLE; END;"));
    }

    @Override
    public String rowEstimateQuery() {
        return "SELECT num_rows FROM all_tables WHERE owner = ? AND table_name = ?";
    }

    @Override
    public List<Privilege> privileges() {
        return List.of(
                new Privilege(
                        "EXECUTE on DBMS_FLASHBACK",
                        "several readers that share one snapshot",
                        "SELECT 1 FROM all_objects WHERE owner = 'SYS' AND object_name = 'DBMS_FLASHBACK'"),
                Privilege.toRead("sys.dba_policies", Privilege.FOR_POLICIES),
                Privilege.toRead("sys.redaction_policies", Privilege.FOR_POLICIES),
                Privilege.toRead("sys.redaction_columns", Privilege.FOR_POLICIES),
                Privilege.toRead("sys.dba_dependencies", Privilege.FOR_VIEWS),
                Privilege.toRead("sys.dba_synonyms", Privilege.FOR_VIEWS));
    }

    @Override
    public List<String> identityQueries() {
        return List.of("SELECT SYS_CONTEXT('USERENV', 'CON_NAME'), SYS_CONTEXT('USERENV', 'DB_UNIQUE_NAME') FROM dual");
    }

    @Override
    public String clockQuery() {
        return """
                SELECT TO_CHAR(SYSDATE, 'YYYY-MM-DD HH24:MI:SS', 'NLS_CALENDAR=GREGORIAN'),
                  TO_CHAR(SYS_EXTRACT_UTC(SYSTIMESTAMP), 'YYYY-MM-DD HH24:MI:SS', 'NLS_CALENDAR=GREGORIAN') FROM dual""";
    }

    /** ALL_POLICIES would leave out a table that the login may read only through a view or a synonym. */
    @Override
    public String rowSecurityQuery() {
        return """
                SELECT policy_name FROM sys.dba_policies
                WHERE object_owner = ? AND object_name = ? AND sel = 'YES' AND enable = 'YES'
                  AND NOT EXISTS (SELECT 1 FROM session_privs WHERE privilege = 'EXEMPT ACCESS POLICY')""";
    }

    @Override
    public String maskedColumnsQuery() {
        return """
                SELECT c.column_name, (SELECT COUNT(*) FROM session_privs WHERE privilege = 'EXEMPT REDACTION POLICY')
                FROM sys.redaction_columns c
                JOIN sys.redaction_policies p ON p.object_owner = c.object_owner AND p.object_name = c.object_name
                WHERE c.object_owner = ? AND c.object_name = ? AND TRIM(p.enable) <> 'NO'""";
    }

    @Override
    public String viewQuery() {
        return "SELECT view_name FROM all_views WHERE owner = ? AND view_name = ?";
    }

    @Override
    public String dependenciesQuery() {
        return """
                SELECT referenced_owner, CASE WHEN referenced_link_name IS NULL THEN referenced_name END FROM (
                  SELECT owner, name, referenced_owner, referenced_name, referenced_link_name FROM sys.dba_dependencies
                  WHERE type = 'VIEW' AND (referenced_type IN ('TABLE', 'VIEW', 'SYNONYM') OR referenced_link_name IS NOT NULL)
                  UNION ALL SELECT owner, synonym_name, table_owner, table_name, db_link FROM sys.dba_synonyms)
                WHERE owner = ? AND name = ?""";
    }

    @Override
    public String publicSchema() {
        return "PUBLIC";
    }

    @Override
    public String unenforcedKeysQuery() {
        return """
                SELECT constraint_name FROM all_constraints
                WHERE owner = ? AND table_name = ? AND constraint_type = 'R'
                AND (status <> 'ENABLED' OR validated <> 'VALIDATED')""";
    }

    /** The plan goes into a temporary table of the session, which a read-only transaction may not write. */
    @Override
    public List<String> explain(String sql) {
        return List.of(
                "ROLLBACK", "EXPLAIN PLAN FOR " + sql, "SELECT plan_table_output FROM TABLE(DBMS_XPLAN.DISPLAY())");
    }

    /** A server whose zone file lacks the name of the JVM's zone would refuse the login with ORA-01882. */
    @Override
    public Map<String, String> connectionProperties() {
        return Map.of("oracle.jdbc.timezoneAsRegion", "false");
    }

    /** Behind a link, a local table of the same name would give the wrong key. */
    @Override
    public String synonymsQuery() {
        return """
                SELECT synonym_name, table_owner, CASE WHEN db_link IS NULL THEN table_name END
                FROM all_synonyms WHERE owner = ?""";
    }

    @Override
    public String hiddenColumnsQuery() {
        return """
                SELECT column_name FROM all_tab_cols
                WHERE owner = ? AND table_name = ? AND hidden_column = 'YES' AND user_generated = 'YES' ORDER BY column_name""";
    }

    @Override
    public String commentsQuery() {
        return """
                SELECT column_name, comments FROM (
                  SELECT owner, table_name, column_name, comments FROM all_col_comments UNION ALL
                  SELECT owner, table_name, NULL, comments FROM all_tab_comments)
                WHERE owner = ? AND table_name = ? AND comments IS NOT NULL""";
    }

    @Override
    public String uniqueIndexesQuery() {
        return """
                SELECT i.index_name, c.column_name FROM all_indexes i
                JOIN all_ind_columns c ON c.index_owner = i.owner AND c.index_name = i.index_name
                WHERE i.table_owner = ? AND i.table_name = ? AND i.uniqueness = 'UNIQUE' AND i.status <> 'UNUSABLE'
                ORDER BY i.index_name, c.column_position""";
    }

    @Override
    public String characterSetQuery() {
        return """
                SELECT (SELECT value FROM nls_database_parameters WHERE parameter = 'NLS_CHARACTERSET'),
                  (SELECT value FROM nls_session_parameters WHERE parameter = 'NLS_COMP') FROM dual""";
    }

    @Override
    public @Nullable Integer fixedScale(int precision, int scale) {
        return precision > 0 && scale != -127 ? scale : null;
    }

    @Override
    public String explainPrivilege() {
        return "SELECT on the tables behind each view";
    }

    @Override
    public @Nullable Explanation meaning(int code, String state, String message) {
        // While a LOB is read, the driver can report the server's error within one of its own.
        return switch (message.contains("ORA-01555") ? 1555 : code) {
            case 1005, 1017 -> Cause.LOGIN.usual();
            case 28000, 28001 ->
                Cause.SETTING.because("the login is locked, or its password has expired. Ask an administrator.");
            case 1045 -> Cause.SETTING.because("the login may not start a session. Ask for CREATE SESSION.");
            case 12505, 12514 ->
                Cause.CONNECTION.because("the listener does not know the service or SID. Check the end of the URL.");
            case 60 -> Cause.DEADLOCK.usual();
            case 28, 1012, 1033, 1034, 1089, 3113, 3114, 3135, 12541, 17002, 17008, 17410 -> Cause.CONNECTION.usual();
            case 17056 ->
                Cause.SETTING.because(
                        "the driver lacks the database's character set. Put the orai18n.jar of the driver's version beside it.");
            case 1031, 1039, 41900 -> Cause.PERMISSION.usual();
            case 904, 942, 980 -> Cause.MISSING_OBJECT.usual();
            case 1722, 1841, 1843, 1858, 1861 -> Cause.DATA.usual();
            case 1555, 8176, 22924 -> Cause.SNAPSHOT.usual();
            case 40, 2393, 2395 -> Cause.LIMIT.usual();
            case 1466, 8103 -> Cause.DDL.usual();
            case 1652, 4030, 4031 -> Cause.RESOURCES.usual();
            default -> null;
        };
    }
}
