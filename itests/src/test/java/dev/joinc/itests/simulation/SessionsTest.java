package dev.joinc.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.itests.Intercepted;
import dev.joinc.itests.conformance.Engine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a simulated session is set up, and how it is left. Its settings are variables of H2's, which a view can show. */
class SessionsTest extends OnSimulation {
    private static final String TABLE =
            "CREATE TABLE T (ID INT PRIMARY KEY, ORA_ROWSCN INT INVISIBLE); INSERT INTO T VALUES 1;";

    private final List<String> flashback = new CopyOnWriteArrayList<>();
    private Connection pooled;

    @Override
    Connection connect() throws SQLException {
        if (pooled != null) {
            return SimulatedConnection.over(lent(pooled), dialect, same -> same);
        } else if (dialect != Dialect.ORACLE) {
            return super.connect();
        }
        // A stored column stands in for the pseudocolumn.
        return Intercepted.editing(
                SimulatedConnection.withFlashback(DriverManager.getConnection(source.url()), flashback),
                sql -> sql.replace(".ORA_ROWSCN", ".\"ORA_ROWSCN\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ORACLE | NLS_LANGUAGE           | FRENCH           | AMERICAN
            ORACLE | NLS_TERRITORY          | FRANCE           | AMERICA
            ORACLE | NLS_COMP               | LINGUISTIC       | BINARY
            ORACLE | TIME_ZONE              | Asia/Tokyo       | +00:00
            HANA   | DATE_FORMAT            | DD.MM.YYYY       | unset
            HANA   | CASE_SENSITIVE         | FALSE            | unset
            """)
    void aSettingIsFixedForTheRunAndPutBackAfter(Dialect vendor, String name, String found, String fixed)
            throws Exception {
        given(vendor, "CREATE VIEW T AS SELECT COALESCE(CAST(@%s AS VARCHAR(20)), 'unset') AS V".formatted(name));
        pooled = source.connection();
        source.execute("SET @%s = '%s'".formatted(name, found));

        assertThat(load("{table: T}", Options.of(Load.FULL).withReaders(1))).containsExactly(fixed);
        assertThat(source.column("SELECT @" + name)).containsExactly(found);
        assertThat(pooled.getAutoCommit()).isTrue();
    }

    @Test
    void sqlServerCutsNeitherValuesNorResultsAndReadsWhatIsCommitted() throws Exception {
        given(Dialect.MSSQL, """
                CREATE VIEW T AS SELECT CONCAT_WS(' ', @TEXTSIZE, @ROWCOUNT, @ISOLATION) AS V;
                SET @TEXTSIZE = '512'; SET @ROWCOUNT = '10'; SET @ISOLATION = 'READ UNCOMMITTED'""");
        pooled = source.connection();

        assertThat(load("{table: T}")).containsExactly("2147483647 0 READ COMMITTED");
    }

    @Test
    void sqlServerTreatsNullAndOverflowsAsTheStandardDoes() throws Exception {
        given(Dialect.MSSQL, """
                CREATE VIEW T AS SELECT CONCAT_WS(' ', @ANSI_NULLS, @ANSI_WARNINGS, @CONCAT_NULL_YIELDS_NULL) AS V;
                SET @ANSI_NULLS = 'OFF'; SET @ANSI_WARNINGS = 'OFF'; SET @CONCAT_NULL_YIELDS_NULL = 'OFF'""");
        pooled = source.connection();

        assertThat(load("{table: T}")).containsExactly("ON ON ON");
    }

    @Test
    void aHanaConnectionGoesBackWritableAndWithItsOwnClient() throws Exception {
        given(Dialect.HANA, "SET @CLIENT = '001'");
        pooled = source.connection();
        String settings = "SELECT CONCAT_WS(',', @TRANSACTION, @ISOLATION, @CLIENT, @CDS_CLIENT)";

        try (Database database = Database.over(connect(), dialect)) {
            database.setSapClient("100");
            assertThat(source.column(settings)).containsExactly("READ ONLY,REPEATABLE READ,100,100");
        }

        assertThat(source.column(settings)).containsExactly("READ WRITE,READ COMMITTED,001");
    }

    @ParameterizedTest
    @CsvSource({"0, 'ON,SNAPSHOT'", "1, 'OFF,READ COMMITTED'"})
    void onlyAMemoryOptimizedTableIsReadOutsideASnapshot(int optimized, String mode) throws Exception {
        given(Dialect.MSSQL, TABLE + """
                UPDATE MSSQL_SYS.DATABASES SET SNAPSHOT_ISOLATION_STATE = 1;
                INSERT INTO MSSQL_SYS.TABLE_FACTS VALUES ('T', NULL, %d)""".formatted(optimized));
        pooled = source.connection();
        String settings = "SELECT CONCAT_WS(',', @IMPLICIT_TRANSACTIONS, @ISOLATION)";
        var modes = new CopyOnWriteArrayList<Object>();
        interception =
                sql -> modes.addAll(sql.contains("[T]") ? Engine.firstColumn(pooled, settings, List.of()) : List.of());

        assertThat(load("{table: T}")).containsExactly("1");
        assertThat(modes).containsOnly(mode);
        assertThat(notes)
                .filteredOn(note -> note.contains("is memory-optimized"))
                .hasSize(optimized);
        assertThat(source.column(settings)).containsExactly("ON,READ COMMITTED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {table: T}                      | true
            {table: T, watch: [ora_rowscn]} | false
            {table: FAR}                    | false
            {table: V}                      | false
            """)
    void flashbackIsNotUsedWithALinkOrWithRowChangeNumbers(String table, boolean used) throws Exception {
        given(Dialect.ORACLE, TABLE + """
                CREATE SYNONYM FAR FOR T; INSERT INTO ORACLE_SYS.DBA_SYNONYMS VALUES ('PUBLIC', 'FAR', 'HR', 'T', 'LINK');
                CREATE VIEW V AS SELECT ID FROM T;
                INSERT INTO ORACLE_SYS.DBA_DEPENDENCIES VALUES ('PUBLIC', 'V', 'VIEW', 'HR', 'T', 'TABLE', 'LINK')""");

        assertThat(load(table, Options.of(Load.FULL).withVisibleRows(true))).containsExactly("1");
        assertThat(flashback.contains("enable 4711")).isEqualTo(used);
    }

    @ParameterizedTest
    @CsvSource({
        "8176, consistent read failure",
        "22924, snapshot too old",
        "17002, IO Error: ORA-01555: snapshot too old"
    })
    void eachFormOfALostSnapshotGetsARetry(int code, String message) throws Exception {
        given(Dialect.ORACLE, TABLE);
        var failed = new AtomicBoolean();
        interception = sql -> {
            if (sql.contains("\"T\".\"ID\"") && !failed.getAndSet(true)) {
                throw new SQLException(message, "72000", code);
            }
        };

        assertThat(load("{table: T}")).containsExactly("1");
        assertThat(notes).anyMatch(note -> note.contains("Retry 1 of 3"));
    }

    @Test
    void aSnapshotThatIsLostWhileAValueIsReadGetsARetry() throws Exception {
        given(Dialect.ORACLE, "CREATE TABLE T (DOCUMENT VARCHAR(9)) AS VALUES 'text'");
        var failed = new AtomicBoolean();
        pooled = (Connection) losingOneValue(Connection.class, source.connection(), failed);

        assertThat(load("{table: T}", Options.of(Load.FULL).withReaders(1))).containsExactly("text");
        assertThat(failed).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"ORACLE, 40", "MSSQL, 8649", "HANA, 613"})
    void aServersOwnLimitIsNamed(Dialect vendor, int code) throws Exception {
        given(vendor, TABLE);
        interception = sql -> {
            if (sql.matches("SELECT .T.\\..ID.*(?s).*")) {
                throw new SQLException("stopped", "HY000", code);
            }
        };

        assertThatThrownBy(() -> load("{table: T}"))
                .hasMessageContaining("Have the limit raised")
                .isInstanceOfSatisfying(
                        ExtractorFailure.class,
                        failure -> assertThat(failure.code()).isEqualTo(FailureCode.WRONG_SETTING));
    }

    /** The connection as a pool lends it, so that closing it leaves it open. */
    private static Connection lent(Connection real) {
        return (Connection) Proxy.newProxyInstance(
                SessionsTest.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) ->
                        method.getName().equals("close") ? null : unwrapped(() -> method.invoke(real, arguments)));
    }

    private static Object losingOneValue(Class<?> type, Object real, AtomicBoolean failed) {
        return Proxy.newProxyInstance(
                SessionsTest.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object result = unwrapped(() -> method.invoke(real, arguments));
                    if ("text".equals(result) && !failed.getAndSet(true)) {
                        throw new SQLException("snapshot too old", "72000", 1555);
                    }
                    return method.getName().matches("prepareStatement|executeQuery")
                            ? losingOneValue(method.getReturnType(), result, failed)
                            : result;
                });
    }

    private static Object unwrapped(Callable<Object> call) throws Throwable {
        try {
            return call.call();
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
