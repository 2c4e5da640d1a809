package dev.joinc.config.celonis;

import dev.joinc.config.yaml.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One data pool of an export, whichever shape it came in.
 *
 * @param strayTables tables whose task the export does not hold
 */
record Pool(List<Task> tasks, List<Item> poolVariables, List<Item> strayTables) {
    /** An extraction task with its own variables. */
    record Task(Item item, List<Item> tables, List<Item> variables) {}

    /** The pools in an export; none if it has neither shape. */
    static List<Pool> allIn(Node root) {
        if (root instanceof Node.Sequence && Item.all(root).stream().anyMatch(item -> item.has("tableName"))) {
            return List.of(
                    new Pool(List.of(new Task(new Item(root), Item.all(root), List.of())), List.of(), List.of()));
        }
        return Item.all(root).stream().flatMap(Pool::unwrap).toList();
    }

    private static Stream<Pool> unwrap(Item item) {
        if (item.has("tasks") || item.has("tableExtractions")) {
            return Stream.of(flat(item));
        } else if (item.has("extractions")) {
            return Stream.of(nested(item));
        }
        return Stream.concat(item.items("dataPoolImportRequests").stream(), item.items("dataPool").stream())
                .flatMap(Pool::unwrap);
    }

    private static Pool nested(Item pool) {
        Map<String, List<Item>> variables = by("taskId", pool.items("taskVariables"));
        var tasks = new ArrayList<Task>();
        for (Item task : pool.items("extractions")) {
            List<Item> own = Stream.of("", task.text("taskId"), task.text("id"))
                    .distinct()
                    .flatMap(id -> variables.getOrDefault(id, List.of()).stream())
                    .toList();
            tasks.add(new Task(task, task.items("tables"), own));
        }
        return new Pool(tasks, pool.items("poolVariables"), List.of());
    }

    private static Pool flat(Item pool) {
        List<Item> tables = pool.items("tableExtractions");
        link(tables, "joins", pool.items("tableExtractionJoins"), "tableExtractionId");
        link(tables, "columns", pool.items("tableExtractionColumns"), "tableExtractionId");
        link(tables, "calculatedColumns", pool.items("tableExtractionCalculatedColumns"), "tableExtractionId");
        List<Item> variables = pool.items("variables");
        link(variables, "values", pool.items("variableValues"), "variableId");
        link(variables, "defaultValues", pool.items("variableDefaultValues"), "variableId");
        link(variables, "settings", pool.items("variableSettings"), "variableId");
        link(variables, "defaultSettings", pool.items("variableDefaultSettings"), "variableId");

        Map<String, List<Item>> tablesByTask = by("taskId", tables);
        Map<String, List<Item>> variablesByTask = by("taskId", variables);
        var tasks = new ArrayList<Task>();
        for (Item task : pool.items("tasks")) {
            String id = task.text("id");
            if (task.has("taskType") ? task.word("taskType").equals("EXTRACTION") : tablesByTask.containsKey(id)) {
                tasks.add(new Task(
                        task,
                        Objects.requireNonNullElse(tablesByTask.remove(id), List.of()),
                        variablesByTask.getOrDefault(id, List.of())));
            }
        }
        return new Pool(
                tasks,
                variablesByTask.getOrDefault("", List.of()),
                tablesByTask.values().stream().flatMap(List::stream).toList());
    }

    private static void link(List<Item> owners, String field, List<Item> rows, String ownerField) {
        Map<String, List<Item>> byOwner = by(ownerField, rows);
        for (Item owner : owners) {
            byOwner.getOrDefault(owner.text("id"), List.of()).forEach(row -> owner.link(field, row));
        }
    }

    private static Map<String, List<Item>> by(String field, List<Item> items) {
        return items.stream()
                .collect(Collectors.groupingBy(item -> item.text(field), LinkedHashMap::new, Collectors.toList()));
    }
}
