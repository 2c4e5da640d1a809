package dev.joinc.dialects;

import org.jooq.Context;
import org.jooq.Field;

/**
 * SQL of ours in which {@code {0}} to {@code {9}} stand for parts. jOOQ's own templates look at each character for
 * quotes, comments and markers, which would be a tenth of a whole compilation.
 * Ours hold no markers and no other braces, so there is nothing else to look for.
 */
final class Template {
    private Template() {}

    /** Has jOOQ visit the text and the parts in their order. */
    static void write(Context<?> context, String template, Field<?>[] parts) {
        int from = 0;
        for (int brace = template.indexOf('{'); brace >= 0; brace = template.indexOf('{', from)) {
            if (template.charAt(brace + 2) != '}') {
                throw new IllegalArgumentException("A brace in a template must name a part: " + template);
            }
            context.sql(template.substring(from, brace), true);
            Sql.write(context, parts[template.charAt(brace + 1) - '0']);
            from = brace + 3;
        }
        context.sql(template.substring(from), true);
    }
}
