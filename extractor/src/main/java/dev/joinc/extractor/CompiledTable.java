package dev.joinc.extractor;

import dev.joinc.CompiledExtraction;
import dev.joinc.Joinc;
import dev.joinc.Query;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table of an extraction file, compiled and given its values. */
public record CompiledTable(
        ExtractionFile.Table entry,
        CompiledExtraction compiled,
        Map<String, Object> values,
        @Nullable Object cursor) {
    /**
     * Compiles tables with the values that their file declares.
     *
     * @param inputs what each table is bound with besides
     * @throws InvalidInput with the findings about all of them, if one is an error
     */
    public static List<CompiledTable> all(
            ExtractionFile file,
            List<ExtractionFile.Table> tables,
            Joinc compiler,
            Options options,
            Function<ExtractionFile.Table, Inputs> inputs)
            throws InvalidInput {
        var findings = new ArrayList<>(file.findings());
        var all = new ArrayList<CompiledTable>();
        for (ExtractionFile.Table entry : tables) {
            Inputs given = inputs.apply(entry);
            var table = new CompiledTable(entry, compiler.compile(entry.extraction()), given.values(), given.cursor());
            findings.addAll(file.place(entry, table.compiled.diagnostics()));
            if (table.compiled.isValid() && file.findings().isEmpty()) {
                findings.addAll(file.place(entry, table.query(options.load()).diagnostics()));
            }
            all.add(table);
        }
        List<Finding> ordered = Finding.inOrder(findings);
        InvalidInput.ifAnyError(ordered);
        ordered.forEach(options.listener()::warning);
        return all;
    }

    /**
     * What one table is bound with besides its file's values.
     *
     * @param cursor the greatest change date so far, if there is one
     */
    public record Inputs(
            Map<String, Object> values, @Nullable Object cursor) {
        /** Nothing besides the file's values. */
        public static final Inputs NONE = new Inputs(Map.of(), null);
    }

    /** The name of its output. */
    public String name() {
        return entry.name();
    }

    /** The query of a load. */
    public Query query(Load load) {
        return load == Load.FULL ? compiled.bind(values) : compiled.bindDelta(values, cursor);
    }

    Plan plan() {
        return compiled.plan();
    }

    Query query(Selection selection) {
        return compiled.bind(selection, values, cursor);
    }

    /** The start of a sentence about work on this table. */
    String doing(String work) {
        return work + " " + Excerpt.of(plan().source().table());
    }
}
