package dev.joinc.compiler.plan;

/** A comparison. */
public enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    /** The operator that a symbol of the grammar stands for. */
    public static Operator of(String symbol) {
        return switch (symbol) {
            case "<>", "!=" -> NOT_EQUAL;
            case "<" -> LESS;
            case "<=" -> AT_MOST;
            case ">" -> GREATER;
            case ">=" -> AT_LEAST;
            case "=", "==" -> EQUAL;
            default -> throw new IllegalArgumentException("The grammar has a comparison that plans lack: " + symbol);
        };
    }

    /** Whether it asks which side is greater. */
    public boolean orders() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    /** The operator that says the same with its sides swapped. */
    public Operator mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
            case EQUAL, NOT_EQUAL -> this;
        };
    }

    /** Whether it holds for two values that {@code compareTo} ranks like this. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }
}
