package dev.joinc;

import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.Validator;
import dev.joinc.compiler.check.Findings;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.compiler.values.Bindings;
import dev.joinc.compiler.values.Settler;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.dialects.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An extraction that is ready for values, or the reasons why it is not. It is immutable and thread-safe: compile once
 * and bind as often as needed.
 *
 * <p>A parameter's value is a {@code String}, a {@code Number}, a {@code LocalDate}, {@code LocalDateTime},
 * {@code OffsetDateTime} or {@code Instant}, or a collection of them. A string is read as the declared type.
 */
public final class CompiledExtraction {
    private final SqlDialect dialect;
    private final List<Diagnostic> diagnostics;
    private final @Nullable Plan plan;

    /** Each load's statement is rendered on first use. Templates are immutable, so a race only repeats the work. */
    private final @Nullable Template[] templates = new Template[3];

    CompiledExtraction(SqlDialect dialect, Validator.Analysis analysis) {
        this.dialect = dialect;
        this.diagnostics = analysis.diagnostics();
        this.plan = analysis.plan();
    }

    /** The errors and warnings. Advice comes from {@link Validator}. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Whether there is no error. */
    public boolean isValid() {
        return plan != null;
    }

    /** The query of a full load. The given values override those that the extraction declares. */
    public Query bind(Map<String, ?> parameters) {
        return bind(Load.FULL, parameters, null);
    }

    /**
     * The query of a delta load.
     *
     * @param cursor the greatest value of the change date column extracted so far, as it was read; null if there is
     *     none yet, so that the change date excludes no row
     */
    public Query bindDelta(Map<String, ?> parameters, @Nullable Object cursor) {
        return bind(Load.DELTA, parameters, cursor);
    }

    /**
     * The resolved plan, for tools that ask their own questions about the data. Plans are not a stable API.
     *
     * @throws IllegalStateException if the extraction is not valid
     */
    public Plan plan() {
        if (plan == null) {
            throw new IllegalStateException("The extraction has errors: " + diagnostics);
        }
        return plan;
    }

    /** The query for a selection that was put together from parts of the {@link #plan()}. */
    public Query bind(Selection selection, Map<String, ?> parameters, @Nullable Object cursor) {
        return fill(Template.of(selection, dialect, plan().textDates()), parameters, cursor);
    }

    private Query bind(Load load, Map<String, ?> parameters, @Nullable Object cursor) {
        if (plan == null) {
            return new Query(diagnostics, null);
        }
        int index = load == Load.FULL ? 0 : cursor == null ? 1 : 2;
        Template template = templates[index];
        if (template == null) {
            template = Template.of(plan.selection(load, cursor != null), dialect, plan.textDates());
            templates[index] = template;
        }
        return fill(template, parameters, cursor);
    }

    private Query fill(Template template, Map<String, ?> parameters, @Nullable Object cursor) {
        var findings = new Findings(false);
        var bindings = new Bindings(plan().parameters(), parameters, cursor);
        Template.Filled filled = template.fill(new Settler(bindings, plan().textDates(), dialect, findings::add));
        return new Query(findings.all(), findings.hasErrors() ? null : filled);
    }
}
