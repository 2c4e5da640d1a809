package dev.joinc.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.joinc.compiler.check.Analysis;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    @Test
    void aForgottenKeyColumnComesWithItsClause() {
        List<Diagnostic> found = Validator.create().withCatalog(Checks.CATALOG).validateJoin("C", "P", "C.A = P.A");
        assertThat(found)
                .extracting(Diagnostic::code, Diagnostic::fix)
                .containsExactly(tuple(Code.PARTIAL_KEY, "C.MANDT = P.MANDT and C.A = P.A"));
    }

    @Test
    void aKeyThatIsCompleteOrCannotBeIsNotRemarkedOn() {
        assertThat(Checks.codes(Extraction.of("C").join("P", "C.A = P.A and P.MANDT = C.MANDT")))
                .isEmpty();
        assertThat(Checks.codes(Extraction.of("C").filter("MANDT = '100'").join("P", "C.A = P.A", "MANDT = '100'")))
                .isEmpty();
        assertThat(Checks.codes(Extraction.of("C")
                        .join(Join.to("P")
                                .condition("C.S = P.S")
                                .acrossClients(true)
                                .build())))
                .isEmpty();
        assertThat(Checks.codes(Extraction.of("H").join("C", "H.MANDT = C.MANDT")))
                .isEmpty();
    }

    @Test
    void aCastMattersOnAKeyColumnOnly() {
        assertThat(Checks.codes(Extraction.of("C").join("H", "C.A = CAST_TO_INT(H.MANDT)")))
                .containsExactly("unrelated-clients at joins[0].condition", "cast-on-key at joins[0].condition");
        assertThat(Checks.codes(Extraction.of("C").join("H", "CAST_TO_STRING(C.ID) = H.MANDT")))
                .containsExactly("cast-on-key at joins[0].condition", "unrelated-clients at joins[0].condition");
        assertThat(Checks.codes(Extraction.of("C").join("H", "CAST_TO_STRING(C.A, '000') = CAST_TO_STRING(H.MANDT)")))
                .containsExactly("unrelated-clients at joins[0].condition");
    }

    @ParameterizedTest
    @CsvSource({
        "false, ITEM.HEAD_ID = HEAD.ID, '', true",
        "false, HEAD.ID = ITEM.HEAD_ID, '', true",
        "true, ITEM.HEAD_ID = HEAD.ID, '', false",
        "false, ITEM.HEAD_ID = HEAD.ID, ID > 1, false",
        "false, ITEM.OTHER = HEAD.ID, '', false",
        "false, ITEM.HEAD_ID = HEAD.OTHER, '', false"
    })
    void aJoinIsRedundantOnlyIfItsForeignKeyAlwaysHolds(
            boolean nullable, String condition, String filter, boolean redundant) {
        var columns = new Names<>(
                List.of(new Catalog.Column("HEAD_ID", "INT", nullable), new Catalog.Column("OTHER", "INT", false)),
                Catalog.Column::name);
        var item = new Catalog.Table(
                "ITEM",
                columns,
                List.of(),
                List.of(new Catalog.ForeignKey(List.of("HEAD_ID"), "HEAD", List.of("ID"))),
                false,
                List.of());
        Validator validator = Validator.create()
                .withCatalog(Catalog.of(item, Checks.table("HEAD", List.of("ID"), "ID INT", "OTHER INT")));
        assertThat(validator.validate(
                        Extraction.of("ITEM").join("HEAD", condition, filter).build()))
                .extracting(Diagnostic::code)
                .isEqualTo(redundant ? List.of(Code.REDUNDANT_JOIN) : List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "51, false, false, WIDE_TABLE",
        "50, false, false,",
        "51, false, true,",
        "51, true, false,",
        "2, true, true, CALCULATION_VIEW_COLUMNS",
        "1, true, true,"
    })
    void columnListsSuitWideTablesButNotCalculationViews(int width, boolean view, boolean listed, Code expected) {
        var columns = new Names<>(
                IntStream.range(0, width)
                        .mapToObj(i -> new Catalog.Column("C" + i, "INT"))
                        .toList(),
                Catalog.Column::name);
        Validator validator = Validator.create()
                .withCatalog(Catalog.of(new Catalog.Table("T", columns, List.of(), List.of(), view, List.of())));
        assertThat(validator.validate(Extraction.of("T")
                        .columns(listed ? List.of("C0") : List.of())
                        .build()))
                .extracting(Diagnostic::code)
                .isEqualTo(Stream.ofNullable(expected).toList());
    }

    @Test
    void andBesideOrGetsParentheses() {
        assertThat(Validator.create().validateFilter("T", "A = 1 OR B = 2 AND C = 3"))
                .extracting(Diagnostic::fix)
                .containsExactly("(B = 2 AND C = 3)");
        assertThat(Validator.create().validateFilter("T", "A = 1 OR (B = 2 AND C = 3) OR D BETWEEN 1 AND 2"))
                .isEmpty();
        assertThat(Analysis.of(
                                Extraction.of("T")
                                        .filter("A = 1 OR B = 2 AND C = 3")
                                        .build(),
                                null,
                                null)
                        .diagnostics())
                .isEmpty();
    }

    @Test
    void aDeltaLoadNeedsAKeyAndNoSetting() {
        Validator validator = Validator.create().withCatalog(Checks.CATALOG);
        assertThat(validator.validate(Extraction.of("KEYLESS").build())).isEmpty();
        assertThat(validator.validate(Extraction.of("KEYLESS").build(), Load.DELTA))
                .extracting(Diagnostic::code)
                .containsExactly(Code.DELTA_WITHOUT_KEY);
        assertThat(Checks.codes(Extraction.of("KEYLESS").deltaFilter("A > 1")))
                .containsExactly("delta-without-key at table");
        assertThat(validator.validate(Extraction.of("C").build(), Load.DELTA)).isEmpty();
    }

    @Test
    void leavingOutACalculationViewsColumnIsAdvisedAgainstWhereItIsWritten() {
        Catalog.Table plain = Checks.table("V", List.of(), "A INT", "B INT");
        var view = new Catalog.Table("V", plain.columns(), List.of(), List.of(), true, List.of());

        assertThat(Checks.codes(Extraction.of("V").columns(List.of("A")), view))
                .containsExactly("calculation-view-columns at columns");
        assertThat(Checks.codes(Extraction.of("V").excludeColumns(List.of("A")), view))
                .containsExactly("calculation-view-columns at excludeColumns");
    }
}
