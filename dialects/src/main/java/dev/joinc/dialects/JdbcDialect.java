package dev.joinc.dialects;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DatabaseRules;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an extractor needs to know of one kind of server and its driver. A query that is null is not needed there. */
public interface JdbcDialect extends CatalogQueries {
    /** That of the database with these rules. */
    static JdbcDialect of(DatabaseRules rules) {
        return SqlDialect.of(rules).jdbc();
    }

    /** A URL with placeholders, for someone whose own is wrong. */
    String exampleUrl();

    /** How its JDBC URLs begin. */
    default String urlPrefix() {
        return exampleUrl().substring(0, exampleUrl().indexOf(':', "jdbc:".length()) + 1);
    }

    /** What to tell someone who lacks its driver. */
    default String driverAdvice() {
        return "Pass the driver's jar with --driver.";
    }

    /** The properties that the driver needs to read safely. */
    default Map<String, String> connectionProperties() {
        return Map.of();
    }

    /** The name and value of each setting that joinc may change for the session, in an order in which they can be set. */
    default @Nullable String sessionQuery() {
        return null;
    }

    /** Given those settings: statements that keep the session from shaping values' text or leaving out rows. */
    default List<String> pinSession(Map<String, String> settings) {
        return List.of();
    }

    /** Statements that undo all that joinc sets beyond a transaction, so that a pool can hand the connection on. */
    default List<String> restoreSession(SessionState found) {
        return List.of();
    }

    /**
     * Statements that start a transaction which only reads and, unless there is a {@link #snapshotQuery}, sees one
     * snapshot.
     */
    List<String> beginReading();

    /**
     * Where the driver puts the JVM's time zone in the place of the login's own: queries for the statement that brings
     * that back for one transaction, and for the zone if it is only a guess. The first row of the first that gives any counts.
     */
    default List<String> zoneQueries() {
        return List.of();
    }

    /** Where a snapshot is the database owner's choice: the statement that asks for one, if that is allowed. */
    default @Nullable String snapshotQuery() {
        return null;
    }

    /** A row if each statement has a snapshot of its own, in a transaction that has none. */
    default @Nullable String statementSnapshotQuery() {
        return null;
    }

    /** The number below which every {@code rowversion} has been committed, if the server knows it. */
    default @Nullable String openRowVersionQuery() {
        return null;
    }

    /** How several connections read one snapshot, or null if they cannot. */
    default @Nullable Sharing sharing() {
        return null;
    }

    /** The statements that set the session's SAP client, which is three digits. None if views here do not test one. */
    default List<String> setClient(String client) {
        return List.of();
    }

    /** Queries for one row of names that tell this database from others. The first that the login may run counts. */
    List<String> identityQueries();

    /** One row of names that all copies of a database share, if it is one that can fail over to another server. */
    default @Nullable String replicaGroupQuery() {
        return null;
    }

    /** One row that changes whenever the server may give out a row version again, as after a restore. */
    default @Nullable String historyQuery() {
        return null;
    }

    /**
     * The columns that together change with every update of a stored row; none if the table has no such thing.
     *
     * @param columns those that the login may read, with their types
     * @param partitioned whether its rows lie in several stored tables
     */
    default Map<String, ColumnType> rowVersion(Map<String, ColumnType> columns, boolean partitioned) {
        return Map.of();
    }

    /** One row with the server's local time and the time in UTC, each as {@code 2024-01-31 13:45:00}. */
    String clockQuery();

    /** One row with the database's character set and collation. */
    String characterSetQuery();

    /** The privileges that some features need, beyond the right to log in and to read the tables. */
    default List<Privilege> privileges() {
        return List.of();
    }

    /** The statement after which a query fails where row-level security would leave rows out. */
    default @Nullable String forbidHiddenRows() {
        return null;
    }

    /** Whether a mask behind a view can go by the privileges of the view's owner, whatever those of the login are. */
    default boolean masksFollowViewOwner() {
        return false;
    }

    /** A type name that the driver reports, in a form that cannot be taken for another vendor's type. */
    default String typeName(String reported) {
        return reported;
    }

    /** The scale of a decimal column of which the driver reports these sizes, or null if its point floats. */
    default @Nullable Integer fixedScale(int precision, int scale) {
        return precision > 0 ? scale : null;
    }

    /** Whether the driver holds whole values of every fetched row in memory, however long they are. */
    default boolean fetchesLargeValuesWhole() {
        return false;
    }

    /**
     * Whether the driver gives numbers and timestamps as exact text that no session setting affects, and as its bytes
     * what the server has sent.
     */
    default boolean printsValuesExactly() {
        return false;
    }

    /** Whether the driver moves a date that the JVM's zone lacks, unless it is given a calendar. */
    default boolean readsDatesInJvmZone() {
        return false;
    }

    /** Whether each value of a column of this type has a type of its own. */
    default boolean isVariant(ColumnType type) {
        return false;
    }

    /** The connection's method that stops a statement between two fetches, if {@code Statement.cancel} does not. */
    default @Nullable String cancelMethod() {
        return null;
    }

    /** Statements whose results show the plan for a query without running it. The transaction is rolled back after. */
    default List<String> explain(String sql) {
        return List.of("EXPLAIN " + sql);
    }

    /** Statements that undo what {@link #explain} has set for the session, whether or not it worked. */
    default List<String> endExplain() {
        return List.of();
    }

    /** What a login needs to see a plan. */
    default String explainPrivilege() {
        return "SELECT on the tables";
    }

    /**
     * What an error means by the vendor's own codes and states, or null if the standard class of its state must tell.
     */
    @Nullable
    Explanation meaning(int code, String state, String message);

    /**
     * A session as joinc found it.
     *
     * @param settings the rows of {@link #sessionQuery}, with the empty text for one that is not set
     * @param isolationLevel as SQL names it
     */
    record SessionState(Map<String, String> settings, String isolationLevel, boolean readOnly) {}

    /**
     * The way to hand a snapshot to other connections.
     *
     * @param exportQuery gives its name, on the connection that has it
     * @param begin given that name, the statements that take the place of {@link #beginReading}
     * @param exporterBeginsAgain whether the name is that of a later moment, so that this connection must move to it
     * @param onlyPlainReads whether it fails for a table in another database, and for the column of row versions
     * @param end the statements that a session needs before it can do anything else
     */
    record Sharing(
            String exportQuery,
            Function<String, List<String>> begin,
            boolean exporterBeginsAgain,
            boolean onlyPlainReads,
            List<String> end) {}

    /**
     * A privilege that is not always needed.
     *
     * @param query gives a row if the login has it
     */
    record Privilege(String name, String neededFor, String query) {
        /** The purpose of those without which the catalog does not show all policies and masks of a table. */
        public static final String FOR_POLICIES = "noticing hidden rows and masks";

        /** The purpose of those without which it does not show all that a view reads. */
        public static final String FOR_VIEWS = "looking behind views";

        /** The right to read a system view. */
        public static Privilege toRead(String view, String neededFor) {
            return new Privilege("SELECT on " + view, neededFor, "SELECT COUNT(*) FROM " + view + " WHERE 1 = 0");
        }
    }

    /**
     * The reason for an error.
     *
     * @param advice the cause and the next step, as the end of a sentence; null if the usual words for the cause fit
     */
    record Explanation(Cause cause, @Nullable String advice) {}

    /** The usual reasons for a database error. */
    enum Cause {
        LOGIN,
        CONNECTION,
        PERMISSION,
        ROW_SECURITY,
        MISSING_OBJECT,
        DATA,
        COLLATION,
        /** The server no longer has the rows of the snapshot. A new one may work. */
        SNAPSHOT,
        /** A table was altered during the run. */
        DDL,
        /** The server ended the transaction, because it and another waited for each other. */
        DEADLOCK,
        RESOURCES,
        /** The server allows the login only so much time or work. */
        LIMIT,
        /** A setting of the database, the driver or the login is in the way. */
        SETTING;

        /** This cause in its usual words. */
        public Explanation usual() {
            return new Explanation(this, null);
        }

        /** This cause in words of its own. */
        public Explanation because(String advice) {
            return new Explanation(this, advice);
        }
    }
}
