package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Words syntax errors in the user's terms. */
final class Explanations {
    private Explanations() {}

    static Problem of(Parser parser, RecognitionException error, String text) {
        Token found = parser.getCurrentToken();
        Token last = parser.getTokenStream().LT(-1);
        String expected = describe(error.getExpectedTokens());
        if (found.getType() == Token.EOF && last != null) {
            String message =
                    "The text ends after " + Excerpt.of(last.getText()) + ", but " + expected + " must follow.";
            return Problem.syntax(Tokens.span(last), message, null);
        }
        return unexpected(found, expected, text);
    }

    static Problem unexpected(Token found, String expected, String text) {
        Span span = Tokens.span(found);
        return switch (found.getType()) {
            case JoincLexer.UNCLOSED_QUOTE -> Problem.syntax(span, "This quote is never closed.", null);
            case JoincLexer.UNCLOSED_COMMENT -> Problem.syntax(span, "This comment is never closed with `*/`.", null);
            case JoincLexer.UNCLOSED_PARAMETER -> Problem.syntax(span, "A parameter is written `<%=name%>`.", null);
            default ->
                Problem.syntax(
                        span,
                        "Expected " + expected + " here, but found " + Excerpt.of(span.in(text)) + ".",
                        replacement(span.in(text)));
        };
    }

    private static @Nullable String replacement(String found) {
        return switch (found) {
            case "&&", "&" -> "AND";
            case ";" -> "";
            default -> null;
        };
    }

    private static String describe(IntervalSet expected) {
        if (expected.contains(JoincLexer.FUNCTION)) {
            return "a column or a value";
        } else if (expected.contains(JoincLexer.COMPARATOR)) {
            return "a comparison such as `=`";
        } else if (expected.contains(JoincLexer.IN)) {
            return "`IN`, `BETWEEN` or `LIKE`";
        } else if (expected.contains(JoincLexer.OPEN)) {
            return "a list in parentheses";
        } else if (expected.contains(JoincLexer.CLOSE)) {
            return "`)`";
        } else if (expected.contains(JoincLexer.STRING)) {
            return "a text in single quotes";
        } else if (expected.contains(JoincLexer.NULL)) {
            return "`NULL`";
        } else if (expected.contains(JoincLexer.AND)) {
            return "`AND`";
        }
        return expected.contains(JoincLexer.NUMBER) ? "a number" : "a name";
    }
}
