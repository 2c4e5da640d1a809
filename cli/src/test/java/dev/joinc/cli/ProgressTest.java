package dev.joinc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final AtomicLong seconds = new AtomicLong();
    private final Progress progress = new Progress(
            new Terminal(new StringWriter(), new StringWriter(), Map.of()),
            report -> {},
            () -> seconds.get() * 1_000_000_000);

    @Test
    void eachTableShowsItsRowsAndTheTimeLeftIfItsSizeIsKnown() {
        progress.progress("BSEG", 0);
        progress.expect("BSEG", 4_000_000);
        seconds.set(10);
        progress.progress("BSEG", 1_000_000);
        assertThat(progress.line()).isEqualTo("BSEG: 1,000,000 rows, 100,000 rows/s, 30 s left");

        progress.progress("T001", 0);
        seconds.set(4000);
        progress.progress("T001", 7980);
        assertThat(progress.line()).isEqualTo("BSEG: 1,000,000 rows, 3 h 20 min left | T001: 7,980 rows, 2 rows/s");

        progress.done("BSEG");
        assertThat(progress.line()).isEqualTo("T001: 7,980 rows, 2 rows/s");
    }

    @Test
    void tablesThatDoNotFitOnOneLineTakeTurns() {
        List<String> tables = List.of("BKPF", "BSEG", "CDHDR", "CDPOS", "EKKO");
        tables.forEach(table -> progress.progress(table, 0));
        String first = progress.line();
        seconds.set(2);

        assertThat(List.of(first, progress.line())).allMatch(line -> line.length() < 80);
        assertThat(first + progress.line()).contains(tables);
    }
}
