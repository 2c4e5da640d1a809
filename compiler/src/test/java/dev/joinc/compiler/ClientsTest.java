package dev.joinc.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientsTest {
    private static final String BY_NUMBER = "EKPO.EBELN = EKKO.EBELN";

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
                                     #                                  # true
                                     # MANDT = '375'                    # true
            MANDT = '375'            #                                  # true
            MANDT = '375'            # MANDT = '100'                    # true
            MANDT IN ('1', '2')      # MANDT IN ('1', '2')              # true
            MANDT <> '375'           # MANDT <> '375'                   # true
            MANDT NOT IN ('375')     # MANDT NOT IN ('375')             # true
            MANDT = '375'            # MANDT = '375' OR N = 1           # true
            MANDT = <%=a%>           # MANDT = <%=b%>                   # true
            MANDT = '<%=a%>0'        # MANDT = <%=a%>                   # true
            MANDT = '375'            # MANDT = '375'                    # false
            MANDT IN ('375')         # '375' = MANDT AND N = 1          # false
            MANDT = <%=a%>           # MANDT = '<%=a%>'                 # false
                                     # MANDT = EKPO.MANDT               # false
                                     # TRIM(MANDT) = EKPO.MANDT         # false
            MANDT = '375'            # (MANDT = '375' AND N = 1) OR (MANDT = '375' AND N = 2) # false
            """)
    void aJoinMustRelateTheClientsOrFixBothToOneValue(String filter, String joinFilter, boolean warns) {
        Extraction.Builder extraction = Extraction.of("EKPO")
                .filter(Objects.toString(filter, ""))
                .join("EKKO", BY_NUMBER, Objects.toString(joinFilter, ""));
        assertThat(Sap.codes(Sap.PLAIN, extraction))
                .isEqualTo(warns ? List.of("unrelated-clients at joins[0].condition") : List.of());
    }

    @Test
    void theWarningOffersTheClauseAndAKeyLetsItThrough() {
        assertThat(Validator.create()
                        .withCatalog(Sap.PLAIN)
                        .validate(Extraction.of("EKPO").join("EKKO", BY_NUMBER).build()))
                .extracting(Diagnostic::fix)
                .containsExactly("EKPO.MANDT = EKKO.MANDT and " + BY_NUMBER);
        assertThat(Validator.create()
                        .withCatalog(Sap.PLAIN)
                        .validate(Extraction.of("EKPO")
                                .join(Join.to("EKKO")
                                        .condition(BY_NUMBER)
                                        .acrossClients(true)
                                        .build())
                                .build()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            WHERE @                 # WHERE + and @
            @ OR @ -- either        # + and (@ OR @) -- either
            /* orders */ (@ OR @)   # /* orders */ + and (@ OR @)
            """)
    void theFixLeavesAValidMatch(String typed, String fixed) {
        String match = typed.replace("@", BY_NUMBER);
        Diagnostic warning = validateMatch(match).get(0);

        String mended = match.substring(0, warning.span().start())
                + warning.fix()
                + match.substring(warning.span().end());

        assertThat(mended).isEqualTo(fixed.replace("@", BY_NUMBER).replace("+", "EKPO.MANDT = EKKO.MANDT"));
        assertThat(validateMatch(mended)).isEmpty();
    }

    @Test
    void theClientsCanBeRelatedThroughTheTree() {
        Extraction.Builder vendors =
                Extraction.of("EKPO").filter("MANDT = '375'").joinOnPrimaryKey("EKKO", "");
        assertThat(Sap.codes(Sap.PLAIN, vendors.join("LFA1", "EKKO.LIFNR = LFA1.LIFNR", "MANDT = '375'")))
                .isEmpty();
    }

    @Test
    void aJoinThatOnlyExcludesRelatesNothingForOthers() {
        Extraction.Builder orders = Extraction.of("EKKO")
                .join(Join.to("LFA1")
                        .match("EKKO.MANDT = LFA1.MANDT AND LFA1.MANDT = '375'")
                        .exclude(true)
                        .build())
                .join(Join.to("EKPO")
                        .child("EKKO")
                        .condition(BY_NUMBER)
                        .filter("MANDT = '375'")
                        .build());
        assertThat(Sap.codes(Sap.PLAIN, orders)).containsExactly("unrelated-clients at joins[1].condition");
    }

    @ParameterizedTest
    @CsvSource({"EKKO.EBELN = '1', 0", "EKKO.BSART = 'NB', 1"})
    void aKeyColumnIsJoinedIfEachAlternativeFixesIt(String alternative, int advice) {
        assertThat(validateMatch("EKPO.MANDT = EKKO.MANDT AND (" + BY_NUMBER + " OR " + alternative + ")"))
                .extracting(Diagnostic::code)
                .isEqualTo(Collections.nCopies(advice, Code.PARTIAL_KEY));
    }

    @ParameterizedTest
    @CsvSource({"MANDT, true", "mandant, true", "RCLNT, true", "CLIENT, true", "TENANT, false"})
    void withoutADictionaryTheNameOfTheFirstKeyColumnTells(String name, boolean warns) {
        Catalog.Table other = Checks.table("OTHER", List.of(name, "EBELN"), name + " VARCHAR(3)", "EBELN VARCHAR(10)");
        assertThat(Sap.codes(
                        Catalog.of(Sap.EKKO, other), Extraction.of("EKKO").join("OTHER", "EKKO.EBELN = OTHER.EBELN")))
                .hasSize(warns ? 1 : 0);
    }

    @Test
    void aDictionaryKnowsTheClientUnderAnyName() {
        assertThat(Sap.codes(Sap.KNOWN, Extraction.of("EKKO").join("T161", "EKKO.BSART = T161.BSART")))
                .containsExactly("unrelated-clients at joins[0].condition");
    }

    private static List<Diagnostic> validateMatch(String match) {
        return Validator.create()
                .withCatalog(Sap.PLAIN)
                .validate(Extraction.of("EKPO")
                        .join(Join.to("EKKO").match(match).build())
                        .build());
    }
}
