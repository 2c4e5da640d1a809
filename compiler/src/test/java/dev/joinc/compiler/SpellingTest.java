package dev.joinc.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
    @Test
    void namesClashIfOnlyTheirCaseDiffers() {
        assertThat(Spelling.caseClash(List.of("id", "name", "ID"))).contains("`id` and `ID`");
        assertThat(Spelling.caseClash(List.of("id", "name"))).isEmpty();
    }

    @Test
    void eachSwapOfTwoLettersIsOneMistake() {
        assertThat(Spelling.closest("BACDEFGH", List.of("ABCDEFGH"))).isEqualTo("ABCDEFGH");
        assertThat(Spelling.closest("BADCFEHG", List.of("ABCDEFGH"))).isNull();
    }
}
