package dev.joinc;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Extraction;
import org.jspecify.annotations.Nullable;
import dev.joinc.compiler.Validator;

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

    /** Checks and compiles an extraction. Mistakes in it are part of the result, never an exception. */
    public CompiledExtraction compile(Extraction extraction) {
        return new CompiledExtraction(dialect.implementation(), validator.analyse(extraction));
    }
}
