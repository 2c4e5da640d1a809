package dev.joinc.config;

import java.util.List;

/** Says that work cannot go on because of mistakes in what the user wrote. */
public final class InvalidInput extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;

    /** At least one finding is an error. */
    public InvalidInput(List<Finding> findings) {
        super(findings.stream()
                .filter(Finding::isError)
                .findFirst()
                .orElseThrow()
                .toString());
        this.findings = List.copyOf(findings);
    }

    /** Throws if any finding is an error. */
    public static void ifAnyError(List<Finding> findings) throws InvalidInput {
        if (findings.stream().anyMatch(Finding::isError)) {
            throw new InvalidInput(findings);
        }
    }

    /** The errors, and the warnings that were found with them. */
    public List<Finding> findings() {
        return findings;
    }
}
