package dev.joinc.benchmarks;

import dev.joinc.Dialect;
import dev.joinc.Joinc;
import dev.joinc.compiler.Extraction;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The same work at one and at ten times the size. */
@State(Scope.Benchmark)
public class Scaling {
    private static final Joinc COMPILER = Joinc.forDialect(Dialect.ORACLE);

    @Param({"1", "10"})
    public int times;

    private Extraction clauses = Work.JOIN.extraction();
    private Extraction values = clauses;
    private Extraction chain = clauses;
    private String file = "";

    @Setup
    public void prepare() {
        clauses = Extraction.of("C")
                .join("P", repeat(200, i -> "C.A" + (10_000 + i) + " = P.B", " and "))
                .build();
        values = Extraction.of("EKPO").filter(Work.list(10_000 * times)).build();
        Extraction.Builder joins = Extraction.of("T10");
        IntStream.range(10, 10 + 3 * times)
                .forEach(i -> joins.join("T" + (i + 1), "T" + i + ".A = T" + (i + 1) + ".A", "B = 1"));
        chain = joins.build();
        file = "tables:\n"
                + repeat(
                        100,
                        i -> "  - {table: T%d, filter: A = 1, joins: [{parent: P, condition: T%<d.A = P.A}]}"
                                .formatted(10_000 + i),
                        "\n");
    }

    @Benchmark
    public String clauses() {
        return sql(clauses);
    }

    @Benchmark
    public String listValues() {
        return sql(values);
    }

    @Benchmark
    public String tablesInAChain() {
        return sql(chain);
    }

    @Benchmark
    public void tablesInAFile(Blackhole sink) throws InvalidInput {
        ExtractionFile.parse("file", file).tables().forEach(table -> sink.consume(sql(table.extraction())));
    }

    private String repeat(int count, IntFunction<String> part, String separator) {
        return IntStream.range(0, count * times).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static String sql(Extraction extraction) {
        return COMPILER.compile(extraction).bind(Map.of()).sql();
    }
}
