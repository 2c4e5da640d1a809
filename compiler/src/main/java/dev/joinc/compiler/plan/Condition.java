package dev.joinc.compiler.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Something that is true, false or unknown for a row. */
public sealed interface Condition
        permits Condition.And,
                Condition.Or,
                Condition.Not,
                Condition.Exists,
                Condition.Choice,
                Condition.Invalid,
                Predicate,
                Unbound {
    /** The same for every row. What is always true is no condition at all. */
    static Condition always(boolean result) {
        return result ? And.TRUE : Or.FALSE;
    }

    /** All of the conditions, as one flat list. */
    static Condition all(List<Condition> conditions) {
        var terms = new ArrayList<Condition>(conditions.size());
        for (Condition condition : conditions) {
            if (condition instanceof And and) {
                terms.addAll(and.terms());
            } else {
                terms.add(condition);
            }
        }
        return terms.size() == 1 ? terms.get(0) : new And(List.copyOf(terms));
    }

    /** All of the conditions, as one flat list. */
    static Condition all(Condition... conditions) {
        return all(Arrays.asList(conditions));
    }

    /** Both conditions, as one flat list. Most often one of them is no condition at all. */
    static Condition all(Condition first, Condition second) {
        return second.isTrue() ? first : first.isTrue() ? second : all(List.of(first, second));
    }

    /** At least one of the conditions. */
    static Condition any(List<Condition> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Or(List.copyOf(conditions));
    }

    /** Calls the visitor's method for this kind of condition. */
    <R> R accept(Visitor<R> visitor);

    /** The conditions that it is made of. */
    List<Condition> terms();

    /** The conditions that must each hold for this one to hold. */
    default List<Condition> conjuncts() {
        return List.of(this);
    }

    /**
     * What holds wherever this condition is true: what follows from any term of an AND, and from every term of an OR.
     *
     * @param ofOther what follows from a condition that is neither
     * @param newSet makes the sets, and so decides which facts are the same
     */
    default <T> Set<T> implied(java.util.function.Function<Condition, Stream<T>> ofOther, Supplier<Set<T>> newSet) {
        Set<T> facts = newSet.get();
        if (this instanceof And) {
            terms().forEach(term -> facts.addAll(term.implied(ofOther, newSet)));
        } else if (this instanceof Or && !terms().isEmpty()) {
            facts.addAll(terms().get(0).implied(ofOther, newSet));
            terms().stream().skip(1).forEach(term -> facts.retainAll(term.implied(ofOther, newSet)));
        } else {
            ofOther.apply(this).forEach(facts::add);
        }
        return facts;
    }

    /** Whether it is no condition at all. */
    default boolean isTrue() {
        return this instanceof And && terms().isEmpty();
    }

    /** This condition or, if asked for, its negation. */
    default Condition negatedIf(boolean negated) {
        return negated ? new Not(this) : this;
    }

    /** The columns that it reads. */
    default Stream<Expression.Column> columns() {
        return terms().stream().flatMap(Condition::columns);
    }

    /**
     * Has a method for each kind of condition.
     *
     * @param <R> what is made of a condition
     */
    interface Visitor<R> {
        R and(And and);

        R or(Or or);

        R not(Not not);

        R exists(Exists exists);

        R choice(Choice choice);

        R predicate(Predicate predicate);

        R unbound(Unbound unbound);

        R invalid(Invalid invalid);
    }

    /** Every term holds. */
    record And(List<Condition> terms) implements Condition {
        private static final And TRUE = new And(List.of());

        @Override
        public List<Condition> conjuncts() {
            return terms;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.and(this);
        }
    }

    /** At least one term holds. */
    record Or(List<Condition> terms) implements Condition {
        private static final Or FALSE = new Or(List.of());

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.or(this);
        }
    }

    /** The term is false. */
    record Not(Condition term) implements Condition {
        @Override
        public List<Condition> terms() {
            return List.of(term);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.not(this);
        }
    }

    /** The scan finds a row. */
    record Exists(Scan scan) implements Condition {
        @Override
        public List<Condition> terms() {
            return List.of(scan.condition());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.exists(this);
        }
    }

    /**
     * What the outcome of the first true condition is, as a predicate over a {@code CASE} has it.
     *
     * @param outcomes one for each condition, and one more for the rows that meet none. Without any, it is unknown
     */
    record Choice(List<Condition> conditions, List<Condition> outcomes) implements Condition {
        /** Neither true nor false, as a comparison with NULL is. */
        public static final Choice UNKNOWN = new Choice(List.of(), List.of());

        @Override
        public List<Condition> terms() {
            return Stream.concat(conditions.stream(), outcomes.stream()).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.choice(this);
        }
    }

    /** Stands where an error has been reported. It cannot be written as SQL. */
    record Invalid() implements Condition {
        @Override
        public List<Condition> terms() {
            return List.of();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.invalid(this);
        }
    }
}
