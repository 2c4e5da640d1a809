package dev.joinc.config;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Severity;
import dev.joinc.grammar.Span;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A diagnostic at its place in a file.
 *
 * @param fix what to write in place of the span, escaped as the file needs it there
 */
public record Finding(
        Code code,
        String message,
        SourceText source,
        Span span,
        @Nullable String fix) {
    /** A diagnostic about a text that stands by itself. */
    public static Finding of(Diagnostic diagnostic, SourceText source) {
        boolean whole = diagnostic.span().equals(Diagnostic.WHOLE_FIELD);
        return new Finding(
                diagnostic.code(),
                diagnostic.message(),
                source,
                whole ? Span.of(source.text()) : diagnostic.span(),
                diagnostic.fix());
    }

    /** The findings of one source in the order of their places, each once. */
    public static List<Finding> inOrder(Collection<Finding> findings) {
        // A comparator of the JDK's would have to be generated at each start of the command.
        return findings.stream()
                .distinct()
                .sorted((first, second) ->
                        Integer.compare(first.span().start(), second.span().start()))
                .toList();
    }

    /** Whether it stops compilation. */
    public boolean isError() {
        return code.severity() == Severity.ERROR;
    }

    /** The place as {@code file:line:column}. */
    public String place() {
        return source.name() + ":" + source.line(span.start()) + ":" + source.column(span.start());
    }

    @Override
    public String toString() {
        return place() + ": " + code.severity().id() + "[" + code.id() + "]: " + message;
    }
}
