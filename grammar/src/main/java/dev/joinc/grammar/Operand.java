package dev.joinc.grammar;

import java.util.List;

/** One side of a comparison. */
public sealed interface Operand {
    /** Where it stands in the text. */
    Span span();

    /**
     * Names joined by dots.
     *
     * @param spaced whether white space stands next to a dot
     */
    record Column(List<Name> path, boolean spaced, Span span) implements Operand {}

    /** A name without its quotes. */
    record Name(String text, boolean quoted, Span span) {}

    /** {@code function(arguments)}, whatever the function. */
    record Call(Name function, List<Operand> arguments, Span span) implements Operand {}

    /** A number as it was typed, with its sign. */
    record Numeral(String text, Span span) implements Operand {}

    /** A string without its quotes. The parameters inside it stand between its parts, so there is one part more. */
    record Text(List<String> parts, List<Parameter> parameters, Span span) implements Operand {}

    /** {@code DATE('...')} or {@code DATE '...'}. The value is a {@link Text} or a {@link Parameter}. */
    record Date(Operand value, Span span) implements Operand {}

    /** {@code <%=name%>}. */
    record Parameter(String name, Span span) implements Operand {}

    /** {@code NULL}. */
    record Null(Span span) implements Operand {}

    /** Text that could not be read. A {@link Problem} says why. */
    record Broken(Span span) implements Operand {}
}
