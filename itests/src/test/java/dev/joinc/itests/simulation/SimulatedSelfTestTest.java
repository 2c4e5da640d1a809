package dev.joinc.itests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.Dialect;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.itests.Intercepted;
import dev.joinc.selftest.Report;
import dev.joinc.selftest.SelfTest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatedSelfTestTest {
    @ParameterizedTest
    @EnumSource(names = {"ORACLE", "MSSQL", "HANA"})
    @Tag("slow")
    void passes(Dialect dialect) throws Exception {
        Report report = run(dialect, UnaryOperator.identity());
        assertThat(report.failures()).isEmpty();
        assertThat(report.passed()).isGreaterThan(20 * report.notRun());
    }

    @Tag("slow")
    @Test
    void reportsACatalogQueryThatTheServerRefuses() throws Exception {
        Connection refusing = Intercepted.over(DriverManager.getConnection("jdbc:h2:mem:"), sql -> {
            if (sql.contains("INDEX_COLUMNS")) {
                throw new SQLException("no such column", "42S22", 42122);
            }
        });
        try (Database database = Database.over(refusing, Dialect.H2)) {
            assertThat(SelfTest.run(database).failures())
                    .extracting(Report.Failure::name)
                    .containsExactly("catalog: uniqueIndexesQuery");
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            ORACLE # TRUNC(     # ROUND(
            MSSQL  # , 0, 1)    # , 0)
            HANA   # ROUND_DOWN # ROUND_HALF_UP
            """)
    @Tag("slow")
    void failsOnACastThatRounds(Dialect dialect, String right, String wrong) throws Exception {
        assertThat(run(dialect, sql -> sql.replace(right, wrong)).failures())
                .filteredOn(failure -> failure.name().equals("casts: CAST_TO_INT(C) of decimal(30,2)"))
                .singleElement()
                .satisfies(failure ->
                        assertThat(failure.found()).startsWith("the rows").isNotEqualTo(failure.expected()));
    }

    private static Report run(Dialect dialect, UnaryOperator<String> sabotage) throws Exception {
        try (Database database = new SimulatedEngine(dialect, sabotage).database()) {
            return SelfTest.run(database);
        }
    }
}
