package dev.joinc.compiler.values;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.plan.Check;
import dev.joinc.compiler.plan.Value;
import dev.joinc.compiler.plan.ValueTest;
import dev.joinc.grammar.Excerpt;

/** Rewrites a pattern with the plan's one escape character. */
final class LikePattern {
    private LikePattern() {}

    /** A parameter inside a string is plain text: only the wildcards that the filter's author typed count. */
    static String of(ValueTest.Like like, Bindings bindings) throws Mistake {
        var pattern = new StringBuilder();
        if (like.pattern() instanceof Value.Template template) {
            appendPattern(pattern, template.parts().get(0), like.escape());
            for (int i = 0; i < template.parameters().size(); i++) {
                Values.print(bindings.one(template.parameters().get(i)))
                        .chars()
                        .forEach(c -> appendText(pattern, (char) c));
                appendPattern(pattern, template.parts().get(i + 1), like.escape());
                Bindings.requireShort(pattern);
            }
        } else if (bindings.one(like.pattern()) instanceof String text) {
            appendPattern(pattern, text, like.escape());
        } else {
            throw new Mistake(Code.INCOMPATIBLE_TYPES, "The pattern of LIKE must be a text in single quotes.");
        }
        return pattern.toString();
    }

    private static void appendPattern(StringBuilder to, String typed, String escape) throws Mistake {
        for (int i = 0; i < typed.length(); i++) {
            char character = typed.charAt(i);
            if (!escape.isEmpty() && character == escape.charAt(0)) {
                if (++i == typed.length() || ("%_" + escape).indexOf(typed.charAt(i)) < 0) {
                    throw new Mistake(
                            Code.INVALID_VALUE,
                            "The escape character " + Excerpt.of(escape) + " must be followed by `%`, `_` or itself.");
                }
                appendText(to, typed.charAt(i));
            } else if (character == '%' || character == '_') {
                to.append(character);
            } else {
                appendText(to, character);
            }
        }
    }

    private static void appendText(StringBuilder to, char character) {
        if (character == '%' || character == '_' || character == Check.Like.ESCAPE) {
            to.append(Check.Like.ESCAPE);
        }
        to.append(character);
    }
}
