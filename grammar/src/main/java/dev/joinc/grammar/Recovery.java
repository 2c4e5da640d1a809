package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import dev.joinc.grammar.generated.JoincParser.BranchesContext;
import dev.joinc.grammar.generated.JoincParser.ConjunctionContext;
import dev.joinc.grammar.generated.JoincParser.DisjunctionContext;
import dev.joinc.grammar.generated.JoincParser.FactorContext;
import dev.joinc.grammar.generated.JoincParser.TermContext;
import dev.joinc.grammar.generated.JoincParser.TextContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Handles a syntax error by giving up the one call or term that holds it, and going on after the call or at the next
 * AND or OR. No token is ever invented or dropped to make a term fit, so no later message rests on a guess.
 */
final class Recovery extends DefaultErrorStrategy {
    private final String text;
    private final Tokens tokens;
    private final Map<ParserRuleContext, SyntaxError> failures = new LinkedHashMap<>();
    private final List<SyntaxError> strays = new ArrayList<>();
    private @Nullable SyntaxError pending;
    private int resumedAt = -1;
    private int parenthesesInTerm;
    private int missingLinks;
    private boolean betweenAwaitsAnd;

    Recovery(String text, Tokens tokens) {
        this.text = text;
        this.tokens = tokens;
    }

    /** Whether a call or term was given up with an error of its own. */
    boolean hasFailed(ParserRuleContext context) {
        return !failures.isEmpty() && failures.containsKey(context);
    }

    /** Drops the error of a term for which a better one was found. */
    void withdraw(TermContext term) {
        failures.remove(term);
    }

    /** Adds why calls and terms failed, and the tokens that stood where only AND, OR or the end can. */
    void addErrorsTo(List<SyntaxError> errors) {
        errors.addAll(strays);
        errors.addAll(failures.values());
    }

    void termStarts(TermContext term) {
        parenthesesInTerm = 0;
        betweenAwaitsAnd = false;
        if (TreeBuilder.lacksLink(term) && ++missingLinks > Limits.DIAGNOSTICS) {
            tokens.giveUp();
        }
    }

    /** The terms of a WHEN have each counted from 0, so the count around the CASE is put back. */
    void conditionEnds(BranchesContext branches) {
        parenthesesInTerm = ((FactorContext) branches.parent).depth + 1;
    }

    void factorStarts(FactorContext factor) {
        factor.depth = parenthesesInTerm;
    }

    void passed(Token token) {
        switch (token.getType()) {
            case JoincLexer.OPEN, JoincLexer.GROUP, JoincLexer.CASE -> parenthesesInTerm++;
            case JoincLexer.CLOSE, JoincLexer.END -> parenthesesInTerm = Math.max(0, parenthesesInTerm - 1);
            case JoincLexer.BETWEEN -> betweenAwaitsAnd = true;
            case JoincLexer.AND -> betweenAwaitsAnd = false;
            default -> {}
        }
    }

    @Override
    public void sync(Parser parser) {
        if (!(parser.getContext() instanceof ConjunctionContext conjunction)
                || canFollowTerm(parser.getCurrentToken())) {
            return;
        }
        Token found = parser.getCurrentToken();
        TermContext last = TreeBuilder.withoutNot(conjunction.terms.get(conjunction.terms.size() - 1));
        if (!TreeBuilder.isBare(last)) {
            boolean inWhen = conjunction.parent.parent instanceof BranchesContext;
            strays.add(Explanations.unexpected(found, inWhen ? "`AND`, `OR` or `THEN`" : Explanations.LINK, text));
        } else if (found.getType() == JoincLexer.COMMA && conjunction.parent.parent instanceof TermContext) {
            // The grammar goes on to read a row such as (A, B).
            return;
        } else {
            failures.put(last, Explanations.unexpected(found, Explanations.COMPARISON, text));
        }
        skipTerm(parser);
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        if (pending == null && parser.getCurrentToken().getStartIndex() != resumedAt) {
            pending = Explanations.of(parser, error, text);
        }
    }

    @Override
    public void recover(Parser parser, RecognitionException error) {
        ParserRuleContext context = parser.getContext();
        FactorContext call = context instanceof FactorContext factor && factor.function != null ? factor : null;
        if (call == null && !holdsTerms(context)) {
            throw error;
        }
        if (pending != null) {
            failures.put(context, pending);
            pending = null;
        }
        if (call == null) {
            skipTerm(parser);
            return;
        }
        giveUpIfFull();
        while (parenthesesInTerm > call.depth && parser.getCurrentToken().getType() != Token.EOF) {
            parser.consume();
        }
        resume(parser);
    }

    private void skipTerm(Parser parser) {
        giveUpIfFull();
        while (!endsTerm(parser.getCurrentToken())) {
            parser.consume();
        }
        resume(parser);
    }

    private void giveUpIfFull() {
        if (failures.size() + strays.size() > Limits.DIAGNOSTICS) {
            tokens.giveUp();
        }
    }

    private void resume(Parser parser) {
        resumedAt = parser.getCurrentToken().getType() == Token.EOF ? text.length() : -1;
    }

    private boolean endsTerm(Token token) {
        return switch (token.getType()) {
            case Token.EOF -> true;
            case JoincLexer.OR, JoincLexer.CLOSE, JoincLexer.THEN -> parenthesesInTerm == 0;
            case JoincLexer.AND -> parenthesesInTerm == 0 && !betweenAwaitsAnd;
            default -> false;
        };
    }

    private static boolean holdsTerms(ParserRuleContext context) {
        return context instanceof TermContext
                || context instanceof ConjunctionContext
                || context instanceof DisjunctionContext
                || context instanceof TextContext;
    }

    /** A link, an end, or the start of a term whose AND was forgotten. */
    private static boolean canFollowTerm(Token token) {
        return switch (token.getType()) {
            case Token.EOF, JoincLexer.AND, JoincLexer.OR, JoincLexer.CLOSE, JoincLexer.THEN -> true;
            case JoincLexer.NOT, JoincLexer.GROUP, JoincLexer.NAME, JoincLexer.FUNCTION -> true;
            default -> false;
        };
    }
}
