package dev.joinc;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Validator;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Value;
import dev.joinc.compiler.plan.ValueTest;
import dev.joinc.compiler.values.Settler;
import dev.joinc.dialects.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compiles extractions for one database. It is immutable and thread-safe, and keeps nothing between calls.
 *
 * <pre>{@code
 * CompiledExtraction compiled = Joinc.forDialect(Dialect.HANA).withCatalog(catalog).compile(extraction);
 * if (compiled.isValid()) {
 *     Query query = compiled.bind(Map.of("start", LocalDate.of(2024, 1, 1)));
 * }
 * }</pre>
 */
public final class Joinc {
    private final Dialect dialect;
    private final Validator validator;

    private Joinc(Dialect dialect, Validator validator) {
        this.dialect = dialect;
        this.validator = validator;
    }

    /** A compiler that knows no tables. It takes names as they are written, and warns where it assumes a type. */
    public static Joinc forDialect(Dialect dialect) {
        return new Joinc(dialect, Validator.create().withTarget(dialect.target()));
    }

    /** A compiler that resolves names, types and keys in a catalog, unless that is null. */
    public Joinc withCatalog(@Nullable Catalog catalog) {
        return new Joinc(dialect, validator.withCatalog(catalog));
    }

    /** A query that returns a table's columns and no row, for reading their types. */
    public Query describe(Source table) {
        var never =
                new ValueTest.AmongValues("", Operator.EQUAL, List.of(new Value.Literal("", Diagnostic.WHOLE_FIELD)));
        var selection = new Selection(new Selection.Values(List.of()), List.of(table), never, null);
        return new Query(
                List.of(),
                Template.of(selection, dialect.implementation(), null).fill(Settler.ofConstants(null, null)));
    }

    /** Checks and compiles an extraction. Mistakes in it are part of the result, never an exception. */
    public CompiledExtraction compile(Extraction extraction) {
        return new CompiledExtraction(dialect.implementation(), validator.analyse(extraction));
    }
}
