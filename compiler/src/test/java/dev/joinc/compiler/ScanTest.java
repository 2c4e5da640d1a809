package dev.joinc.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.compiler.check.Analysis;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Scan;
import org.junit.jupiter.api.Test;

class ScanTest {
    private final Plan plan = Analysis.of(
                    Extraction.of("EKPO")
                            .filter("EBELP = '00010'")
                            .join("EKKO", "EKPO.MANDT = EKKO.MANDT", "BSART = 'NB'")
                            .join("LFA1", "EKKO.MANDT = LFA1.MANDT", "NAME1 = <%=name%>")
                            .build(),
                    Sap.PLAIN,
                    null)
            .plan();

    @Test
    void itsConditionReadsTheColumnsOfAllJoins() {
        assertThat(plan.scan(Load.FULL)
                        .condition()
                        .columns()
                        .map(Expression.Column::name)
                        .distinct())
                .containsExactly("EBELP", "MANDT", "BSART", "NAME1");
    }

    @Test
    void furtherJoinsKeepTheEarlierOnes() {
        Scan scan = plan.scan(Load.FULL);

        assertThat(scan.joining(scan.joins()).joins()).hasSize(2);
    }
}
