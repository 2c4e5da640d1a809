package dev.joinc.grammar;

import org.jspecify.annotations.Nullable;

/**
 * A mistake in the form of a text.
 *
 * @param fix what to write in place of the span, where that is known
 */
public record Problem(
        Kind kind, Span span, String message, @Nullable String fix) {
    /** What sort of mistake it is. */
    public enum Kind {
        SYNTAX,
        LIMIT_EXCEEDED
    }

    static Problem syntax(Span span, String message, @Nullable String fix) {
        return new Problem(Kind.SYNTAX, span, message, fix);
    }
}
