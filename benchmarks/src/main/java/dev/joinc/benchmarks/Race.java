package dev.joinc.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times whole actions in turn, round after round, so that a drift in the machine's speed touches all alike. */
final class Race {
    private final Map<String, Callable<Double>> entrants = new LinkedHashMap<>();

    Race add(String name, Callable<?> action) {
        return addSelfTimed(name, () -> time(action));
    }

    /** The milliseconds that an action takes. */
    static double time(Callable<?> action) throws Exception {
        long start = System.nanoTime();
        action.call();
        return (System.nanoTime() - start) / 1e6;
    }

    /** Adds an action that returns its own time, in milliseconds. */
    Race addSelfTimed(String name, Callable<Double> action) {
        entrants.put(name, action);
        return this;
    }

    Race addCommand(String name, String... command) {
        return add(name, () -> execute(command));
    }

    /** Runs a command, which must succeed. */
    static Process execute(String... command) throws IOException, InterruptedException {
        return requireSuccess(builder(command).start(), command);
    }

    static ProcessBuilder builder(String... command) {
        return new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    static Process requireSuccess(Process process, String... command) throws InterruptedException {
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command[0] + " failed");
        }
        return process;
    }

    /**
     * Prints each one's median time and its ratio to the first's, and returns the medians. One more round comes first, to
     * warm up.
     */
    Map<String, Double> run(int rounds) throws Exception {
        return run(rounds, () -> true);
    }

    /** The same, with something that is done after each round and is not timed. */
    Map<String, Double> run(int rounds, Callable<?> tidy) throws Exception {
        var times = new LinkedHashMap<String, List<Double>>();
        for (int round = 0; round <= rounds; round++) {
            for (Map.Entry<String, Callable<Double>> entrant : entrants.entrySet()) {
                times.computeIfAbsent(entrant.getKey(), name -> new ArrayList<>())
                        .add(entrant.getValue().call());
            }
            tidy.call();
        }
        double first = median(times.values().iterator().next());
        times.forEach((name, all) ->
                Report.print("%-34s %9.1f ms  %6.2f times the first's time", name, median(all), median(all) / first));
        var medians = new LinkedHashMap<String, Double>();
        times.forEach((name, all) -> medians.put(name, median(all)));
        return medians;
    }

    private static double median(List<Double> withWarmUp) {
        List<Double> sorted = withWarmUp.stream().skip(1).sorted().toList();
        return sorted.get(sorted.size() / 2);
    }
}
