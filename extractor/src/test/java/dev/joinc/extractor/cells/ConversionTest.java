package dev.joinc.extractor.cells;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.config.OutputType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "NULL", textBlock = """
            NUMBER        | DECIMAL(18,2)  | 1.5                          | 1.50
            NUMBER        | DECIMAL(4,2)   | -99.990                      | -99.99
            NUMBER        | DECIMAL(2,2)   | 0                            | 0.00
            NUMBER        | DECIMAL(38,1)  | -1234567890123456789012345.6 | -1234567890123456789012345.6
            NUMBER        | DECIMAL(19,0)  | 9999999999999999999          | 9999999999999999999
            NUMBER        | INTEGER        | 7.0                          | 7
            BIGINT        | BIGINT         | -9223372036854775808         | -9223372036854775808
            NUMBER        | DOUBLE         | 0.1                          | 0.1
            NUMBER        | DOUBLE         | NaN                          | NaN
            DOUBLE        | DOUBLE         | -0.0                         | -0.0
            DOUBLE        | REAL           | 0.1                          | 0.1
            DOUBLE        | DECIMAL(5,1)   | -0.0                         | 0.0
            REAL          | BIGINT         | 1073741820                   | 1073741824
            REAL          | DECIMAL(12,1)  | -1073741820                  | -1073741824.0
            REAL          | DOUBLE         | 1073741820                   | 1073741824
            REAL          | DOUBLE         | -0.0                         | -0.0
            DOUBLE        | BIGINT         | 1152921504606846980          | 1152921504606846976
            DOUBLE        | REAL           | 0.10000000149011612          | 0.1
            INTEGER       | REAL           | 16777216                     | 16777216
            BIT           | BOOLEAN        | 1                            | true
            VARCHAR(9)    | BOOLEAN        | FALSE                        | false
            VARCHAR(9)    | BIGINT         | '0010 '                      | 10
            VARCHAR(9)    | BIGINT         | ' '                          | NULL
            VARCHAR(8)    | DATE           | 20240229                     | 2024-02-29
            VARCHAR(8)    | DATE           | 00000000                     | NULL
            VARCHAR(30)   | TIMESTAMP      | 2024-02-29 13:45:00.50       | 2024-02-29T13:45:00.5
            TIMESTAMP     | DATE           | 1500-03-01T00:00:00          | 1500-03-01
            DATE          | DATE           | -0043-03-15                  | -0043-03-15
            DATE          | TIMESTAMP      | +10000-01-01                 | +10000-01-01T00:00:00
            TIMESTAMP     | TIMESTAMP      | 1969-12-31T23:59:59.000001   | 1969-12-31T23:59:59.000001
            TIMESTAMPTZ   | TIMESTAMPTZ    | 2024-01-01T00:30:00.25+01:00 | 2023-12-31T23:30:00.25Z
            BYTEA         | BINARY         | 00ff                         | 00ff
            """)
    void aValueKeepsItsMeaningAndComesBackFromItsStoredForm(String source, String type, String text, String expected)
            throws Exception {
        Conversion conversion = conversion(source, type);
        StoredType stored = conversion.stored();

        byte[] fitted = conversion.fit(text.getBytes(UTF_8));

        assertThat(stored.takes(conversion.source())).isTrue();
        assertThat(fitted).isEqualTo(expected == null ? null : expected.getBytes(UTF_8));
        if (fitted != null && stored.storage().isNumber()) {
            assertThat(stored.text(stored.number(fitted)).getBytes(UTF_8)).isEqualTo(fitted);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NUMBER        | DECIMAL(18,2) | 1.005
            NUMERIC(9,2)  | DECIMAL(4,2)  | 100.00
            NUMERIC(9,2)  | DECIMAL(9,2)  | NaN
            NUMERIC(9,0)  | DECIMAL(9,0)  | NaN
            NUMBER        | DECIMAL(38,0) | Infinity
            BIGINT        | INTEGER       | 2147483648
            NUMBER        | BIGINT        | 0.5
            NUMBER        | DOUBLE        | 9007199254740993
            INTEGER       | REAL          | 123456790
            DOUBLE        | REAL          | 123456790
            BIGINT        | DOUBLE        | 1234567890123456800
            NUMBER        | DOUBLE        | 0.10000000000000001
            REAL          | INTEGER       | 2147483600
            DOUBLE        | REAL          | 0.123456789012
            VARCHAR(9)    | DOUBLE        | 1e999
            VARCHAR(9)    | DOUBLE        | 1d
            VARCHAR(9)    | DECIMAL(9,0)  | 1e999
            VARCHAR(9)    | INTEGER       | 1,5
            INTEGER       | BOOLEAN       | 2
            VARCHAR(8)    | DATE          | 20230229
            VARCHAR(8)    | DATE          | ???
            TIMESTAMP     | DATE          | 2024-01-01T00:00:01
            DATE          | DATE          | infinity
            DATE          | DATE          | +999999998-01-01
            TIMESTAMP     | TIMESTAMP     | -infinity
            TIMESTAMP     | TIMESTAMP     | 2024-01-01T00:00:00.0000001
            TIMESTAMP     | TIMESTAMP     | +294276-01-01T00:00:00
            VARCHAR(30)   | TIMESTAMP     | 2024-01-01T00:00:00+01:00
            VARCHAR(30)   | TIMESTAMPTZ   | 2024-01-01T00:00:00
            """)
    void nothingIsRoundedCutOrGuessed(String source, String type, String text) throws Exception {
        Conversion conversion = conversion(source, type);

        assertThatThrownBy(() -> conversion.fit(text.getBytes(UTF_8)))
                .isInstanceOfSatisfying(Conversion.Unfit.class, unfit -> {
                    assertThat(unfit.explain("T", false)).contains("`C`", "`T`", text, type);
                    assertThat(unfit.explain("T", true)).contains("`C`", "holds a value that");
                });
    }

    private static Conversion conversion(String source, String type) throws DiagnosticException {
        return new Conversion(
                "C",
                ColumnType.parse(source),
                OutputType.parse(type).orElseThrow(),
                DateFormat.forReading("yyyymmdd"),
                false);
    }
}
