package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import dev.joinc.grammar.generated.JoincParser.ConjunctionContext;
import dev.joinc.grammar.generated.JoincParser.DisjunctionContext;
import dev.joinc.grammar.generated.JoincParser.TermContext;
import dev.joinc.grammar.generated.JoincParser.TextContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Copies ANTLR's contexts into the immutable tree of terms. */
final class TreeBuilder {
    private final String text;
    private final Recovery recovery;
    private final List<SyntaxError> errors;
    private final OperandBuilder operands;

    TreeBuilder(String text, Recovery recovery, List<SyntaxError> errors) {
        this.text = text;
        this.recovery = recovery;
        this.errors = errors;
        this.operands = new OperandBuilder(text, errors, this::disjunction);
    }

    Term root(TextContext context) {
        Term root = disjunction(context.body);
        recovery.addErrorsTo(errors);
        return root;
    }

    /** Whether a term follows another with no AND between them. */
    static boolean lacksLink(TermContext term) {
        return term.parent instanceof ConjunctionContext conjunction
                && !conjunction.terms.isEmpty()
                && conjunction.terms.get(0) != term
                && term.before.getType() != JoincLexer.AND;
    }

    /** Whether a term is an operand and nothing else. */
    static boolean isBare(TermContext term) {
        return term.exception == null && (term.left != null || term.rest != null) && !hasTest(term);
    }

    static TermContext withoutNot(TermContext term) {
        return term.negated == null ? term : withoutNot(term.negated);
    }

    static Span span(ParserRuleContext context) {
        int start = context.start.getStartIndex();
        return new Span(start, context.stop == null ? start : Math.max(start, context.stop.getStopIndex() + 1));
    }

    private static boolean hasTest(TermContext term) {
        return term.keyword != null || !term.comparators.isEmpty();
    }

    private Term disjunction(DisjunctionContext context) {
        if (context.terms.size() == 1) {
            return conjunction(context.terms.get(0));
        }
        return new Term.Or(
                context.terms.stream().map(this::conjunction).toList(),
                context.links.stream().map(Tokens::span).toList(),
                span(context));
    }

    private Term conjunction(ConjunctionContext context) {
        List<TermContext> written = context.terms;
        if (written.size() == 1) {
            return term(written.get(0));
        }
        var terms = new ArrayList<Term>(written.size());
        for (int from = 0; from < written.size(); ) {
            int to = from + 1;
            while (to < written.size() && continuesWords(written.get(to - 1), written.get(to))) {
                to++;
            }
            TermContext first = written.get(from);
            terms.add(
                    to > from + 1
                            ? words(written.subList(from, to))
                            : lacksLink(first) ? unlinked(first) : term(first));
            from = to;
        }
        return terms.size() == 1 ? terms.get(0) : new Term.And(List.copyOf(terms), span(context));
    }

    /** Two words side by side are one mistake unless each belongs to a whole test. */
    private boolean continuesWords(TermContext previous, TermContext next) {
        return lacksLink(next)
                && isPlainWord(next.before)
                && isPlainWord(next.start)
                && (isBare(withoutNot(previous)) || isBare(next));
    }

    private boolean isPlainWord(Token token) {
        return (token.getType() == JoincLexer.NAME || token.getType() == JoincLexer.MEMBER)
                && Character.isLetterOrDigit(text.charAt(token.getStopIndex()));
    }

    /** Words that make a whole test once they are taken together are a name with a blank. */
    private Term words(List<TermContext> terms) {
        TermContext second = terms.get(1);
        TermContext last = terms.get(terms.size() - 1);
        boolean startsBare = isBare(withoutNot(terms.get(0)));
        int start = second.before.getStartIndex() + (second.before.getType() == JoincLexer.MEMBER ? 1 : 0);
        var name = new Span(start, last.start.getStopIndex() + 1);
        if (startsBare != isBare(last)
                && last.exception == null
                && !recovery.hasFailed(last)
                && name.in(text).matches("[^.=<>\\v]*")) {
            errors.add(SyntaxError.at(
                    name, "A name with a blank is written in double quotes.", Syntax.quoted(name.in(text))));
        } else {
            errors.add(Explanations.unexpected(
                    second.start, startsBare ? Explanations.COMPARISON : Explanations.LINK, text));
        }
        terms.forEach(recovery::withdraw);
        return new Term.Broken(span(terms.get(0)).through(span(last)));
    }

    /** A whole test lacks only its AND. Anything less is more likely the tail of the term before it. */
    private Term unlinked(TermContext context) {
        if (context.exception != null || isBare(withoutNot(context))) {
            errors.add(Explanations.unexpected(context.start, Explanations.LINK, text));
            recovery.withdraw(context);
            return new Term.Broken(span(context));
        }
        String first = context.start.getText();
        errors.add(SyntaxError.at(Tokens.span(context.start), "An `and` is missing before this.", "and " + first));
        return term(context);
    }

    private Term term(TermContext context) {
        Span span = span(context);
        if (context.exception != null || recovery.hasFailed(context)) {
            Term inside = context.grouped == null ? null : disjunction(context.grouped);
            return inside == null || inside instanceof Term.Bare ? new Term.Broken(span) : new Term.Group(inside, span);
        } else if (context.negated != null) {
            return new Term.Not(term(context.negated), Tokens.span(context.not), span);
        } else if (context.row != null) {
            errors.add(Explanations.row(groupSpan(context)));
            return new Term.Broken(span);
        } else if (context.grouped != null && context.rest == null && !hasTest(context)) {
            return new Term.Group(disjunction(context.grouped), span);
        }
        Operand subject = context.left == null
                ? operands.operation(operands.asOperand(disjunction(context.grouped), groupSpan(context)), context.rest)
                : operands.operand(context.left);
        if (!hasTest(context)) {
            return new Term.Bare(subject, span);
        }
        return context.keyword == null ? comparison(subject, context, span) : keywordTest(subject, context, span);
    }

    private static Span groupSpan(TermContext context) {
        return Tokens.span(context.start).through(Tokens.span(context.close));
    }

    private Term comparison(Operand left, TermContext context, Span span) {
        var sides = new Operand[context.rights.size() + 1];
        var comparators = new Symbol[context.rights.size()];
        sides[0] = left;
        for (int i = 0; i < comparators.length; i++) {
            comparators[i] = operands.symbol(context.comparators.get(i));
            sides[i + 1] = operands.operand(context.rights.get(i));
        }
        return new Term.Comparison(List.of(sides), List.of(comparators), span);
    }

    private Term keywordTest(Operand subject, TermContext context, Span span) {
        boolean negated = context.not != null;
        Span keyword = Tokens.span(context.keyword);
        List<Operand> rights = context.parameter != null
                ? List.of(operands.literal(context.parameter))
                : operands.operands(context.items == null ? context.rights : context.items.items);
        return switch (context.keyword.getType()) {
            case JoincLexer.IN -> new Term.In(subject, negated, rights, keyword, span);
            case JoincLexer.BETWEEN -> new Term.Between(subject, negated, rights.get(0), rights.get(1), keyword, span);
            case JoincLexer.LIKE -> {
                Operand escape = context.escape == null ? null : operands.literal(context.escape);
                yield new Term.Like(subject, negated, rights.get(0), escape, keyword, span);
            }
            case JoincLexer.IS -> new Term.IsNull(subject, negated, keyword, span);
            default -> throw new IllegalStateException("The grammar has a test that the tree lacks: " + keyword);
        };
    }
}
