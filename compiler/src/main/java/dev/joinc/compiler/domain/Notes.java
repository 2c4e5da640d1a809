package dev.joinc.compiler.domain;

import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Unbound;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the checkers have told of one extraction's conditions. Mostly each predicate joins two columns, or is the only one to
 * compare its column with values. Then no {@link Verdicts} are needed, so nothing is indexed here.
 */
final class Notes {
    final List<Written> written = new ArrayList<>();
    final List<Typed> typed = new ArrayList<>();
    final List<Unstorable> unstorable = new ArrayList<>();

    private final Set<Expression> tested = new HashSet<>();
    private boolean suspect;

    /** A condition that the user wrote as one predicate, as one NOT or in one pair of parentheses. */
    record Written(Condition condition, Place place, boolean isPredicate) {}

    /** A predicate that waits for parameters, and what it is for the values that were typed for them. */
    record Typed(Unbound open, Condition bound) {}

    /** The warning that a value cannot be stored, so that its predicate needs none of its own. */
    record Unstorable(Place value, Diagnostic warning) {}

    void add(Written note) {
        written.add(note);
        suspect = suspect || (note.isPredicate && !isHarmless(note.condition));
    }

    void add(Typed note) {
        typed.add(note);
        suspect |= testedWithValues(note.bound) == null;
    }

    void add(Unstorable note) {
        unstorable.add(note);
        suspect = true;
    }

    /** Whether some part may be never true or never false. */
    boolean needVerdicts() {
        return suspect;
    }

    private boolean isHarmless(Condition condition) {
        Expression subject = testedWithValues(condition);
        if (subject != null) {
            return tested.add(subject);
        }
        return condition instanceof Predicate.Compare compare
                ? !compare.left().equals(compare.right())
                : condition instanceof Unbound;
    }

    private static @Nullable Expression testedWithValues(Condition condition) {
        if (condition instanceof Predicate.Compare compare && compare.right() instanceof Expression.Constant) {
            return compare.left();
        }
        return condition instanceof Predicate.In in ? in.subject() : null;
    }
}
