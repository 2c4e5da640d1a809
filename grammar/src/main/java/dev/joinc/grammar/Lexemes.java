package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads what stands inside name, string and parameter tokens. */
final class Lexemes {
    static final Pattern PARAMETER = Pattern.compile("<%\\h*+=\\h*+([^\\h\\v%<>'\"]++)\\h*+%>");

    /** The placeholders of drivers, consoles and templates. The name is the only letters and digits in one. */
    static final Pattern FOREIGN_PARAMETER = Pattern.compile(
            "([:@]|&&?)NAME|\\$?\\{ ?NAME ?}|\\{\\{ ?NAME ?}}".replace("NAME", "[\\p{L}\\p{N}_]{1,100}+"));

    private final String text;
    private final List<SyntaxError> errors;

    Lexemes(String text, List<SyntaxError> errors) {
        this.text = text;
        this.errors = errors;
    }

    Operand column(List<Token> tokens, Span span) {
        var names = new Operand.Name[tokens.size()];
        int count = 0;
        boolean spaced = false;
        boolean foreign = false;
        int end = span.start();
        for (Token token : tokens) {
            spaced |= token.getStartIndex() != end;
            end = token.getStopIndex() + 1;
            if (token.getType() != JoincLexer.DOT) {
                int start = token.getStartIndex() + (token.getType() == JoincLexer.MEMBER ? 1 : 0);
                foreign |= text.charAt(start) == '`';
                names[count++] = name(new Span(start, end));
            }
        }
        List<Operand.Name> path = List.of(count == names.length ? names : Arrays.copyOf(names, count));
        if (foreign) {
            String fix = path.stream()
                    .map(name -> name.quoted() ? Syntax.quoted(name.text()) : name.text())
                    .collect(Collectors.joining("."));
            return broken(span, "Names are quoted with double quotes, whatever the database.", fix);
        }
        for (int i = 0; i < count; i++) {
            if (names[i].text().isEmpty()) {
                return broken(names[i].span(), "A name cannot be empty. An empty text is written `''`.", null);
            }
        }
        return new Operand.Column(path, spaced, span);
    }

    Operand string(Span span) {
        // The N of N'text' changes nothing, because each dialect decides when a literal needs it.
        int quote = span.start() + (Character.isLetter(text.charAt(span.start())) ? 1 : 0);
        return text(new Span(quote + 1, span.end() - 1), text.charAt(quote) == '\'' ? "''" : "’’", span);
    }

    /** A text that is not in quotes, and so doubles none. */
    Operand plainText() {
        return text(Span.of(text), "'", Span.of(text));
    }

    private Operand text(Span inside, String doubledQuote, Span span) {
        String content = inside.in(text);
        if (!content.contains("<%")) {
            return new Operand.Text(List.of(content.replace(doubledQuote, "'")), List.of(), span);
        }
        var parts = new ArrayList<String>();
        var parameters = new ArrayList<Operand.Parameter>();
        Matcher matcher = PARAMETER.matcher(text).region(inside.start(), inside.end());
        int from = inside.start();
        while (matcher.find()) {
            parts.add(text.substring(from, matcher.start()).replace(doubledQuote, "'"));
            parameters.add(new Operand.Parameter(matcher.group(1), new Span(matcher.start(), matcher.end())));
            from = matcher.end();
        }
        parts.add(text.substring(from, inside.end()).replace(doubledQuote, "'"));
        // Compared as it stands, a mistyped parameter would quietly match nothing.
        if (parts.stream().anyMatch(part -> part.contains("<%="))) {
            return broken(span, "A parameter in this text is mistyped. It is written `<%=name%>`.", null);
        }
        return new Operand.Text(List.copyOf(parts), List.copyOf(parameters), span);
    }

    Operand parameter(Span span) {
        if (text.charAt(span.start()) != '<') {
            String name = span.in(text).replaceAll("^[:@&${ ]++|[ }]++$", "");
            return broken(span, Syntax.howToWriteParameter(name), "<%=" + name + "%>");
        } else if (isPlainParameter(span)) {
            return new Operand.Parameter(text.substring(span.start() + 3, span.end() - 2), span);
        }
        Matcher matcher = PARAMETER.matcher(text).region(span.start(), span.end());
        if (matcher.matches()) {
            return new Operand.Parameter(matcher.group(1), span);
        }
        String fix = "<%="
                + text.substring(span.start() + 2, span.end() - 2)
                        .replaceFirst("^\\s*+=", "")
                        .strip() + "%>";
        return broken(
                span,
                "A parameter is written `<%=name%>`.",
                PARAMETER.matcher(fix).matches() ? fix : null);
    }

    /** Whether it is written in the usual way, without blanks, which needs no pattern to read. */
    private boolean isPlainParameter(Span span) {
        int end = span.start() + 3;
        while (end < span.end() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
            end++;
        }
        return text.startsWith("<%=", span.start()) && end > span.start() + 3 && end == span.end() - 2;
    }

    private Operand.Name name(Span span) {
        return switch (text.charAt(span.start())) {
            case '"' -> new Operand.Name(inside(span).replace("\"\"", "\""), true, span);
            case '[' -> new Operand.Name(inside(span).replace("]]", "]"), true, span);
            case '“', '”', '„', '`' -> new Operand.Name(inside(span), true, span);
            default -> new Operand.Name(span.in(text), false, span);
        };
    }

    private String inside(Span quoted) {
        return text.substring(quoted.start() + 1, quoted.end() - 1);
    }

    private Operand broken(Span span, String message, @Nullable String fix) {
        errors.add(SyntaxError.at(span, message, fix));
        return new Operand.Broken(span);
    }
}
