package dev.joinc.compiler;

import java.util.Locale;

/** How much a diagnostic matters. */
public enum Severity {
    /** Nothing is compiled. */
    ERROR,
    /** It compiles, but may not mean what was intended. */
    WARNING,
    /** It is right as written, and may be better written another way. */
    ADVICE;

    /** The name that reports use. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
