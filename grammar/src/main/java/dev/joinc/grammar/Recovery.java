package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import dev.joinc.grammar.generated.JoincParser.ConjunctionContext;
import dev.joinc.grammar.generated.JoincParser.OperandContext;
import dev.joinc.grammar.generated.JoincParser.TermContext;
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
 * Handles a syntax error by giving up the one term that holds it and going on at the next AND or OR. No token is ever
 * invented or dropped to make a term fit, so no later message rests on a guess.
 */
final class Recovery extends DefaultErrorStrategy {
    private final String text;
    private final Tokens tokens;
    private final Map<ParserRuleContext, Problem> failures = new LinkedHashMap<>();
    private final List<Problem> strays = new ArrayList<>();
    private @Nullable Problem pending;
    private int resumedAt = -1;
    private int parenthesesInTerm;
    private boolean betweenAwaitsAnd;

    Recovery(String text, Tokens tokens) {
        this.text = text;
        this.tokens = tokens;
    }

    /** The explanation for a term that failed, or null if it parsed or its failure follows from an earlier one. */
    @Nullable
    Problem failureOf(TermContext term) {
        return failures.get(term);
    }

    /** The tokens that stood after a whole term, where only AND, OR or the end can. */
    List<Problem> strays() {
        return strays;
    }

    void termStarts() {
        parenthesesInTerm = 0;
        betweenAwaitsAnd = false;
    }

    void passed(Token token) {
        switch (token.getType()) {
            case JoincLexer.OPEN -> parenthesesInTerm++;
            case JoincLexer.CLOSE -> parenthesesInTerm = Math.max(0, parenthesesInTerm - 1);
            case JoincLexer.BETWEEN -> betweenAwaitsAnd = true;
            case JoincLexer.AND -> betweenAwaitsAnd = false;
            default -> {}
        }
    }

    @Override
    public void sync(Parser parser) {
        if (!(parser.getContext() instanceof ConjunctionContext conjunction)) {
            return;
        } else if (conjunction.unlinked.size() > Limits.DIAGNOSTICS) {
            tokens.giveUp();
        }
        if (!canFollowTerm(parser.getCurrentToken())) {
            strays.add(Explanations.unexpected(parser.getCurrentToken(), "`AND`, `OR` or the end", text));
            skipTerm(parser);
        }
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
        if (parser.getContext() instanceof OperandContext) {
            throw error;
        }
        if (pending != null) {
            failures.put(parser.getContext(), pending);
            pending = null;
        }
        skipTerm(parser);
    }

    private void skipTerm(Parser parser) {
        if (failures.size() + strays.size() > Limits.DIAGNOSTICS) {
            tokens.giveUp();
        }
        while (!endsTerm(parser.getCurrentToken())) {
            parser.consume();
        }
        resumedAt = parser.getCurrentToken().getType() == Token.EOF ? text.length() : -1;
    }

    private boolean endsTerm(Token token) {
        return switch (token.getType()) {
            case Token.EOF -> true;
            case JoincLexer.OR, JoincLexer.CLOSE -> parenthesesInTerm == 0;
            case JoincLexer.AND -> parenthesesInTerm == 0 && !betweenAwaitsAnd;
            default -> false;
        };
    }

    /** A link, an end, or the start of a term whose AND was forgotten. */
    private static boolean canFollowTerm(Token token) {
        return switch (token.getType()) {
            case Token.EOF, JoincLexer.AND, JoincLexer.OR, JoincLexer.CLOSE -> true;
            case JoincLexer.NOT, JoincLexer.OPEN, JoincLexer.NAME, JoincLexer.FUNCTION -> true;
            default -> false;
        };
    }
}
