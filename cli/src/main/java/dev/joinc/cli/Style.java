package dev.joinc.cli;

import dev.joinc.compiler.Severity;

/** Colours and widths of text on a terminal. */
record Style(boolean coloured) {
    String severity(Severity severity, String text) {
        return paint(severity == Severity.ERROR ? "1;31" : severity == Severity.WARNING ? "1;33" : "1;36", text);
    }

    String bold(String text) {
        return paint("1", text);
    }

    String faint(String text) {
        return paint("2", text);
    }

    /** The columns that a text takes: none for an accent, two for an East Asian character or an emoji. */
    static int width(String text) {
        return text.codePoints().map(Style::width).sum();
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    /** A count with its noun, such as "1,200 rows". */
    static String count(long number, String noun) {
        return digits(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String digits(long number) {
        var digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    private static int width(int character) {
        boolean wide = (character >= 0x2E80 && character <= 0xD7A3)
                || (character >= 0xFF01 && character <= 0xFF60)
                || character >= 0x1F300;
        return Character.getType(character) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
    }

    private String paint(String code, String text) {
        return coloured ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
