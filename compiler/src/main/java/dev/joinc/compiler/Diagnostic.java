package dev.joinc.compiler;

import dev.joinc.grammar.Span;
import org.jspecify.annotations.Nullable;

/**
 * One finding about an extraction.
 *
 * @param field the field that it concerns, as a path of file keys such as {@code joins[0].condition}
 * @param span the place in that field's text, or {@link #WHOLE_FIELD}
 * @param fix what to write in place of the span, where that is known
 */
public record Diagnostic(
        Code code,
        String message,
        String field,
        Span span,
        @Nullable String fix) {
    /** The span of a finding about a field as a whole. */
    public static final Span WHOLE_FIELD = new Span(0, 0);

    /** A finding about a field as a whole. */
    public static Diagnostic about(String field, Code code, String message) {
        return new Diagnostic(code, message, field, WHOLE_FIELD, null);
    }

    /** How much it matters. */
    public Severity severity() {
        return code.severity();
    }

    /** Whether it stops compilation. */
    public boolean isError() {
        return code.severity() == Severity.ERROR;
    }

    @Override
    public String toString() {
        return severity().id() + "[" + code.id() + "] " + field + ": " + message;
    }
}
