package dev.joinc.extractor;

import dev.joinc.compiler.Load;
import org.jspecify.annotations.Nullable;

/**
 * How a job is run.
 *
 * @param pseudonymKey the key for pseudonymized columns; without it a job that has any is refused
 * @param fetchSize how many rows to fetch at a time, or null to go by their width
 */
public record Options(
        Load load, @Nullable String pseudonymKey, @Nullable Integer fetchSize, Listener listener) {
    /** The environment variable from which the command line takes the key. */
    public static final String KEY_VARIABLE = "JOINC_PSEUDONYM_KEY";

    /** A quiet job without a key. */
    public static Options of(Load load) {
        return new Options(load, null, null, new Listener() {});
    }

    @Override
    public String toString() {
        return "Options[load=" + load + ", fetchSize=" + fetchSize + "]";
    }
}
