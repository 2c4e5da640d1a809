package dev.joinc.grammar;

import dev.joinc.grammar.generated.JoincLexer;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/** The lexer, with a look at each token's neighbours: that tells keywords from names and keeps the grammar LL(1). */
final class Tokens extends JoincLexer {
    private final List<Problem> problems;
    private Token ahead;
    private int previous = EOF;
    private int beforePrevious = EOF;
    private int openParentheses;

    Tokens(String text, List<Problem> problems) {
        super(new TextStream(text));
        this.problems = problems;
        this.ahead = nextVisible();
    }

    @Override
    public Token nextToken() {
        Token token = advance();
        while (token.getType() == CLOSE && openParentheses == 0) {
            if (problems.size() <= Limits.DIAGNOSTICS) {
                problems.add(Problem.syntax(span(token), "This `)` has no `(` before it.", ""));
            }
            token = advance();
        }
        if (token.getType() == OPEN) {
            openParentheses++;
        } else if (token.getType() == CLOSE) {
            openParentheses--;
        } else if (token.getType() == NAME && ahead.getType() == OPEN) {
            ((WritableToken) token).setType(FUNCTION);
        } else if (isKeyword(token) && standsForName(token.getType(), ahead.getType())) {
            ((WritableToken) token).setType(NAME);
        }
        beforePrevious = previous;
        previous = token.getType();
        return token;
    }

    /** Ends the text here, once more mistakes were found than can be shown. */
    void giveUp() {
        _input.seek(_input.size());
    }

    static Span span(Token token) {
        return new Span(token.getStartIndex(), Math.max(token.getStartIndex(), token.getStopIndex() + 1));
    }

    static boolean isKeyword(Token token) {
        return token.getType() >= AND && token.getType() <= DATE;
    }

    private Token advance() {
        Token token = ahead;
        ahead = nextVisible();
        return token;
    }

    private Token nextVisible() {
        Token token = super.nextToken();
        while (token.getType() == LINE_COMMENT) {
            token = super.nextToken();
        }
        return token;
    }

    private boolean standsForName(int keyword, int next) {
        if (previous == DOT) {
            return next != NAME && next != NOT && next != OPEN;
        }
        if (next == MEMBER) {
            return true;
        }
        boolean operandExpected = !endsOperand(previous) && !(previous == NOT && endsOperand(beforePrevious));
        return switch (keyword) {
            case DATE -> next != OPEN && next != STRING;
            case ESCAPE -> operandExpected;
            case AND, OR, NOT -> operandExpected && next == COMPARATOR;
            case IN, LIKE, BETWEEN, IS -> operandExpected && next != OPEN && !endsValue(next) && next != NULL;
            default -> false;
        };
    }

    private static boolean endsOperand(int type) {
        return endsValue(type) || type == NAME || type == MEMBER || type == CLOSE || type == NULL;
    }

    private static boolean endsValue(int type) {
        return type == STRING || type == NUMBER || type == PARAMETER;
    }
}
