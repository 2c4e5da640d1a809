package dev.joinc.compiler;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Things that are looked up by name, the way the language does it: exactly or else, unless quoted, ignoring case.
 *
 * @param <T> what is looked up
 */
public final class Names<T> {
    private final List<T> all;
    private final Function<T, String> nameOf;
    private final Map<String, T> exact = new HashMap<>();
    private final Map<String, List<T>> ignoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Indexes things by their names. */
    public Names(Collection<T> things, Function<T, String> nameOf) {
        this.all = List.copyOf(things);
        this.nameOf = nameOf;
        for (T thing : all) {
            exact.put(nameOf.apply(thing), thing);
            ignoringCase
                    .computeIfAbsent(nameOf.apply(thing), name -> new ArrayList<>(1))
                    .add(thing);
        }
    }

    /** The things that an unquoted name means by their first name or, failing that, by their second. */
    public static <T> List<T> byEither(
            String name, Collection<T> things, Function<T, String> first, Function<T, String> second) {
        List<T> named = new Names<>(things, first).matching(name, false);
        return named.isEmpty()
                ? things.stream()
                        .filter(thing -> second.apply(thing).equalsIgnoreCase(name))
                        .toList()
                : named;
    }

    /** All of them, in their order. */
    public List<T> all() {
        return all;
    }

    /** The things that a name could mean: none, one, or several if it is ambiguous. */
    public List<T> matching(String name, boolean quoted) {
        T found = exact.get(name);
        if (found != null) {
            return List.of(found);
        }
        return quoted ? List.of() : List.copyOf(ignoringCase.getOrDefault(name, List.of()));
    }

    /** Whether an unquoted name matches any. */
    public boolean has(String name) {
        return exact.containsKey(name) || ignoringCase.containsKey(name);
    }

    /** The one thing that an unquoted name means, if there is one. */
    public Optional<T> find(String name) {
        List<T> found = matching(name, false);
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Names<?> names && all.equals(names.all);
    }

    @Override
    public int hashCode() {
        return all.hashCode();
    }

    @Override
    public String toString() {
        return all.toString();
    }

    /** The name that was probably meant, or null. */
    public @Nullable String closestTo(String name) {
        return Spelling.closest(name, all.stream().map(nameOf).toList());
    }
}
