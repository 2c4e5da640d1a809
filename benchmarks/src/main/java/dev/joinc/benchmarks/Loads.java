package dev.joinc.benchmarks;

import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;

/** Delta loads against full loads, as whole processes on PostgreSQL. Before each delta, 1% of the rows change. */
final class Loads {
    private final BenchmarkSchema schema;
    private final Table table;
    private int changes;

    private Loads(BenchmarkSchema schema, String name, int rows, int columns) throws SQLException, IOException {
        this.schema = schema;
        this.table = Table.wide(schema, name, rows, columns);
    }

    /** Time and bytes, on 2 million rows of 100 columns: a table by its row version, and a view by its checksum. */
    static void wide(BenchmarkSchema schema) throws Exception {
        var loads = new Loads(schema, "wide", 2_000_000, 100);
        Table view = loads.table.view();
        loads.compare("Table, on loopback", loads.table, schema.url(), 5);
        loads.compare("View, on loopback", view, schema.url(), 3);
        try (var slow = new Relay(schema.url(), 10e6)) {
            loads.compare("View, each connection at 10 MB/s", view, slow.url(), 1);
        }
        loads.countBytes(loads.table);
        loads.countBytes(view);
    }

    /** The bytes of a first load whose connection is cut at 80%, against those of one that is not. */
    static void cut(BenchmarkSchema schema) throws Exception {
        Table table = Table.wide(schema, "wide", 2_000_000, 100);
        try (var relay = new Relay(schema.url())) {
            for (Table source : List.of(table, table.view())) {
                Race.execute(delta(source, relay.url()));
                long uncut = relay.takeCount();
                for (String retries : List.of("3", "0")) {
                    Table.clear(source.name());
                    relay.cutAfter(uncut * 8 / 10);
                    String[] first =
                            source.command("run", relay.url(), source.name(), "--load", "delta", "--retries", retries);
                    boolean failed = Race.builder(first).start().waitFor() != 0;
                    if (failed) {
                        Race.execute(delta(source, relay.url()));
                    }
                    Report.print(
                            "%s, finished by %s: %.3f of an uncut load's %d MB",
                            source.name(),
                            failed ? "a new process" : "a retry",
                            (double) relay.takeCount() / uncut,
                            uncut >> 20);
                    Race.execute(source.command("verify", schema.url(), source.name()));
                }
                Table.clear(source.name());
            }
        }
    }

    /** Time and memory of a delta with a heap of 256 MB, on 2 and on 20 million keys. */
    static void keys(BenchmarkSchema schema) throws Exception {
        var tables = List.of(new Loads(schema, "small", 2_000_000, 5), new Loads(schema, "large", 20_000_000, 5));
        var peaks = new LinkedHashMap<Integer, Long>();
        var race = new Race();
        for (Loads loads : tables) {
            Memory.peakResident("256m", loads.table.command("run", schema.url(), loads.table.name()));
            loads.change();
            race.add(
                    loads.table.rows() + " keys",
                    () -> peaks.merge(
                            loads.table.rows(),
                            Memory.peakResident("256m", delta(loads.table, schema.url())),
                            Math::max));
        }
        race.run(3, () -> tables.get(0).change() && tables.get(1).change());
        peaks.forEach((keys, peak) -> Report.print("%d keys: the process took at most %d MB", keys, peak));
    }

    private void compare(String title, Table source, String url, int rounds) throws Exception {
        Report.print("%s", title);
        Race.execute(delta(source, schema.url()));
        change();
        var cpu = new LinkedHashMap<String, Double>();
        var race = new Race();
        var commands = new LinkedHashMap<String, String[]>();
        commands.put("full load", source.command("run", url, "full"));
        commands.put("delta, 1% changed", delta(source, url));
        commands.put("delta, nothing changed", delta(source, url));
        commands.forEach((name, command) -> race.addSelfTimed(name, () -> {
            double before = schema.serverSeconds();
            double millis = Race.time(() -> Race.execute(command));
            cpu.merge(name, (schema.serverSeconds() - before) / (rounds + 1), Double::sum);
            return millis;
        }));
        // Both kinds of load replace a file of the same size, as scheduled loads do.
        race.run(rounds, this::change);
        Table.clear("full");
        cpu.forEach((name, seconds) -> Report.print("%-34s %9.1f s of the server's CPU", name, seconds));
    }

    private void countBytes(Table source) throws Exception {
        Race.execute(delta(source, schema.url()));
        change();
        try (var relay = new Relay(schema.url())) {
            Race.execute(source.command("run", relay.url(), "full"));
            double full = relay.takeCount();
            for (String name : List.of("1% changed", "nothing changed")) {
                Race.execute(delta(source, relay.url()));
                Report.print(
                        "%s, %s: %.3f of a full load's %.0f MB",
                        source.name(), name, relay.takeCount() / full, full / (1 << 20));
            }
        }
        Race.execute(source.command("verify", schema.url(), source.name()));
    }

    private static String[] delta(Table source, String url) {
        return source.command("run", url, source.name(), "--load", "delta");
    }

    /** Of each thousand orders, it updates eight without a date, deletes one and inserts one. */
    private boolean change() throws Exception {
        changes++;
        String slot = "(ebeln::bigint + 10 * " + changes + ") % 1000";
        schema.execute("""
                UPDATE %1$s SET netwr = netwr + 1 WHERE %2$s < 8;
                CREATE TEMPORARY TABLE moved ON COMMIT DROP AS SELECT * FROM %1$s WHERE %2$s = 8;
                DELETE FROM %1$s WHERE %2$s = 8;
                UPDATE moved SET ebeln = (ebeln::bigint + 1000000000)::text;
                INSERT INTO %1$s TABLE moved""".formatted(table.name(), slot));
        schema.execute("VACUUM ANALYZE " + table.name());
        // The server's own writing must not fall into the next timed load.
        schema.execute("CHECKPOINT");
        Race.execute("sync");
        return true;
    }
}
