package dev.joinc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.LookBack;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CursorTest {
    private static final Catalog CATALOG = Catalog.of(new Catalog.Table(
            "T",
            Stream.of("D DATE", "TS TIMESTAMP", "N DECIMAL(21,7)", "S VARCHAR(10)", "V BINARY(8)", "B BOOLEAN")
                    .map(column -> new Catalog.Column(column.split(" ")[0], column.split(" ")[1]))
                    .toList(),
            List.of()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            D  | usual |          | 2024-03-01             | DATE '2024-02-29'
            TS | usual |          | 2024-03-01 10:00:00    | TIMESTAMP '2024-03-01 09:00:00'
            TS | PT0S  |          | 2024-03-01 10:00:00    | TIMESTAMP '2024-03-01 10:00:00'
            S  | usual | yyyymmdd | 20240301               | '20240229'
            S  | usual | yyyymmdd | 0000000042             | '0000000042'
            S  | usual |          | 0000000042             | '0000000042'
            S  | 40    |          | 0000000120             | '0000000080'
            S  | 500   | yyyymmdd | 0000000120             | '0000000000'
            N  | usual |          | 20240301100000.1234567 | 20240301100000.1234567
            N  | 10000 |          | 20240301100000.1234567 | 20240301090000.1234567
            V  | usual |          | 00000000000007d1       | X'00000000000007d1'
            """)
    void aDeltaStartsAtTheCursorLessTheLookBack(
            String column, String lookBack, String textDates, String cursor, String start) {
        assertThat(compile(Dialect.H2, column, lookBack, textDates)
                        .bindDelta(Map.of(), cursor)
                        .inlinedSql())
                .endsWith("\"" + column + "\" >= " + start);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ORACLE   | HEXTORAW('07d1')
            MSSQL    | 0x07d1
            HANA     | X'07d1'
            POSTGRES | DECODE('07d1', 'hex')
            """)
    void aBinaryCursorIsALiteral(Dialect dialect, String literal) {
        assertThat(compile(dialect, "V", "usual", null)
                        .bindDelta(Map.of(), "07d1")
                        .sql())
                .endsWith(">= " + literal);
    }

    @Test
    void withoutACatalogTextDatesSayHowACursorIsWritten() {
        CompiledExtraction compiled = Joinc.forDialect(Dialect.H2)
                .compile(Extraction.of("T")
                        .textDates("yyyy.mm.dd")
                        .changeDate("S", new LookBack.Time(Duration.ofDays(2)))
                        .build());

        assertThat(compiled.bindDelta(Map.of(), "2024.03.01").inlinedSql()).endsWith(">= '2024.02.28'");
    }

    @Test
    void aJoinsCursorUnderTwoSpellingsIsRefused() {
        CompiledExtraction compiled = Joinc.forDialect(Dialect.H2)
                .compile(Extraction.of("C")
                        .join(Join.to("T")
                                .condition("C.N = T.N")
                                .changeDate("N", new LookBack.Usual())
                                .build())
                        .build());

        assertThat(compiled.bindDelta(Map.of(), null, Map.of("t", 1)).isValid()).isTrue();
        assertThat(compiled.bindDelta(Map.of(), null, Map.of("t", 1, "T", 2)).diagnostics())
                .singleElement()
                .satisfies(found -> assertThat(found.message()).startsWith("No join `t` has a change date."));
    }

    @ParameterizedTest
    @CsvSource({
        "N, PT1H, without a unit",
        "D, 5, needs a unit",
        "V, 5, Remove the look-back",
        "S, PT1H, textDates",
        "B, usual, cannot be compared"
    })
    void aLookBackMustFitItsColumn(String column, String lookBack, String message) {
        assertThat(compile(Dialect.H2, column, lookBack, null).diagnostics())
                .singleElement()
                .satisfies(found -> assertThat(found.message()).contains(message));
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, XMIN, true", "ORACLE, ora_rowscn, true", "ORACLE, xmin, false", "H2, xmin, false"})
    void onlyTheDatabasesOwnRowVersionCanBeWatched(Dialect dialect, String name, boolean valid) {
        assertThat(Joinc.forDialect(dialect)
                        .withCatalog(CATALOG)
                        .compile(Extraction.of("T").watch(List.of(name)).build())
                        .isValid())
                .isEqualTo(valid);
    }

    private static CompiledExtraction compile(Dialect dialect, String column, String lookBack, String textDates) {
        LookBack back = lookBack.equals("usual")
                ? new LookBack.Usual()
                : lookBack.startsWith("P")
                        ? new LookBack.Time(Duration.parse(lookBack))
                        : new LookBack.Amount(new BigDecimal(lookBack));
        return Joinc.forDialect(dialect)
                .withCatalog(CATALOG)
                .compile(Extraction.of("T")
                        .textDates(textDates)
                        .changeDate(column, back)
                        .build());
    }
}
