package dev.joinc.compiler;

import dev.joinc.grammar.Excerpt;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
    private static final int LONGEST_NAME = 256;

    private Spelling() {}

    /** The first two of some names that differ only in letter case, as in "`ID` and `id`". */
    public static Optional<String> caseClash(List<String> names) {
        var seen = new HashMap<String, String>();
        for (String name : names) {
            String other = seen.put(name.toLowerCase(Locale.ROOT), name);
            if (other != null) {
                return Optional.of(Excerpt.of(other) + " and " + Excerpt.of(name));
            }
        }
        return Optional.empty();
    }

    /** The candidate within a few slips of the typed name, whatever its letter case, or null. */
    public static @Nullable String closest(String typed, Collection<String> candidates) {
        if (typed.length() > LONGEST_NAME) {
            return null;
        }
        String wanted = typed.toUpperCase(Locale.ROOT);
        String best = null;
        int toBeat = Math.min(3, (typed.length() + 1) / 3) + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - typed.length()) < toBeat) {
                int distance = distance(wanted, candidate.toUpperCase(Locale.ROOT));
                if (distance < toBeat || (distance == toBeat && best != null && candidate.compareTo(best) < 0)) {
                    best = candidate;
                    toBeat = distance;
                }
            }
        }
        return best;
    }

    /** A sentence to append to a message, or nothing if there is no suggestion. */
    public static String didYouMean(@Nullable String suggestion) {
        return suggestion == null ? "" : " Did you mean " + Excerpt.of(suggestion) + "?";
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
    private static int distance(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
