package dev.joinc.dialects;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jooq.Context;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.CustomCondition;
import org.jooq.impl.CustomField;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/**
 * Makes jOOQ's fields and conditions. Its open-source edition knows none of the three vendors, so they are untyped and
 * come from templates. A template is always a constant of ours: names and values are its arguments.
 */
public final class Sql {
    private static final org.jooq.Name UNNAMED = DSL.unquotedName("part");

    private Sql() {}

    /** An expression from a template, in which {@code {0}} stands for the first part. */
    public static Field<Object> of(String template, Field<?>... parts) {
        return CustomField.of(UNNAMED, SQLDataType.OTHER, context -> Template.write(context, template, parts));
    }

    /** A predicate from a template. Unlike jOOQ's own, it stands without parentheses. */
    public static org.jooq.Condition predicate(String template, Field<?>... parts) {
        return CustomCondition.of(context -> Template.write(context, template, parts));
    }

    /** A quoted name or a literal. jOOQ neither looks for markers in it nor indents its line breaks. */
    public static Field<Object> verbatim(String text) {
        return new Verbatim(text);
    }

    /** A text of ours in single quotes. A user's text needs its dialect's literal. */
    public static Field<Object> string(String text) {
        return verbatim(Literals.string(text));
    }

    /** A whole number. */
    public static Field<Object> number(long number) {
        return verbatim(Long.toString(number));
    }

    /** {@code function(arguments)}. */
    public static Field<Object> call(String function, Field<?>... arguments) {
        return call(function, List.of(arguments));
    }

    /** {@code function(arguments)}. */
    public static Field<Object> call(String function, List<? extends Field<?>> arguments) {
        return of("{0}({1})", verbatim(function), joined(", ", arguments));
    }

    /** {@code CAST(value AS type)}. */
    public static Field<Object> cast(Field<?> value, String type) {
        return of("CAST({0} AS {1})", value, verbatim(type));
    }

    /** The value where all of the conditions hold, and NULL elsewhere. */
    public static Field<Object> onlyIf(List<Field<?>> conditions, Field<?> value) {
        return of("CASE WHEN {0} THEN {1} END", joined(" AND ", conditions), value);
    }

    /** The value where the condition holds, and NULL elsewhere. */
    public static Field<Object> onlyIf(Field<?> condition, Field<?> value) {
        return onlyIf(List.of(condition), value);
    }

    /** {@code REPLACE} of one constant by another. */
    public static Field<Object> replace(Field<?> text, String from, String to) {
        return call("REPLACE", text, string(from), string(to));
    }

    /** Picks a constant for each of some constant texts, and NULL for any other. */
    public static Field<Object> lookUp(Field<?> text, int count, IntFunction<String> from, IntFunction<String> to) {
        List<Field<Object>> branches = IntStream.range(0, count)
                .mapToObj(i -> of("WHEN {0} THEN {1}", string(from.apply(i)), string(to.apply(i))))
                .toList();
        return of("CASE {0} {1} END", text, joined(" ", branches));
    }

    /** Parts with a separator between them, on one line. */
    public static Field<Object> joined(String separator, List<? extends Field<?>> parts) {
        return CustomField.of(UNNAMED, SQLDataType.OTHER, context -> {
            for (int i = 0; i < parts.size(); i++) {
                write(context.sql(i == 0 ? "" : separator, true), parts.get(i));
            }
        });
    }

    /** Writes one part of another. A visit looks for scopes, aliases and replacements, of which mere text has none. */
    static void write(Context<?> context, Field<?> part) {
        if (part instanceof Verbatim text) {
            text.accept(context);
        } else {
            context.visit((QueryPart) part);
        }
    }

    private static final class Verbatim extends CustomField<Object> {
        private static final long serialVersionUID = 1;

        private final String text;

        Verbatim(String text) {
            super(UNNAMED, SQLDataType.OTHER);
            this.text = text;
        }

        @Override
        public void accept(Context<?> context) {
            context.sql(text, true);
        }
    }
}
