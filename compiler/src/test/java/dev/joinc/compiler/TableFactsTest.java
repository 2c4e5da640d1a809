package dev.joinc.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the compiler and the assistant make of a dictionary's facts. In texts, ^ marks the cursor. */
class TableFactsTest {
    private static final Assistant ASSISTANT = Assistant.create().withCatalog(Sap.KNOWN);
    private static final Extraction ORDERS =
            Extraction.of("EKKO").join("T161", "").build();

    @Test
    void aReplacedTableIsAnErrorThatNamesItsView() {
        assertThat(Validator.create()
                        .withCatalog(Sap.KNOWN)
                        .validate(Extraction.of("MSEG").build()))
                .singleElement()
                .satisfies(
                        found -> assertThat(found.code()).isEqualTo(Code.REPLACED_TABLE),
                        found -> assertThat(found.message()).contains("`NSDM_V_MSEG`"));
        Join.Builder movements = Join.to("MSEG").condition("EKKO.EBELN = MSEG.EBELN");
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("EKKO").join(movements.build())))
                .containsExactly("replaced-table at joins[0].parent");
        assertThat(Sap.codes(
                        Sap.KNOWN,
                        Extraction.of("EKKO").join(movements.allowStale(true).build())))
                .isEmpty();
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("MSEG").allowStale(true))).isEmpty();
    }

    @Test
    void aStaleColumnIsAnErrorOnlyIfItIsNamed() {
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("MARD"))).containsExactly("writes-stale-columns at table");
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("MARD").columns(List.of("LGORT"))))
                .isEmpty();
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("MARD").excludeColumns(List.of("labst"))))
                .isEmpty();
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("MARD").columns(List.of("LGORT", "LABST"))))
                .containsExactly("stale-column at columns[1]");
        assertThat(Sap.codes(
                        Sap.KNOWN,
                        Extraction.of("MARD").columns(List.of("LGORT")).filter("LABST > 0")))
                .containsExactly("stale-column at filter");
        assertThat(Sap.codes(
                        Sap.KNOWN, Extraction.of("MARD").filter("LABST > 0").allowStale(true)))
                .isEmpty();
    }

    @Test
    void aPackedTableIsOneError() {
        assertThat(Validator.create()
                        .withCatalog(Sap.KNOWN)
                        .validate(Extraction.of("BSEG").filter("BUKRS = '1'").build()))
                .singleElement()
                .satisfies(
                        found -> assertThat(found.code()).isEqualTo(Code.PACKED_TABLE),
                        found -> assertThat(found.message()).contains("`RFBLG`"));
    }

    @Test
    void aColumnThatJoinsToAPseudonymMustBeOneToo() {
        Extraction vendors =
                Extraction.of("LFA1").pseudonymize(List.of("LIFNR")).build();
        assertThat(twins(Sap.PLAIN, vendors, Extraction.of("EKKO")))
                .containsExactly("`EKKO.LIFNR` joins to `LFA1.LIFNR`");
        assertThat(twins(Sap.PLAIN, vendors, Extraction.of("EKKO").pseudonymize(List.of("LIFNR"))))
                .isEmpty();
        assertThat(twins(Sap.PLAIN, vendors, Extraction.of("EKKO").columns(List.of("EBELN"))))
                .isEmpty();
        assertThat(twins(Sap.KNOWN, vendors, Extraction.of("EKKO").columns(List.of("LLIEF"))))
                .containsExactly("`EKKO.LLIEF` joins to `LFA1.LIFNR`");
        assertThat(twins(
                        Sap.PLAIN,
                        vendors,
                        Extraction.of("EKKO").columns(List.of("TXT")).join("LFA1", "EKKO.TXT = LFA1.LIFNR")))
                .containsExactly("`EKKO.TXT` joins to `LFA1.LIFNR`");
        assertThat(twins(
                        Sap.PLAIN,
                        Extraction.of("EKPO").pseudonymize(List.of("EBELN")).build(),
                        Extraction.of("EKKO")))
                .containsExactly("`EKKO.EBELN` joins to `EKPO.EBELN`");
        assertThat(twins(
                        Sap.PLAIN,
                        Extraction.of("EKKO")
                                .pseudonymize(List.of("LIFNR", "MANDT"))
                                .build(),
                        Extraction.of("LFA1")))
                .containsExactly("`LFA1.LIFNR` joins to `EKKO.LIFNR`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            filter             | vendor^                   | LIFNR
            filter             | EKKO.acc^                 | EKKO.LIFNR
            filter             | ndor^                     |
            table              | purch^                    | EKKO
            filter             | BSTYP = '^                | BSTYP = 'A'; BSTYP = 'F'
            filter             | BSTYP = '^' AND N = 1     | BSTYP = 'A' AND N = 1; BSTYP = 'F' AND N = 1
            filter             | BSTYP <> 'ord^ AND TXT = 'a' | BSTYP <> 'F' AND TXT = 'a'
            filter             | BSTYP NOT IN ('A', 'F^')  | BSTYP NOT IN ('A', 'F')
            filter             | TXT = '^                  |
            filter             | BSTYP LIKE '^             |
            joins[0].filter    | EKKO.BSTYP IN ('r^        | EKKO.BSTYP IN ('A'
            joins[0].condition | EKKO.BSTYP = '^           |
            """)
    void descriptionsAndValuesComplete(String field, String marked, String expected) {
        String text = marked.replace("^", "");
        assertThat(ASSISTANT.complete(ORDERS, field, text, marked.indexOf('^')).stream()
                        .map(found -> text.substring(0, found.span().start())
                                + found.text()
                                + text.substring(found.span().end()))
                        .collect(Collectors.joining("; ")))
                .isEqualTo(Objects.toString(expected, ""));
    }

    @Test
    void valuesComeFirstAndWithTheirMeanings() {
        assertThat(ASSISTANT.complete(ORDERS, "filter", "BSTYP = ", 8).subList(0, 2))
                .extracting(Suggestion::text, Suggestion::detail)
                .containsExactly(tuple("'A'", "Request"), tuple("'F'", "Order"));
    }

    @Test
    void aReferenceIsOfferedWithItsClientAndConstants() {
        String clauses = "EKKO.MANDT = T161.KUNDE and EKKO.BSART = T161.BSART";
        assertThat(ASSISTANT.complete(ORDERS, "joins[0].match", "", 0).get(0).text())
                .isEqualTo(clauses + " AND T161.BSTYP = 'F'");
        Suggestion condition =
                ASSISTANT.complete(ORDERS, "joins[0].condition", "", 0).get(0);
        assertThat(condition.text()).isEqualTo(clauses);
        assertThat(condition.detail()).endsWith("with the filter T161.BSTYP = 'F'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            filter | LIFNR | VARCHAR(10) -- Account of the vendor | as 10 digits. Letters are stored in upper case.
            filter | BSTYP | 'F' -- Order                         | upper case.
            filter | MEINS | VARCHAR(3)                           | `OR` may be `'TA'`.
            filter | AEDAT | VARCHAR(8)                           | `'20240131'`.
            table  | EKKO  | -- Purchase orders                   | columns.
            """)
    void hoverShowsTheUsersTextAsCodeAndExplainsTheRest(
            String field, String text, String declarationEnd, String meaningEnd) {
        Description found = ASSISTANT.describe(ORDERS, field, text, 1).orElseThrow();
        assertThat(found.declaration()).endsWith(declarationEnd);
        assertThat(found.meaning()).endsWith(meaningEnd);
    }

    @Test
    void aNamesakeIsATwinOnlyIfOneOfTheTwoEndsAKey() {
        Catalog catalog = Catalog.of(
                Checks.table("A", List.of("ANO"), "ANO INT", "CITY VARCHAR(9)"),
                Checks.table("B", List.of("BNO"), "BNO INT", "CITY VARCHAR(9)"));

        assertThat(twins(
                        catalog,
                        Extraction.of("A").pseudonymize(List.of("CITY")).build(),
                        Extraction.of("B")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"VARCHAR(8), true", "INT, false"})
    void onlyTextIsMarkedAsATextDate(String type, boolean marked) {
        var facts = new ColumnFacts("", Set.of(ColumnFacts.Mark.DATE), 0, Map.of("00000000", "Unset"));
        Catalog.Column column = new Catalog.Column("D", type).withFacts(facts);

        assertThat(column.type().has(ColumnType.Trait.TEXT_DATE)).isEqualTo(marked);
        assertThat(column.facts().values()).containsOnlyKeys("00000000");
    }

    private static Stream<String> twins(Catalog catalog, Extraction hiding, Extraction.Builder other) {
        return Validator.create().withCatalog(catalog).validateTogether(List.of(hiding, other.build())).stream()
                .flatMap(List::stream)
                .map(found -> found.message().replaceFirst(",.*", ""));
    }
}
