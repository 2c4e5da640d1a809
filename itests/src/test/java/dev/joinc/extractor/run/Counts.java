package dev.joinc.extractor.run;

import dev.joinc.compiler.Load;
import dev.joinc.dialects.BoundScan;
import dev.joinc.dialects.CompiledPlan;
import dev.joinc.extractor.DataReport;
import dev.joinc.extractor.ExtractorFailure;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Opens the counts of {@code check} to the conformance suite, whose engines are no JDBC connections. */
public final class Counts {
    private Counts() {}

    /** The report on a full load, from a function that runs a count. */
    public static DataReport of(CompiledPlan compiled, ToLongFunction<BoundScan> count) throws ExtractorFailure {
        return new DataCheck(
                        compiled.plan(), Load.FULL, scan -> count.applyAsLong(compiled.bind(scan, Map.of(), Map.of())))
                .report("", List.of(), List.of(), List.of());
    }
}
