package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.compiler.Load;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.parquet.ParquetReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Values that do not fit {@code types}. */
class UnfitValuesTest extends LoadTest {
    private static final String FILE =
            "{textDates: yyyymmdd, tables: [{table: T, types: {D: date OR null, A: DECIMAL(5,1) or NULL}}]}";

    @BeforeEach
    void fill() throws SQLException {
        sql("""
                CREATE TABLE T (ID INT PRIMARY KEY, D VARCHAR(8), A DECIMAL(9,2), V VARCHAR(9));
                INSERT INTO T (ID, D, A) VALUES (1, '20240131', 1.5), (2, '20240231', 1.55), (3, '00000000', NULL), (4, 'soon', 2), (5, ' ', 2)""");
        given(FILE);
        options = given -> given.withFormat(FileFormat.PARQUET);
    }

    @Test
    void checkCountsThem() throws Exception {
        given(FILE.replace("date OR null", "DATE"));
        try (Database database = database()) {
            assertThat(job(database, Load.FULL).check(false).get(0).types())
                    .containsExactly(
                            new DataReport.TypeFacts("D", "DATE", 5, 2, false),
                            new DataReport.TypeFacts("A", "DECIMAL(5,1)", 4, 1, true));
        }
    }

    @Test
    void theReportCountsThoseOfTheWholeTableAfterEveryKindOfLoad() throws Exception {
        full();
        assertThat(figures().nulled()).isEqualTo(3);
        var written = new ArrayList<String>();
        ParquetReader.read(
                out.resolve("T.parquet/part-000001.parquet"),
                new Header(
                        List.of("ID", "D", "A", "V"),
                        Stream.of("INTEGER", "DATE", "DECIMAL(5,1)", "TEXT")
                                .map(type -> OutputType.parse(type).orElseThrow())
                                .toList()),
                row -> written.add(row.text(1) + " " + row.text(2)));
        assertThat(written).containsExactly("2024-01-31 1.5", "null null", "null null", "null 2.0", "null 2.0");

        sql("UPDATE T SET D = NULL WHERE ID = 4");
        delta();
        assertThat(figures().nulled()).isEqualTo(2);
        delta();
        assertThat(figures().nulled()).isEqualTo(2);
        sql("UPDATE T SET D = 'later' WHERE ID IN (1, 5); DELETE FROM T WHERE ID = 2");
        delta();
        assertThat(figures()).isEqualTo(new Report.Loaded(4, 1L, 1L, Report.Method.CHECKSUM, null, false, null, 2L));
    }

    @Test
    void takingTheDeclarationBackStopsTheNextDelta() throws Exception {
        delta();
        given(FILE.replace("date OR null", "DATE"));
        options = given -> given.withSpotChecks(0);
        assertThatThrownBy(this::delta).hasMessageContainingAll("`20240231`", "Its row has `ID` `2`.");
    }

    @Test
    void aRunWithPseudonymsNamesNeitherTheValueNorItsRow() {
        given("tables: [{table: T, types: {D: INTEGER}, pseudonymize: [V]}]");
        assertThatThrownBy(this::full)
                .hasMessageContaining("holds a value that")
                .message()
                .doesNotContain("soon", "`4`");
    }
}
