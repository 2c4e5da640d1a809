package dev.joinc.itests.simulation;

/** What the vendor's server would answer with an error. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super("refused: " + message);
    }

    static void unless(boolean fine, String message) {
        if (!fine) {
            throw new Refusal(message);
        }
    }
}
