package dev.joinc.compiler.domain;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnFacts.Mark;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.TypedValue;
import dev.joinc.compiler.plan.Unbound;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the typed values of one text, and holds each against what is known of its column. */
public final class TypedValues {
    /** A text of a date's length is taken for one only if its name says so too. */
    private static final Pattern NAME_OF_DATE = Pattern.compile("(?i).*(DAT|DT).*|.*DA");

    private final @Nullable DateFormat textDates;
    private final ArrayList<TypedValue> all = new ArrayList<>();

    private final List<Blank> blanks = new ArrayList<>();
    private @Nullable Map<Expression, Set<Object>> bySubject;

    /** A test for the blank text, which may have been meant to find unset dates. */
    private record Blank(Expression.Column column, Unbound written, boolean negated, Place place) {}

    /** Starts empty. */
    public TypedValues(@Nullable DateFormat textDates) {
        this.textDates = textDates;
    }

    /**
     * Adds the values of a predicate, if the type of its subject is known.
     *
     * @param typed whether someone has typed the value of a parameter
     * @return whether it has no other values than typed ones
     */
    public boolean add(Unbound written, Condition bound, java.util.function.Predicate<String> typed, Place place) {
        if (!(written instanceof Unbound.Compare || written instanceof Unbound.In)) {
            return false;
        }
        var others = new ArrayList<Place>();
        boolean anyTyped = false;
        for (Expression operand : written.operands()) {
            if (!isUntyped(operand, typed)) {
                anyTyped |= !(operand instanceof Expression.Column);
            } else if (operand.readsColumn()) {
                return false;
            } else {
                others.add(operand.place());
            }
        }
        if (anyTyped) {
            add(bound, written, others.isEmpty() ? Set.of() : byIdentity(others), place);
        }
        return others.isEmpty();
    }

    /** The values, in the order of the text. */
    public List<TypedValue> all() {
        return all;
    }

    /** Reports what is wrong with them, each with its place. A value is right if the text also asks for the one that is stored. */
    public void check(BiConsumer<Place, Diagnostic> report) {
        for (TypedValue typed : all) {
            Diagnostic found = typed.subject() instanceof Expression.Column column
                    ? new StoredValues(typed, column, this).check()
                    : null;
            if (found != null) {
                report.accept(typed.value().place(), found);
            }
        }
        blanks.forEach(blank -> checkBlank(blank, report));
    }

    /** Whether the text compares a column with a value. Few texts raise that question, so the index waits for it. */
    boolean has(Expression.Column column, String value) {
        if (bySubject == null) {
            bySubject = all.stream()
                    .collect(Collectors.groupingBy(
                            TypedValue::subject,
                            Collectors.mapping(typed -> typed.value().value(), Collectors.toSet())));
        }
        return bySubject.getOrDefault(column, Set.of()).contains(value);
    }

    private void add(Condition bound, Unbound written, Set<Place> others, Place place) {
        if (bound instanceof Predicate.Compare compare && compare.right() instanceof Expression.Constant value) {
            add(compare.left(), compare.operator(), value, others);
        } else if (bound instanceof Predicate.In in) {
            all.ensureCapacity(all.size() + in.items().size());
            for (Expression.Constant item : in.items()) {
                add(in.subject(), in.negated() ? Operator.NOT_EQUAL : Operator.EQUAL, item, others);
            }
            if (others.isEmpty()
                    && in.subject() instanceof Expression.Column column
                    && in.items().get(in.items().size() - 1).value().equals(" ")) {
                blanks.add(new Blank(column, written, in.negated(), place));
            }
        } else {
            bound.terms().forEach(term -> add(term, written, others, place));
        }
    }

    private void add(Expression subject, Operator operator, Expression.Constant value, Set<Place> others) {
        if (subject.type().isUnknown()
                || value.place().field().isEmpty()
                || (!others.isEmpty() && others.contains(value.place()))) {
            return;
        }
        all.add(new TypedValue(subject, operator, value));
    }

    private void checkBlank(Blank blank, BiConsumer<Place, Diagnostic> report) {
        Expression.Column column = blank.column();
        DateFormat format = DateFormat.ofText(column.type(), textDates);
        if (format == null
                || !format.isAllDigits()
                || !(column.facts().is(Mark.DATE)
                        || (column.type().size() == format.width()
                                && NAME_OF_DATE.matcher(column.name()).matches()))) {
            return;
        }
        String zeros = "0".repeat(format.width());
        if (!has(column, zeros)) {
            Stream<String> values = blank.written().operands().stream()
                    .filter(operand -> !operand.equals(column))
                    .map(value -> value.place().written());
            String fix = column.place().written() + (blank.negated() ? " NOT IN (" : " IN (")
                    + values.collect(Collectors.joining(", ")) + ", '" + zeros + "')";
            report.accept(
                    blank.place(),
                    blank.place()
                            .diagnostic(
                                    Code.UNSET_DATE,
                                    "An unset text date is `'" + zeros + "'`, which is not blank. Test for both.",
                                    blank.place().written().isEmpty() ? null : fix));
        }
    }

    private static boolean isUntyped(Expression value, java.util.function.Predicate<String> typed) {
        if (value instanceof Expression.Call call) {
            return call.arguments().isEmpty()
                    || call.arguments().stream().anyMatch(argument -> isUntyped(argument, typed));
        }
        return value instanceof Expression.Parameter parameter && !typed.test(parameter.name());
    }

    private static Set<Place> byIdentity(List<Place> places) {
        Set<Place> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(places);
        return set;
    }
}
