package dev.joinc.grammar;

import java.util.Locale;

/** Quotes users' text in messages. */
public final class Excerpt {
    private static final int LENGTH = 60;

    private Excerpt() {}

    /** The text in backticks: on one line, harmless on a terminal, and cut short if it is long. */
    public static String of(String text) {
        if (text.length() <= LENGTH || text.codePointCount(0, text.length()) <= LENGTH) {
            return "`" + printable(text) + "`";
        }
        return "`" + printable(text.substring(0, text.offsetByCodePoints(0, LENGTH))) + "...`";
    }

    /** The text with each character that could move a cursor, or hide or reorder others, spelled out as a code. */
    public static String printable(String text) {
        var result = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            i += Character.charCount(character);
            switch (Character.getType(character)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR ->
                    result.append(String.format(Locale.ROOT, "<U+%04X>", character));
                default -> result.appendCodePoint(character);
            }
        }
        return result.toString();
    }
}
