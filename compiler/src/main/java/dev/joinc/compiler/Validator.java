package dev.joinc.compiler;

import dev.joinc.compiler.check.Planner;
import dev.joinc.compiler.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks extractions and single form fields. It is immutable and thread-safe, and bad input is a result, never an
 * exception.
 *
 * <pre>{@code
 * List<Diagnostic> found = Validator.create().validateJoin("EKPO", "EKKO", "EKPO.EBELN = EKKO.EBELN");
 * }</pre>
 */
public final class Validator {
    private final @Nullable Catalog catalog;
    private final @Nullable Target target;

    private Validator(@Nullable Catalog catalog, @Nullable Target target) {
        this.catalog = catalog;
        this.target = target;
    }

    /** A validator that checks everything that needs neither a catalog nor a particular database. */
    public static Validator create() {
        return new Validator(null, null);
    }

    /** A validator that also checks names, types and keys, unless the catalog is null. */
    public Validator withCatalog(@Nullable Catalog newCatalog) {
        return new Validator(newCatalog, target);
    }

    /** A validator that also checks what one database can express, unless the target is null. */
    public Validator withTarget(@Nullable Target newTarget) {
        return new Validator(catalog, newTarget);
    }

    /** Checks one join condition. Spans point into its text. */
    public List<Diagnostic> validateJoin(String child, String parent, String condition) {
        return validate(Extraction.of(child).join(parent, condition).build());
    }

    /** Checks one filter, and accepts any parameter in it. Spans point into its text. */
    public List<Diagnostic> validateFilter(String table, String filter) {
        return validate(Extraction.of(table).filter(filter).build());
    }

    /** All errors, warnings and advice for an extraction. */
    public List<Diagnostic> validate(Extraction extraction) {
        return validate(extraction, Load.FULL);
    }

    /** All errors, warnings and advice for an extraction that is meant for this kind of load. */
    public List<Diagnostic> validate(Extraction extraction, Load load) {
        return Planner.validate(extraction, catalog, target, load);
    }

    /** The errors and warnings and, if there is no error, the plan that a dialect turns into SQL. */
    public Analysis analyse(Extraction extraction) {
        return Planner.analyse(extraction, catalog, target);
    }

    /**
     * The result of analysing an extraction.
     *
     * @param plan null if a diagnostic is an error
     */
    public record Analysis(
            List<Diagnostic> diagnostics, @Nullable Plan plan) {}
}
