package dev.joinc.compiler.domain;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Unbound;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of conditions that are never true or never false, and reports the smallest. */
final class Verdicts {
    private static final int MOST_TERMS_IN_A_FIX = 10;

    private final @Nullable DatabaseRules rules;
    private final Consumer<Diagnostic> report;

    /** Where the conditions stand that the user wrote as one predicate, as one NOT or in one pair of parentheses. */
    private final IdentityHashMap<Condition, Place> places = new IdentityHashMap<>();

    /** Those among them that are one predicate, whatever binding has made of it. */
    private final Set<Condition> predicates = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The bound forms of the predicates that hold only typed values. */
    private final IdentityHashMap<Condition, Condition> asTyped = new IdentityHashMap<>();

    private final IdentityHashMap<Place, Diagnostic> unstorableValues = new IdentityHashMap<>();

    /** The rows for which a part is true, and those for which it is false. */
    record Part(
            Condition condition,
            Rows ifTrue,
            Rows ifFalse,
            @Nullable Place place) {
        Part under(Condition not, @Nullable Place ofNot) {
            return new Part(not, /* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue, ofNot);
        }
    }

    Verdicts(Notes notes, @Nullable DatabaseRules rules, Consumer<Diagnostic> report) {
        this.rules = rules;
        this.report = report;
        for (Notes.Written note : notes.written) {
            places.put(note.condition(), note.place());
            if (note.isPredicate()) {
                predicates.add(note.condition());
            }
        }
        for (Notes.Typed note : notes.typed) {
            asTyped.put(note.open(), note.bound());
        }
        for (Notes.Unstorable note : notes.unstorable) {
            unstorableValues.putIfAbsent(note.value(), note.warning());
        }
    }

    /** The parts that must each hold for a condition to hold. */
    List<Part> conjuncts(Condition condition) {
        return condition.conjuncts().stream().map(this::judge).toList();
    }

    /** The rows for which all of some parts are true or, if asked for, false. */
    Rows inAll(List<Part> parts, boolean result) {
        Rows rows = Rows.inAll(
                parts.stream().map(part -> result ? part.ifTrue : part.ifFalse).toList());
        return rows.impossibleColumn()
                .map(column -> proved(explain(parts, column, result)))
                .orElse(rows);
    }

    private Part judge(Condition condition) {
        Place place = places.get(condition);
        if (place != null && predicates.contains(condition)) {
            Part whole = follow(condition);
            return new Part(
                    condition,
                    alone(whole.ifTrue, condition, place, true),
                    alone(whole.ifFalse, condition, place, false),
                    place);
        } else if (condition instanceof Condition.Not not) {
            return judge(not.term()).under(not, place);
        } else if (!linksTerms(condition)) {
            return new Part(condition, Rows.ANY, Rows.ANY, place);
        }
        List<Part> parts = condition.terms().stream().map(this::judge).toList();
        Place whole = place != null ? place : spanning(parts);
        return condition instanceof Condition.And
                ? new Part(
                        condition,
                        inAll(parts, true),
                        Rows.inAny(parts.stream().map(Part::ifFalse).toList()),
                        whole)
                : new Part(
                        condition, Rows.inAny(parts.stream().map(Part::ifTrue).toList()), inAll(parts, false), whole);
    }

    /** Follows what binding has made of one predicate, and reports nothing. */
    private Part follow(Condition condition) {
        if (condition instanceof Predicate predicate) {
            var ifTrue = new LinkedHashMap<Expression.Column, ValueSet>();
            var ifFalse = new LinkedHashMap<Expression.Column, ValueSet>();
            for (Expression operand :
                    predicate instanceof Predicate.In in ? List.of(in.subject()) : predicate.operands()) {
                if (operand instanceof Expression.Column column
                        && !column.type().isUnknown()) {
                    Split split = Split.of(predicate, column, rules);
                    ifTrue.put(column, split.ifTrue());
                    ifFalse.put(column, split.ifFalse());
                }
            }
            return new Part(condition, new Rows(ifTrue, null), new Rows(ifFalse, null), null);
        } else if (condition instanceof Unbound && asTyped.containsKey(condition)) {
            // Other values may be given later, so nothing follows from these but that they cannot be stored.
            Part typed = follow(requireNonNull(asTyped.get(condition)));
            return new Part(condition, onlyIfImpossible(typed.ifTrue), onlyIfImpossible(typed.ifFalse), null);
        } else if (condition instanceof Condition.Not not) {
            return follow(not.term()).under(not, null);
        } else if (!linksTerms(condition)) {
            return new Part(condition, Rows.ANY, Rows.ANY, null);
        }
        List<Part> parts = condition.terms().stream().map(this::follow).toList();
        List<Rows> ifTrue = parts.stream().map(Part::ifTrue).toList();
        List<Rows> ifFalse = parts.stream().map(Part::ifFalse).toList();
        return condition instanceof Condition.And
                ? new Part(condition, Rows.inAll(ifTrue), Rows.inAny(ifFalse), null)
                : new Part(condition, Rows.inAny(ifTrue), Rows.inAll(ifFalse), null);
    }

    private static boolean linksTerms(Condition condition) {
        return (condition instanceof Condition.And || condition instanceof Condition.Or)
                && !condition.terms().isEmpty();
    }

    private static Rows onlyIfImpossible(Rows rows) {
        return rows.impossibleColumn().isPresent() ? rows : Rows.ANY;
    }

    private Rows alone(Rows rows, Condition condition, Place place, boolean result) {
        Optional<Expression.Column> column = rows.impossibleColumn();
        if (column.isEmpty()) {
            return rows;
        }
        return valuesIn(condition)
                .map(value -> unstorableValues.get(value.place()))
                .filter(Objects::nonNull)
                .findFirst()
                .map(Rows::none)
                .orElseGet(() -> proved(
                        result
                                ? place.diagnostic(
                                        Code.NEVER_TRUE,
                                        "No value that " + column.get().label() + " can hold passes this test.",
                                        null)
                                : place.diagnostic(
                                        Code.ALWAYS_TRUE,
                                        "Every value that " + column.get().label()
                                                + " can hold passes this test, NULL aside.",
                                        null)));
    }

    private static Stream<Expression> valuesIn(Condition condition) {
        return condition instanceof Predicate bound
                ? bound.operands().stream()
                : condition instanceof Unbound open
                        ? open.operands().stream()
                        : condition.terms().stream().flatMap(Verdicts::valuesIn);
    }

    private Rows proved(Diagnostic proof) {
        report.accept(proof);
        return Rows.none(proof);
    }

    private Diagnostic explain(List<Part> parts, Expression.Column column, boolean result) {
        List<Part> tests = parts.stream()
                .filter(part -> (result ? part.ifTrue : part.ifFalse).columns().containsKey(column))
                .toList();
        Part last = tests.get(tests.size() - 1);
        Place place = requireNonNull(spanning(tests));
        if (result
                && last.condition instanceof Predicate.IsNull
                && tests.get(0).condition instanceof Predicate.Compare link
                && link.right() instanceof Expression.Column
                && place.field().endsWith("].filter")) {
            return place.diagnostic(
                    Code.NEVER_TRUE,
                    "A parent that the join has found is never NULL in " + column.label()
                            + ". To keep the rows without a parent, as a LEFT JOIN with this test does, remove it and add `exclude: true` to the join.",
                    null);
        }
        String fix = relinked(parts, tests, place, result);
        return result
                ? place.diagnostic(
                        Code.NEVER_TRUE,
                        "No value of " + column.label() + " passes all the tests of it."
                                + (fix == null ? "" : " OR allows each of the values."),
                        fix)
                : place.diagnostic(
                        Code.ALWAYS_TRUE,
                        "Every value of " + column.label() + " passes one of these tests, NULL aside."
                                + (fix == null ? "" : " AND keeps out each of the values."),
                        fix);
    }

    /** Equalities that must all hold were meant with OR, and inequalities of which one must hold were meant with AND. */
    private static @Nullable String relinked(List<Part> parts, List<Part> tests, Place place, boolean result) {
        boolean alike = tests.size() <= MOST_TERMS_IN_A_FIX
                && tests.stream()
                        .allMatch(test -> test.place != null
                                && test.place.field().equals(place.field())
                                && (test.condition instanceof Predicate.In in
                                        ? in.negated() != result
                                        : test.condition instanceof Predicate.Compare compare
                                                && compare.operator()
                                                        == (result ? Operator.EQUAL : Operator.NOT_EQUAL)));
        if (!alike || Collections.indexOfSubList(parts, tests) < 0) {
            return null;
        }
        List<String> texts =
                tests.stream().map(test -> requireNonNull(test.place).written()).toList();
        // A parenthesis that opens or closes between two of them must stay.
        if (place.written().chars().filter(sign -> sign == '(' || sign == ')').count()
                != String.join("", texts)
                        .chars()
                        .filter(sign -> sign == '(' || sign == ')')
                        .count()) {
            return null;
        }
        String fix = String.join(result ? " OR " : " AND ", texts);
        return place.written().equals(place.text().strip()) ? fix : "(" + fix + ")";
    }

    /** From the first to the last of some parts, as far as they stand in the text of the last. */
    private static @Nullable Place spanning(List<Part> parts) {
        List<Place> known =
                parts.stream().flatMap(part -> Stream.ofNullable(part.place)).toList();
        if (known.isEmpty()) {
            return null;
        }
        Place last = known.get(known.size() - 1);
        Place first = known.stream()
                .filter(place -> place.field().equals(last.field()))
                .findFirst()
                .orElseThrow();
        return new Place(last.field(), last.text(), first.span().through(last.span()));
    }
}
