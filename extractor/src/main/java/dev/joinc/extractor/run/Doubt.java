package dev.joinc.extractor.run;

import java.util.Optional;

/** Says why a delta load must read a table whole, as the end of a sentence. A whole read is always right. */
public final class Doubt extends Exception {
    public static final String NOT_UNIQUE = "its key is not unique";
    public static final String SAME_CHECKSUMS = "the server gives different rows the same checksum";
    public static final String SLOW_FETCH = "fetching rows by key is slow. Check that an index serves the key";
    public static final String INCOMPLETE_FETCH = "some of its rows could not be fetched by their keys";

    private static final long serialVersionUID = 1;

    public Doubt(String reason) {
        super(reason, null, false, false);
    }

    public static void raiseIf(boolean doubtful, String reason) throws Doubt {
        if (doubtful) {
            throw new Doubt(reason);
        }
    }

    public static void raiseIf(Optional<String> reason) throws Doubt {
        raiseIf(reason.isPresent(), reason.orElse(""));
    }
}
