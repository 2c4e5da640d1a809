package dev.joinc.grammar;

/**
 * A stretch of a text, in {@code String} indexes.
 *
 * @param start the first character
 * @param end the character after the last
 */
public record Span(int start, int end) {
    /** The whole of a text. */
    public static Span of(String text) {
        return new Span(0, text.length());
    }

    /** From the start of this span to the end of a later one. */
    public Span through(Span last) {
        return new Span(start, last.end);
    }

    /** The characters that this span covers. */
    public String in(String text) {
        return text.substring(start, end);
    }
}
