package dev.joinc.itests.history;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a table with {@code keepDeleted} must hold, worked out from plain full loads alone. */
final class KeptRecord {
    private static final String MARK = "_deleted_at";

    private final List<String> key;
    private final Map<List<String>, Map<String, String>> lastSeen = new HashMap<>();
    private final Map<List<String>, Instant> firstMissed = new HashMap<>();

    KeptRecord(String... key) {
        this.key = List.of(key);
    }

    /** Takes the rows that the source had at a run. */
    void see(List<Map<String, String>> live, Instant run) {
        lastSeen.keySet().forEach(known -> firstMissed.putIfAbsent(known, run));
        for (Map<String, String> row : live) {
            List<String> id = key.stream().map(row::get).toList();
            lastSeen.put(id, row);
            firstMissed.remove(id);
        }
    }

    int kept() {
        return firstMissed.size();
    }

    List<Map<String, String>> rows() {
        return lastSeen.entrySet().stream()
                .map(row -> marked(row.getValue(), firstMissed.get(row.getKey())))
                .toList();
    }

    /** Each reader prints a time in its own way. */
    static List<Map<String, String>> inOneForm(List<Map<String, String>> stored) {
        return stored.stream().map(row -> marked(row, instant(row.get(MARK)))).toList();
    }

    private static Instant instant(String printed) {
        String text = printed.replace("\"", "").replace(' ', 'T');
        return text.matches("[0-9].*")
                ? OffsetDateTime.parse(text.replaceFirst("\\+00$", "Z")).toInstant()
                : null;
    }

    private static Map<String, String> marked(Map<String, String> row, Instant time) {
        var marked = new HashMap<>(row);
        marked.put(MARK, String.valueOf(time));
        return marked;
    }
}
