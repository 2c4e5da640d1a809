package dev.joinc.benchmarks;

import dev.joinc.CompiledExtraction;
import dev.joinc.Dialect;
import dev.joinc.Joinc;
import dev.joinc.Query;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** New values for the compiled three-table extraction. */
@State(Scope.Thread)
public class Binding {
    private final CompiledExtraction compiled = Joinc.forDialect(Dialect.ORACLE).compile(Work.CHAIN.extraction());
    private final List<Map<String, Object>> values = IntStream.range(0, 1024)
            .mapToObj(i -> Map.<String, Object>of(
                    "start", LocalDate.of(2024, 1, 1).plusDays(i), "kinds", List.of("NB", "K" + i)))
            .toList();
    private int next;

    @Benchmark
    public void bind(Blackhole sink) {
        Query query = compiled.bind(values.get(next++ & 1023));
        sink.consume(query.sql());
        sink.consume(query.binds());
    }
}
