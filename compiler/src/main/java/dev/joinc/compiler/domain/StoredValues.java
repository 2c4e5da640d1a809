package dev.joinc.compiler.domain;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnFacts;
import dev.joinc.compiler.ColumnFacts.Mark;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.TypedValue;
import dev.joinc.compiler.values.Values;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains one typed value that its column does not store in that form. */
record StoredValues(TypedValue typed, Expression.Column column, TypedValues ofText) {
    /** The one most telling diagnostic, or null. */
    @Nullable
    Diagnostic check() {
        Diagnostic beyond = typed.operator().orders() ? null : beyondType();
        ColumnFacts facts = column.facts();
        boolean known = facts.digits() > 0
                || facts.is(Mark.UPPER_CASE)
                || !facts.values().isEmpty();
        return beyond == null && known && typed.value().value() instanceof String text ? againstFacts(text) : beyond;
    }

    private @Nullable Diagnostic beyondType() {
        Object value = typed.value().value();
        String limit = Storage.limitPassedBy(value, column.type());
        if (limit == null) {
            return null;
        }
        String message = column.label() + " holds at most " + limit + ", so it never equals " + shown(value) + ".";
        Code code = typed.operator() == Operator.EQUAL ? Code.NEVER_TRUE : Code.ALWAYS_TRUE;
        if (!(value instanceof String text)) {
            return place().diagnostic(code, message, null);
        }
        int surplus = text.length() - column.type().size();
        String stored = text.startsWith("0".repeat(surplus)) ? text.substring(surplus) : valueMeaning(text);
        if (stored != null) {
            return diagnostic(code, message + " It is stored as " + shown(stored) + ".", stored);
        }
        List<String> items = List.of(text.split(" *+[,;] *+", -1));
        boolean list = items.stream()
                .allMatch(item ->
                        !item.isEmpty() && Texts.fits(item, column.type().size()));
        return place().diagnostic(
                        code,
                        message + (list ? " Each value of a list needs quotes of its own." : ""),
                        list && isLiteral() && isInList()
                                ? items.stream().map(StoredValues::quoted).collect(Collectors.joining(", "))
                                : null);
    }

    private @Nullable Diagnostic againstFacts(String text) {
        ColumnFacts facts = column.facts();
        String digits = text.strip();
        if (Storage.isDigits(digits) && digits.length() < facts.digits()) {
            String padded = "0".repeat(facts.digits() - digits.length()) + digits;
            String message = column.label() + " is stored with leading zeros, so " + shown(text) + " is "
                    + shown(padded) + " there.";
            return typed.operator().orders()
                    ? diagnostic(Code.UNPADDED_BOUND, message + " Without them it sorts elsewhere.", padded)
                    : ofText.has(column, padded) ? null : diagnostic(Code.UNPADDED_VALUE, message, padded);
        } else if (typed.operator().orders() || facts.values().containsKey(text)) {
            return null;
        }
        String upper = text.toUpperCase(Locale.ROOT);
        // A letter such as the German sharp s has no one upper case, and is stored as it is.
        if (facts.is(Mark.UPPER_CASE)
                && !upper.equals(text)
                && upper.length() == text.length()
                && (facts.values().isEmpty() || facts.values().containsKey(upper))) {
            return ofText.has(column, upper)
                    ? null
                    : diagnostic(Code.LOWER_CASE, column.label() + " is stored in upper case.", upper);
        } else if (facts.values().isEmpty()
                || (facts.is(Mark.MORE_VALUES) && valueMeaning(text) == null)
                || text.isBlank()
                || facts.values().containsKey(text.stripTrailing())) {
            return null;
        }
        String some = facts.values().keySet().stream()
                .limit(12)
                .map(StoredValues::shown)
                .collect(Collectors.joining(", "));
        return diagnostic(
                Code.UNLISTED_VALUE,
                shown(text) + " is not among the values of " + column.label() + ": " + some
                        + (facts.values().size() > 12 ? " and more." : "."),
                valueMeaning(text));
    }

    /** The listed value of which a text is the meaning, or null. */
    private @Nullable String valueMeaning(String text) {
        return column.facts().values().entrySet().stream()
                .filter(value -> value.getValue().equalsIgnoreCase(text))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** A parameter's value is not written at the place, so it has no fix there. */
    private Diagnostic diagnostic(Code code, String message, @Nullable String stored) {
        return place().diagnostic(code, message, stored != null && isLiteral() ? quoted(stored) : null);
    }

    private boolean isLiteral() {
        return place().written().matches("(?s)[Nn]?['‘’].*")
                && !place().written().contains("<%");
    }

    private boolean isInList() {
        String before = place().text()
                .substring(
                        Math.max(0, place().span().start() - 100),
                        place().span().start());
        return before.matches("(?is).*(\\bIN\\s*+\\(|,)\\s*+");
    }

    private Place place() {
        return typed.value().place();
    }

    private static String shown(Object value) {
        return Excerpt.of(value instanceof String text ? quoted(text) : Values.print(value));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
