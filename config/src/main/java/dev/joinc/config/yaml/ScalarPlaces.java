package dev.joinc.config.yaml;

import dev.joinc.compiler.Diagnostic;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import dev.joinc.grammar.Span;

import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * Finds places of a scalar's text in the file. Indentation and folding change only white space, so every other
 * character of the text is the next such character, or escape, of the file.
 */
final class ScalarPlaces {
    private static final Pattern ANCHOR_AND_TAG = Pattern.compile("(?:[&!]\\S*+\\s++(?:#.*+\\s++)?){0,2}");

    private final String file;
    private final Node.Scalar scalar;
    private final String text;
    private final int contentStart;

    ScalarPlaces(String file, Node.Scalar scalar) {
        this.file = file;
        this.scalar = scalar;
        this.text = scalar.text();
        Matcher properties = ANCHOR_AND_TAG.matcher(file).region(scalar.span().start(), scalar.span().end());
        int start = properties.lookingAt() ? properties.end() : scalar.span().start();
        if (scalar.style() == ScalarStyle.LITERAL || scalar.style() == ScalarStyle.FOLDED) {
            while (start < scalar.span().end() && file.charAt(start) != '\n' && file.charAt(start) != '\r') {
                start++;
            }
        } else if (!scalar.isPlain()) {
            start++;
        }
        this.contentStart = start;
    }

    /** The span in the file, without white space at its ends. */
    Span inFile(Span inText) {
        Span wanted = inText.equals(Diagnostic.WHOLE_FIELD) ? Span.of(text) : inText;
        int start = -1;
        int end = -1;
        int at = contentStart;
        for (int i = 0; i < Math.min(wanted.end(), text.length()); i += Character.charCount(text.codePointAt(i))) {
            if (isSpace(text.charAt(i))) {
                continue;
            }
            while (at < scalar.span().end() && isSpace(unitAt(at))) {
                at = after(at);
            }
            if (at >= scalar.span().end()) {
                break;
            }
            start = start < 0 && i >= wanted.start() ? at : start;
            boolean escapedPair = Character.isHighSurrogate(text.charAt(i)) && file.startsWith("\\u", at);
            at = escapedPair ? after(after(at)) : after(at);
            end = at;
        }
        return start < 0 ? new Span(scalar.span().start(), Math.min(scalar.span().end(), Math.max(contentStart + 1, scalar.span().start()))) : new Span(start, end);
    }

    /** A replacement as it must be typed inside this scalar. */
    String escape(String fix) {
        return switch (scalar.style()) {
            case SINGLE_QUOTED -> fix.replace("'", "''").replace('\n', ' ');
            case DOUBLE_QUOTED -> fix.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
            default -> fix.replace("\n", "\n" + " ".repeat(indentation()));
        };
    }

    private int indentation() {
        int first = inFile(Diagnostic.WHOLE_FIELD).start();
        return first - file.lastIndexOf('\n', first) - 1;
    }

    /** The character that the file's character or escape stands for, as far as telling white space goes. */
    private int unitAt(int at) {
        if (!isEscape(at)) {
            return file.charAt(at);
        }
        char kind = file.charAt(at + 1);
        if ("xuU".indexOf(kind) >= 0) {
            return Integer.parseInt(file, at + 2, after(at), 16);
        }
        return "ntr".indexOf(kind) >= 0 ? ' ' : kind;
    }

    private int after(int at) {
        if (isEscape(at)) {
            return at + switch (file.charAt(at + 1)) {
                case 'x' -> 4;
                case 'u' -> 6;
                case 'U' -> 10;
                default -> 2;
            };
        }
        boolean doubledQuote = scalar.style() == ScalarStyle.SINGLE_QUOTED && file.startsWith("''", at);
        return at + (doubledQuote ? 2 : at < file.length() ? Character.charCount(file.codePointAt(at)) : 0);
    }

    private boolean isEscape(int at) {
        return scalar.style() == ScalarStyle.DOUBLE_QUOTED && file.startsWith("\\", at);
    }

    private static boolean isSpace(int character) {
        return character == ' ' || character == '\t' || character == '\n' || character == '\r';
    }
}
