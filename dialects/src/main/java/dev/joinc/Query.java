package dev.joinc;

import dev.joinc.compiler.Diagnostic;
import dev.joinc.dialects.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its values, or the reasons why there is none. It is immutable and thread-safe. Asking an invalid
 * query for SQL throws {@link IllegalStateException}.
 */
public final class Query {
    private final List<Diagnostic> diagnostics;
    private final Template.@Nullable Filled statement;

    Query(List<Diagnostic> diagnostics, Template.@Nullable Filled statement) {
        this.diagnostics = diagnostics;
        this.statement = statement;
    }

    /** What is wrong with the values or, if the extraction was not valid, with the extraction. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Whether there is SQL. */
    public boolean isValid() {
        return statement != null;
    }

    /**
     * The statement for a {@code PreparedStatement}. It can differ between bindings, because its form may depend on a
     * value.
     */
    public String sql() {
        return statement().sql();
    }

    /** The values for the {@code ?} markers, in order, each ready for {@code setObject}. */
    public List<Object> binds() {
        return statement().binds();
    }

    /** The same statement with its values as literals. It selects the same rows. */
    public String inlinedSql() {
        return statement().inlinedSql();
    }

    private Template.Filled statement() {
        if (statement == null) {
            throw new IllegalStateException("There is no SQL, because of errors: " + diagnostics);
        }
        return statement;
    }
}
