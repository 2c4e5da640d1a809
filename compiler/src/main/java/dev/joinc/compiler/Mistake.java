package dev.joinc.compiler;

import dev.joinc.grammar.Span;
import org.jspecify.annotations.Nullable;

/** Thrown by code that reads one value or format. Whoever knows its place turns it into a diagnostic. */
public final class Mistake extends Exception {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final String message;
    private final @Nullable String fix;

    /** A mistake with no known replacement. */
    public Mistake(Code code, String message) {
        this(code, message, null);
    }

    /** A mistake with the text to write instead. */
    public Mistake(Code code, String message, @Nullable String fix) {
        super(message, null, false, false);
        this.code = code;
        this.message = message;
        this.fix = fix;
    }

    /** What kind of mistake it is. */
    public Code code() {
        return code;
    }

    /** The diagnostic for this mistake at a place. */
    public Diagnostic at(String field, Span span) {
        return new Diagnostic(code, message, field, span, fix);
    }

    @Override
    public String getMessage() {
        return message;
    }
}
