package dev.joinc.grammar;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/** Feeds the lexer code points straight from a string, so that token positions are the string's own indexes. */
final class TextStream implements CharStream {
    private final String text;
    private int index;

    TextStream(String text) {
        this.text = text;
    }

    @Override
    public int LA(int offset) {
        int at = offset == 1 ? index : text.offsetByCodePoints(index, offset > 0 ? offset - 1 : offset);
        return at < text.length() ? text.codePointAt(at) : EOF;
    }

    @Override
    public void consume() {
        index += Character.charCount(text.codePointAt(index));
    }

    @Override
    public String getText(Interval interval) {
        return text.substring(interval.a, Math.min(interval.b + 1, text.length()));
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public void seek(int to) {
        index = to;
    }

    @Override
    public int size() {
        return text.length();
    }

    @Override
    public int mark() {
        return -1;
    }

    @Override
    public void release(int marker) {}

    @Override
    public String getSourceName() {
        return UNKNOWN_SOURCE_NAME;
    }
}
