package dev.joinc.compiler.plan;

import dev.joinc.grammar.Span;
import java.util.List;

/** A value as it stands in a filter. What it comes to may depend on parameters. */
public sealed interface Value {
    /** Where it stands in its field. */
    Span span();

    /** A {@code String} or {@code BigDecimal}. */
    record Literal(Object value, Span span) implements Value {}

    /** A parameter's value or values. */
    record Reference(String name, Span span) implements Value {}

    /** A text with parameters between its parts. */
    record Template(List<String> parts, List<Reference> parameters, Span span) implements Value {}

    /** A value that must be a date. */
    record AsDate(Value value, Span span) implements Value {}
}
