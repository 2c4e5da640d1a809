package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import dev.joinc.grammar.generated.JoincParser.ConjunctionContext;
import dev.joinc.grammar.generated.JoincParser.DisjunctionContext;
import dev.joinc.grammar.generated.JoincParser.OperandContext;
import dev.joinc.grammar.generated.JoincParser.TermContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Copies ANTLR's contexts into the immutable tree. */
final class TreeBuilder {
    private final String text;
    private final Recovery recovery;
    private final List<Problem> problems;
    private final Lexemes lexemes;

    TreeBuilder(String text, Recovery recovery, List<Problem> problems) {
        this.text = text;
        this.recovery = recovery;
        this.problems = problems;
        this.lexemes = new Lexemes(text, problems);
    }

    Term root(DisjunctionContext context) {
        problems.addAll(recovery.strays());
        return disjunction(context);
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
        if (context.terms.size() == 1 && context.unlinked.isEmpty()) {
            return term(context.terms.get(0));
        }
        var terms = new ArrayList<Term>(context.terms.size());
        for (TermContext term : context.terms) {
            terms.add(term(term));
        }
        for (TermContext term : context.unlinked) {
            terms.add(unlinked(term));
        }
        return new Term.And(List.copyOf(terms), span(context));
    }

    /** A whole term lacks only its AND. Anything less is more likely the tail of the term before it. */
    private Term unlinked(TermContext context) {
        if (context.exception != null) {
            problems.add(Explanations.unexpected(context.start, "`AND`, `OR` or the end", text));
            return new Term.Broken(span(context));
        }
        String first = context.start.getText();
        problems.add(Problem.syntax(Tokens.span(context.start), "An `and` is missing before this.", "and " + first));
        return term(context);
    }

    private Term term(TermContext context) {
        Span span = span(context);
        if (context.exception != null) {
            Problem failure = recovery.failureOf(context);
            if (failure != null) {
                problems.add(failure);
            }
            return context.grouped == null ? new Term.Broken(span) : new Term.Group(disjunction(context.grouped), span);
        } else if (context.negated != null) {
            return new Term.Not(term(context.negated), Tokens.span(context.not), span);
        } else if (context.grouped != null) {
            return new Term.Group(disjunction(context.grouped), span);
        }
        return context.keyword == null ? comparison(context, span) : keywordTest(context, span);
    }

    private Term comparison(TermContext context, Span span) {
        var operands = new Operand[context.rights.size() + 1];
        var comparators = new Term.Comparator[context.rights.size()];
        operands[0] = operand(context.left);
        for (int i = 0; i < comparators.length; i++) {
            Span symbol = Tokens.span(context.comparators.get(i));
            comparators[i] = new Term.Comparator(symbol.in(text), symbol);
            operands[i + 1] = operand(context.rights.get(i));
        }
        return new Term.Comparison(List.of(operands), List.of(comparators), span);
    }

    private Term keywordTest(TermContext context, Span span) {
        Operand subject = operand(context.left);
        boolean negated = context.not != null;
        Span keyword = Tokens.span(context.keyword);
        List<Operand> rights = context.list == null ? operands(context.rights) : List.of(literal(context.list));
        return switch (context.keyword.getType()) {
            case JoincLexer.IN -> new Term.In(subject, negated, rights, keyword, span);
            case JoincLexer.BETWEEN -> new Term.Between(subject, negated, rights.get(0), rights.get(1), keyword, span);
            case JoincLexer.LIKE -> {
                Operand escape = context.escape == null ? null : literal(context.escape);
                yield new Term.Like(subject, negated, rights.get(0), escape, keyword, span);
            }
            default -> new Term.IsNull(subject, negated, keyword, span);
        };
    }

    private List<Operand> operands(List<OperandContext> contexts) {
        var operands = new Operand[contexts.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = operand(contexts.get(i));
        }
        return List.of(operands);
    }

    private Operand operand(OperandContext context) {
        Span span = span(context);
        if (context.sign != null) {
            return new Operand.Numeral(context.sign.getText() + context.literal.getText(), span);
        } else if (context.literal != null) {
            return literal(context.literal);
        } else if (context.function != null) {
            var function = new Operand.Name(context.function.getText(), false, Tokens.span(context.function));
            return new Operand.Call(function, operands(context.arguments), span);
        } else if (context.date != null) {
            Operand value = literal(context.date);
            return value instanceof Operand.Broken ? value : new Operand.Date(value, span);
        }
        return lexemes.column(context.path, span);
    }

    private Operand literal(Token token) {
        Span span = Tokens.span(token);
        return switch (token.getType()) {
            case JoincLexer.NUMBER -> new Operand.Numeral(span.in(text), span);
            case JoincLexer.STRING -> lexemes.string(span);
            case JoincLexer.PARAMETER -> lexemes.parameter(span);
            default -> new Operand.Null(span);
        };
    }

    private static Span span(ParserRuleContext context) {
        int start = context.start.getStartIndex();
        return new Span(start, context.stop == null ? start : Math.max(start, context.stop.getStopIndex() + 1));
    }
}
