package dev.joinc.compiler.values;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.plan.Value;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that parameters and the cursor have for one binding. */
public final class Bindings {
    private final @Nullable Map<String, Parameter> declared;
    private final Map<String, ?> given;
    private final @Nullable Object cursor;

    /**
     * Given values override declared ones.
     *
     * @param declared null if each parameter has the type of its given value
     */
    public Bindings(@Nullable Map<String, Parameter> declared, Map<String, ?> given, @Nullable Object cursor) {
        this.declared = declared;
        this.given = given;
        this.cursor = cursor;
    }

    /** What a value comes to where exactly one is needed. */
    Object one(Value value) throws Mistake {
        if (value instanceof Value.Literal literal) {
            return literal.value();
        } else if (value instanceof Value.AsDate date) {
            return Values.date(one(date.value()));
        } else if (value instanceof Value.Template template) {
            var text = new StringBuilder(template.parts().get(0));
            for (int i = 0; i < template.parameters().size(); i++) {
                text.append(Values.print(one(template.parameters().get(i))))
                        .append(template.parts().get(i + 1));
                requireShort(text);
            }
            return text.toString();
        }
        String name = ((Value.Reference) value).name();
        Object found = lookUp(name);
        if (found instanceof Collection) {
            throw new Mistake(
                    Code.INCOMPATIBLE_TYPES,
                    "The parameter " + Excerpt.of(name) + " is a list, which only IN can take.");
        }
        return typed(name, found);
    }

    /** What a value comes to as an item of a list. */
    List<Object> all(Value value) throws Mistake {
        if (value instanceof Value.Reference reference && lookUp(reference.name()) instanceof Collection<?> items) {
            requireFew(items.size());
            var values = new ArrayList<Object>(items.size());
            for (Object item : items) {
                values.add(typed(reference.name(), item));
            }
            return values;
        }
        return List.of(one(value));
    }

    Object cursor() throws Mistake {
        return Values.of(cursor);
    }

    static void requireFew(int values) throws Mistake {
        if (values > Limits.LIST_VALUES) {
            throw new Mistake(Code.LIMIT_EXCEEDED, "This list is longer than the limit of 250,000 values.");
        }
    }

    static void requireShort(CharSequence text) throws Mistake {
        if (text.length() > Limits.TEXT_LENGTH) {
            throw new Mistake(Code.LIMIT_EXCEEDED, "With its parameters, this text is longer than the limit of 4 MiB.");
        }
    }

    private Object lookUp(String name) throws Mistake {
        Object value = given.get(name);
        Parameter parameter = declared == null ? null : declared.get(name);
        if (value == null && parameter != null) {
            value = parameter.value();
        }
        if (value == null) {
            throw new Mistake(Code.MISSING_PARAMETER, "The parameter " + Excerpt.of(name) + " has no value.");
        }
        return parameter != null && parameter.list() && !(value instanceof Collection) ? List.of(value) : value;
    }

    private Object typed(String name, @Nullable Object value) throws Mistake {
        Parameter parameter = declared == null ? null : declared.get(name);
        return parameter == null || value == null
                ? Values.of(value)
                : parameter.type().read(value);
    }
}
