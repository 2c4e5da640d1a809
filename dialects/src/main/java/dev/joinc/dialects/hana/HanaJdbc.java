package dev.joinc.dialects.hana;

import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.JdbcDialect.Cause;
import dev.joinc.dialects.JdbcDialect.Explanation;
import dev.joinc.dialects.JdbcDialect.Privilege;
import dev.joinc.dialects.Literals;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class HanaJdbc implements JdbcDialect {
    /** An ABAP system sets both variables in its own sessions, and its views test one or the other. */
    private static final List<String> CLIENTS = List.of("CLIENT", "CDS_CLIENT");

    /** The variables that change how a view converts dates, how texts compare, and the bytes of a geometry. */
    private static final List<String> SHAPING = List.of(
            "DATE_FORMAT",
            "TIME_FORMAT",
            "SECONDDATE_FORMAT",
            "TIMESTAMP_FORMAT",
            "CASE_SENSITIVE",
            "ABAPVARCHARMODE",
            "SPATIAL_OUTPUT_REPRESENTATION");

    @Override
    public String exampleUrl() {
        return "jdbc:sap://HOST:PORT/?databaseName=NAME";
    }

    @Override
    public String driverAdvice() {
        return "SAP's licence does not let joinc pass it on. Get ngdbc.jar from the SAP HANA Client, then pass it with"
                + " --driver or put it into joinc's drivers folder.";
    }

    @Override
    public String sessionQuery() {
        return Stream.concat(CLIENTS.stream(), SHAPING.stream())
                .map(name -> "SELECT '%1$s', SESSION_CONTEXT('%1$s') FROM SYS.DUMMY".formatted(name))
                .collect(Collectors.joining(" UNION ALL "));
    }

    /** A format that is set is the only one that a text may have, so even the default one would not do. */
    @Override
    public List<String> pinSession(Map<String, String> settings) {
        return SHAPING.stream()
                .filter(name -> !settings.getOrDefault(name, "").isEmpty())
                .map(name -> set(name, ""))
                .toList();
    }

    /** The access mode and the isolation level outlast a transaction. */
    @Override
    public List<String> restoreSession(SessionState found) {
        return Stream.concat(
                        Stream.of(
                                "SET TRANSACTION " + (found.readOnly() ? "READ ONLY" : "READ WRITE"),
                                "SET TRANSACTION ISOLATION LEVEL " + found.isolationLevel()),
                        found.settings().entrySet().stream()
                                .filter(setting -> CLIENTS.contains(setting.getKey())
                                        || !setting.getValue().isEmpty())
                                .map(setting -> set(setting.getKey(), setting.getValue())))
                .toList();
    }

    @Override
    public List<String> beginReading() {
        return List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "SET TRANSACTION READ ONLY");
    }

    /**
     * Different installations often have the same system ID and database name, so the host is part of the name. So is
     * the client, because it decides what a view holds.
     */
    @Override
    public List<String> identityQueries() {
        return List.of("SELECT DATABASE_NAME, SYSTEM_ID, HOST, SESSION_CONTEXT('CDS_CLIENT') FROM SYS.M_DATABASE");
    }

    @Override
    public String clockQuery() {
        return """
                SELECT TO_VARCHAR(CURRENT_TIMESTAMP, 'YYYY-MM-DD HH24:MI:SS'),
                  TO_VARCHAR(CURRENT_UTCTIMESTAMP, 'YYYY-MM-DD HH24:MI:SS') FROM SYS.DUMMY""";
    }

    @Override
    public String synonymsQuery() {
        return "SELECT SYNONYM_NAME, OBJECT_SCHEMA, OBJECT_NAME FROM SYS.SYNONYMS WHERE SCHEMA_NAME = ?";
    }

    @Override
    public String publicSchema() {
        return "PUBLIC";
    }

    @Override
    public String unenforcedKeysQuery() {
        return """
                SELECT CONSTRAINT_NAME FROM SYS.REFERENTIAL_CONSTRAINTS
                WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? AND (IS_ENFORCED <> 'TRUE' OR IS_VALIDATED <> 'TRUE')""";
    }

    @Override
    public String calculationViewQuery() {
        return "SELECT VIEW_NAME FROM SYS.VIEWS WHERE SCHEMA_NAME = ? AND VIEW_NAME = ? AND VIEW_TYPE IN ('CALC', 'OLAP')";
    }

    /** @see <a href="https://github.com/SAP-docs/sap-hana-cloud-hana-database/blob/e8899d6/docs/sql-ref/020-System-Views-Reference/021-System-Views/cs-view-parameters-system-view-3abb271.md">CS_VIEW_PARAMETERS</a> */
    @Override
    public String viewParametersQuery() {
        return """
                SELECT PARAMETER_NAME, IS_MANDATORY, DEFAULT_VALUE FROM SYS.CS_VIEW_PARAMETERS
                WHERE SCHEMA_NAME = ? AND OBJECT_NAME = ?""";
    }

    /** The plan goes into a table, which a read-only transaction may not write. */
    @Override
    public List<String> explain(String sql) {
        String name = Literals.string("joinc-" + UUID.randomUUID());
        return List.of(
                "ROLLBACK",
                "SET TRANSACTION READ WRITE",
                "EXPLAIN PLAN SET STATEMENT_NAME = " + name + " FOR " + sql,
                "SELECT OPERATOR_NAME, OPERATOR_DETAILS, TABLE_NAME, OUTPUT_SIZE FROM EXPLAIN_PLAN_TABLE WHERE"
                        + " STATEMENT_NAME = "
                        + name + " ORDER BY OPERATOR_ID",
                "DELETE FROM EXPLAIN_PLAN_TABLE WHERE STATEMENT_NAME = " + name);
    }

    /** The driver would quietly run a statement again on a new connection, which has another snapshot. */
    @Override
    public Map<String, String> connectionProperties() {
        return Map.of("reconnect", "false");
    }

    @Override
    public List<String> setClient(String client) {
        return CLIENTS.stream().map(name -> set(name, client)).toList();
    }

    @Override
    public String missingClientQuery() {
        return """
                SELECT CASE
                    WHEN V.DEFINITION LIKE '%''CDS_CLIENT''%' AND SESSION_CONTEXT('CDS_CLIENT') IS NULL THEN 'CDS_CLIENT'
                    WHEN V.DEFINITION LIKE '%''CLIENT''%' AND SESSION_CONTEXT('CLIENT') IS NULL THEN 'CLIENT' END
                FROM SYS.VIEWS V JOIN (
                    SELECT SCHEMA_NAME AS READ_SCHEMA, VIEW_NAME AS READ_NAME, SCHEMA_NAME, VIEW_NAME FROM SYS.VIEWS
                    UNION ALL SELECT DEPENDENT_SCHEMA_NAME, DEPENDENT_OBJECT_NAME, BASE_SCHEMA_NAME, BASE_OBJECT_NAME
                    FROM SYS.OBJECT_DEPENDENCIES WHERE DEPENDENT_OBJECT_TYPE = 'VIEW') R
                  ON R.SCHEMA_NAME = V.SCHEMA_NAME AND R.VIEW_NAME = V.VIEW_NAME
                WHERE R.READ_SCHEMA = ? AND R.READ_NAME = ?
                  AND (SESSION_CONTEXT('CDS_CLIENT') IS NULL OR SESSION_CONTEXT('CLIENT') IS NULL)""";
    }

    /** TABLESAMPLE is documented only for column tables. */
    @Override
    public String rowEstimateQuery() {
        return """
                SELECT RECORD_COUNT FROM SYS.M_TABLES
                WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? AND IS_COLUMN_TABLE = 'TRUE'""";
    }

    @Override
    public String characterSetQuery() {
        return "SELECT 'CESU-8', 'binary' FROM SYS.DUMMY";
    }

    @Override
    public List<Privilege> privileges() {
        return List.of(ofSystem(explainPrivilege(), "check --plan"), ofSystem("CATALOG READ", Privilege.FOR_VIEWS));
    }

    /**
     * HANA 2.0 has no structured filters. Where SYS.VIEWS lacks their column, its name means that of the outer query.
     */
    @Override
    public String rowSecurityQuery() {
        return """
                SELECT 1 FROM (SELECT 'FALSE' AS HAS_STRUCTURED_FILTER_CHECK FROM SYS.DUMMY) D WHERE EXISTS (
                  SELECT 1 FROM SYS.VIEWS WHERE SCHEMA_NAME = ? AND VIEW_NAME = ?
                    AND (HAS_STRUCTURED_PRIVILEGE_CHECK <> 'FALSE' OR HAS_STRUCTURED_FILTER_CHECK <> 'FALSE'))""";
    }

    /** Each column of an anonymized view counts as masked. UNMASKED lifts both, and can be granted on a schema. */
    @Override
    public String maskedColumnsQuery() {
        return """
                SELECT C.COLUMN_NAME, CASE WHEN P.SCHEMA_NAME IS NULL THEN 0 ELSE 1 END FROM (
                    SELECT SCHEMA_NAME, TABLE_NAME, COLUMN_NAME FROM SYS.TABLE_COLUMNS WHERE IS_MASKED = 'TRUE'
                    UNION ALL SELECT K.SCHEMA_NAME, K.VIEW_NAME, K.COLUMN_NAME FROM SYS.VIEW_COLUMNS K
                    JOIN SYS.VIEWS V ON V.SCHEMA_NAME = K.SCHEMA_NAME AND V.VIEW_NAME = K.VIEW_NAME
                    WHERE K.IS_MASKED = 'TRUE' OR V.HAS_ANONYMIZATION = 'TRUE') C
                LEFT JOIN (
                    SELECT SCHEMA_NAME, OBJECT_NAME FROM SYS.EFFECTIVE_PRIVILEGES
                    WHERE USER_NAME = CURRENT_USER AND PRIVILEGE = 'UNMASKED' AND IS_VALID = 'TRUE') P
                  ON P.SCHEMA_NAME = C.SCHEMA_NAME AND COALESCE(P.OBJECT_NAME, C.TABLE_NAME) = C.TABLE_NAME
                WHERE C.SCHEMA_NAME = ? AND C.TABLE_NAME = ?""";
    }

    @Override
    public boolean masksFollowViewOwner() {
        return true;
    }

    @Override
    public String viewQuery() {
        return "SELECT VIEW_NAME FROM SYS.VIEWS WHERE SCHEMA_NAME = ? AND VIEW_NAME = ?";
    }

    /** The types 1 and 2 are direct and indirect use. A foreign key is another type. */
    @Override
    public String dependenciesQuery() {
        return """
                SELECT BASE_SCHEMA_NAME, BASE_OBJECT_NAME FROM SYS.OBJECT_DEPENDENCIES
                WHERE DEPENDENT_SCHEMA_NAME = ? AND DEPENDENT_OBJECT_NAME = ?
                  AND DEPENDENCY_TYPE IN (1, 2) AND BASE_OBJECT_TYPE IN ('TABLE', 'VIEW')""";
    }

    @Override
    public String explainPrivilege() {
        return "OPTIMIZER ADMIN";
    }

    /** The driver describes a SMALLDECIMAL as DECIMAL(16,0), and a SECONDDATE as TIMESTAMP. */
    @Override
    public String columnsQuery() {
        return """
                SELECT COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE FROM (
                    SELECT SCHEMA_NAME, TABLE_NAME, POSITION, COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE
                    FROM SYS.TABLE_COLUMNS
                    UNION ALL
                    SELECT SCHEMA_NAME, VIEW_NAME, POSITION, COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE
                    FROM SYS.VIEW_COLUMNS) C
                WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? ORDER BY POSITION""";
    }

    @Override
    public String commentsQuery() {
        return """
                SELECT COLUMN_NAME, COMMENTS FROM (
                  SELECT SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, COMMENTS FROM SYS.TABLE_COLUMNS UNION ALL
                  SELECT SCHEMA_NAME, VIEW_NAME, COLUMN_NAME, COMMENTS FROM SYS.VIEW_COLUMNS UNION ALL
                  SELECT SCHEMA_NAME, TABLE_NAME, '', COMMENTS FROM SYS.TABLES UNION ALL
                  SELECT SCHEMA_NAME, VIEW_NAME, '', COMMENTS FROM SYS.VIEWS)
                WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? AND COMMENTS IS NOT NULL""";
    }

    @Override
    public String uniqueIndexesQuery() {
        return """
                SELECT INDEX_NAME, COLUMN_NAME FROM SYS.INDEX_COLUMNS
                WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? AND CONSTRAINT LIKE '%UNIQUE' ORDER BY INDEX_NAME, POSITION""";
    }

    /** The driver describes a floating DECIMAL as DECIMAL(34, 0). Only the catalog can tell a true one from it. */
    @Override
    public @Nullable Integer fixedScale(int precision, int scale) {
        return precision > 0 && scale <= precision && !(precision == 34 && scale == 0) ? scale : null;
    }

    @Override
    public boolean readsDatesInJvmZone() {
        return true;
    }

    /**
     * The negative codes are the driver's. The others are in "SQL Error Codes" of
     * https://github.com/SAP-docs/sap-hana-cloud-hana-database/tree/e8899d6/docs/sql-ref.
     */
    @Override
    public @Nullable Explanation meaning(int code, String state, String message) {
        return switch (code) {
            case 10 -> Cause.LOGIN.usual();
            case 414 ->
                Cause.SETTING.because(
                        "the login must change its password first. Create it with NO FORCE_FIRST_PASSWORD_CHANGE.");
            case 415, 416 ->
                Cause.SETTING.because("the login is deactivated or locked. Ask an administrator to release it.");
            case 663 ->
                Cause.SETTING.because(
                        "the login may not connect from a client. Ask for ALTER USER ... ENABLE CLIENT CONNECT.");
            case -813, -709, -708, 1890 -> Cause.CONNECTION.usual();
            case 258 -> Cause.PERMISSION.usual();
            case 259, 260, 362 -> Cause.MISSING_OBJECT.usual();
            case 303, 314, 339 -> Cause.DATA.usual();
            case 2048 ->
                Cause.DATA.because(
                        "the column store could not compute it. In a calculation view, check the input parameters and the login's analytic privileges.");
            case 133 -> Cause.DEADLOCK.usual();
            case 613 -> Cause.LIMIT.usual();
            case 4 -> Cause.RESOURCES.usual();
            default ->
                message.contains("Cesu8")
                        ? Cause.DATA.because(
                                "a stored text is not valid CESU-8. Mend it in the source, or add lenientCESU8=true to the URL to have such bytes read as U+FFFD.")
                        : null;
        };
    }

    private static Privilege ofSystem(String name, String neededFor) {
        return new Privilege(
                name,
                neededFor,
                "SELECT PRIVILEGE FROM SYS.EFFECTIVE_PRIVILEGES WHERE USER_NAME = CURRENT_USER AND PRIVILEGE = "
                        + Literals.string(name));
    }

    private static String set(String variable, String value) {
        return value.isEmpty() ? "UNSET '" + variable + "'" : "SET '" + variable + "' = " + Literals.string(value);
    }
}
