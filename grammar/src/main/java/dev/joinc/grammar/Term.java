package dev.joinc.grammar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a condition or filter that is true or false. */
public sealed interface Term {
    /** Where it stands in the text. */
    Span span();

    /** Two or more terms joined by {@code OR}, with the places of those keywords. */
    record Or(List<Term> terms, List<Span> keywords, Span span) implements Term {}

    /** Two or more terms joined by {@code AND}. */
    record And(List<Term> terms, Span span) implements Term {}

    /** {@code NOT term}. */
    record Not(Term term, Span keyword, Span span) implements Term {}

    /** A term in parentheses. */
    record Group(Term term, Span span) implements Term {}

    /** {@code a = b}, or a mistaken chain such as {@code a = b = c}. There is one operand more than comparators. */
    record Comparison(List<Operand> operands, List<Comparator> comparators, Span span) implements Term {}

    /** A comparison operator as it was typed. */
    record Comparator(String symbol, Span span) {}

    /** A test that is written with a keyword. */
    sealed interface KeywordTest extends Term {
        /** The operand that is tested. */
        Operand subject();

        /** Where the keyword stands. */
        Span keyword();
    }

    /** {@code subject [NOT] IN (items)}. */
    record In(Operand subject, boolean negated, List<Operand> items, Span keyword, Span span) implements KeywordTest {}

    /** {@code subject [NOT] BETWEEN low AND high}. */
    record Between(Operand subject, boolean negated, Operand low, Operand high, Span keyword, Span span)
            implements KeywordTest {}

    /** {@code subject [NOT] LIKE pattern [ESCAPE escape]}. */
    record Like(
            Operand subject,
            boolean negated,
            Operand pattern,
            @Nullable Operand escape,
            Span keyword,
            Span span) implements KeywordTest {}

    /** {@code subject IS [NOT] NULL}. */
    record IsNull(Operand subject, boolean negated, Span keyword, Span span) implements KeywordTest {}

    /** Text that could not be read. A {@link Problem} says why. */
    record Broken(Span span) implements Term {}
}
