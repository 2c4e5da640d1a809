package dev.joinc.itests.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Listener;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.Report;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.Folders;
import dev.joinc.itests.Outage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs loads between random changes, and after each one holds the folder to the promise. */
public final class History {
    /** What stands between a pair of tildes is a setting for quick loads. */
    private static final String HEADERS = """
            textDates: yyyymmdd
            parameters: {low: {type: int, value: 0}}
            tables:
              - {table: H, filter: OK = 'Y' AND ID >= <%=low%>~, changeDate: {column: CH}, keyScan: true~}""";

    private static final String ITEMS = """
            textDates: yyyymmdd
            parameters:
              low: {type: int, value: 0}
              last: {type: date, value: 1000-01-01, from: max(H.CH)}
              ids: {type: list<int>, from: list(H.ID)}
            tables:
              - {table: I~, changeDate: {column: CH}, keyScan: true~,
                 joins: [{parent: H, usePrimaryKey: true, filter: OK = 'Y' AND ID >= <%=low%>}]}
              - {table: K, pseudonymize: [V]~, deltaFilter: CH >= <%=last%>, keyScan: true~}
              - {table: I, target: LISTED, columns: [N, ID, V], filter: ID IN <%=ids%>~, watch: [V]~}
              - {table: I, target: KEYLESS, columns: [TXT], filter: V > 0}
            """;
    private static final String VIEWS = """
              - {table: HV, primaryKey: [ID], columns: [ID, V]~, changeDate: {column: CH}~}
              - {table: IV, primaryKey: [ID, N], pseudonymize: [TXT]~, changeDate: {column: CH}~}
            """;

    private static final String KEEPING = """
          - {table: I, target: KEPT, columns: [TXT, ID, N], keepDeleted: true, filter: ID >= <%=low%> AND V > 0~, watch: [TXT]~}
          - {table: K, target: HIDDEN, pseudonymize: [V], keepDeleted: true}
        """;

    private final Map<String, KeptRecord> keeping = new HashMap<>();
    private final List<String> outputs = new ArrayList<>(List.of("H", "I", "K", "LISTED", "KEYLESS"));
    private final Dialect dialect;
    private final Database.Connector connect;
    private final Random random;
    private final Path folder;
    private final UnaryOperator<String> settings;
    private final Map<String, Replica> replicas = new HashMap<>();
    private FileFormat format = FileFormat.CSV;
    private int readers = 1;
    private boolean trustsSettings;
    private boolean hasSettings;

    /** How often each kind of run has happened. */
    private final Map<String, Integer> counts;

    private int low;
    private Outage outage;
    private long mostBytes = 1;
    private Report report;

    /** The settings edit the extraction files. */
    public History(
            Dialect dialect,
            Database.Connector connect,
            Random random,
            Path folder,
            UnaryOperator<String> settings,
            Map<String, Integer> counts) {
        this.dialect = dialect;
        this.connect = connect;
        this.random = random;
        this.folder = folder;
        this.settings = settings;
        this.counts = counts;
    }

    /** This history in another format, and with readers that split even these small tables. */
    public History with(FileFormat otherFormat, int otherReaders) {
        format = otherFormat;
        readers = otherReaders;
        return this;
    }

    /** This history with two views among its tables. */
    History withViews() {
        outputs.addAll(List.of("HV", "IV"));
        return this;
    }

    /** This history with tables that keep deleted rows, and with mishaps. Its connections must be those of the outage. */
    History unattended(Outage ofConnections) {
        outage = ofConnections;
        keeping.putAll(Map.of("KEPT", new KeptRecord("ID", "N"), "HIDDEN", new KeptRecord("ID")));
        outputs.addAll(List.of("KEPT", "HIDDEN"));
        return this;
    }

    /** This history with quick loads alone, which must then be exact. */
    History trustingSettings() {
        trustsSettings = true;
        return this;
    }

    /** Fails at the first run that breaks the promise. */
    public void play(RandomChanges changes, int runs) throws Exception {
        outputs.forEach(name -> replicas.put(name, new Replica(name, ending())));
        hasSettings = trustsSettings || random.nextBoolean();
        for (int run = 0; run < runs; run++) {
            hasSettings ^= !trustsSettings && random.nextInt(20) == 0;
            changes.makeSome();
            low = random.nextInt(8) == 0 ? random.nextInt(8) : low;
            Load load = run == 0 || random.nextInt(15) == 0 ? Load.FULL : Load.DELTA;
            var tables = new HashSet<>(outputs);
            if (run > 0 && random.nextInt(4) == 0) {
                tables.removeIf(name -> random.nextBoolean());
                // A list holds the folder's rows of a table that is left out, which a fresh folder would lack.
                tables.add(
                        tables.contains("LISTED") || tables.isEmpty()
                                ? "H"
                                : tables.iterator().next());
            }
            Mishaps.Kind kind = run == 0 || outage == null || random.nextInt(5) < 3
                    ? Mishaps.Kind.NONE
                    : List.of(Mishaps.Kind.CUT, Mishaps.Kind.CUT, Mishaps.Kind.KILL, Mishaps.Kind.BROKEN_TABLE)
                            .get(random.nextInt(4));
            runOnce(load, tables, kind, changes);
        }
    }

    private void runOnce(Load load, Set<String> wanted, Mishaps.Kind kind, RandomChanges changes) throws Exception {
        Path out = folder.resolve("out");
        if (kind != Mishaps.Kind.NONE && random.nextBoolean()) {
            // Only a whole read leaves work to resume.
            for (String table : wanted) {
                Folders.delete(out.resolve(".joinc/" + table + (format == FileFormat.CSV ? "" : ending()) + ".keys"));
            }
        }
        Map<String, String> before = visible(out);
        var notes = new CopyOnWriteArrayList<String>();
        boolean quick = load == Load.DELTA && (trustsSettings || (hasSettings && random.nextInt(4) == 0));
        boolean exact = trustsSettings || !quick;
        count("runs");
        var mishaps = new Mishaps(kind, random, outage == null ? new Outage() : outage, out, mostBytes);
        // On tables as small as these, the spot check would read every row and so hide a bad stamp.
        Options how = mishaps.applyTo(Options.of(load)
                .withReaders(readers)
                .withBytesPerRange(readers == 1 ? 15 : 60)
                .withQuick(quick)
                .withSpotChecks(0));
        long received = outage == null ? 0 : outage.received();
        report = null;
        try {
            mishaps.beforeAttempt();
            load(how, wanted, out, () -> mishaps.over(connect.open()), note -> {
                notes.add(note);
                if (note.contains(" Retry ")) {
                    count("retries");
                    // If no retry gets through, a run that keeps going publishes its finished tables as they were read.
                    if (!how.keepGoing()) {
                        assertThatCode(changes::makeSome).doesNotThrowAnyException();
                    }
                    mishaps.beforeAttempt();
                }
            });
        } catch (ExtractorFailure failure) {
            assertThat(kind).as(failure.getMessage()).isNotEqualTo(Mishaps.Kind.NONE);
            assertThat(failure)
                    .hasMessageContaining(kind == Mishaps.Kind.BROKEN_TABLE ? "could not be converted" : "was lost");
        }
        mostBytes = kind == Mishaps.Kind.NONE && outage != null ? outage.received() - received : mostBytes;
        boolean failed = report == null || report.status() == Report.Status.FAILED;
        boolean killed = mishaps.afterRun(failed);
        if (failed) {
            assertThat(visible(out)).as("the folder after a failed run").isEqualTo(before);
            count(killed ? "killed runs" : "failed runs");
            return;
        }
        count(
                report.status() == Report.Status.PARTIAL
                        ? "partial runs"
                        : !exact
                                ? "quick runs"
                                : load == Load.FULL
                                        ? "full runs"
                                        : hasSettings ? "deltas with settings" : "deltas without settings");
        assertThat(notes)
                .noneMatch(note -> note.contains("spot check")
                        || note.contains("nearly equal")
                        || (kind != Mishaps.Kind.BROKEN_TABLE && note.contains("checksum (")));
        check(load, exact, before);
    }

    /** Holds each table to the promise if the run has loaded it, and otherwise to its files before. */
    private void check(Load load, boolean exact, Map<String, String> before) throws Exception {
        Path out = folder.resolve("out");
        Path fresh = folder.resolve("fresh");
        Instant started = report.started();
        Map<String, Report.Loaded> loaded = report.tables().stream()
                .filter(table -> table.status() == Report.Status.OK)
                .collect(Collectors.toMap(Report.Table::name, table -> (Report.Loaded) table.figures()));
        var compared = new HashSet<>(loaded.keySet());
        compared.removeIf(table -> !exact && !keeping.containsKey(table));
        Files.deleteIfExists(fresh.resolve("joinc-state.json"));
        if (!compared.isEmpty()) {
            load(Options.of(Load.FULL).withReaders(1), compared, fresh, connect, note -> {});
        }
        for (String table : outputs) {
            String file = table + ending();
            List<Map<String, String>> rows = Replica.read(out.resolve(file));
            if (compared.contains(table)) {
                compare(table, rows, Replica.read(fresh.resolve(file)), started);
                Report.Loaded figures = loaded.get(table);
                count(
                        figures.resumed()
                                ? "resumed tables"
                                : load == Load.FULL
                                        ? "full loads"
                                        : figures.method() == Report.Method.WHOLE ? "whole reads" : "merges");
            } else if (!loaded.containsKey(table)) {
                assertThat(visible(out).get(file))
                        .as(table + ", which was left out")
                        .isEqualTo(before.get(file));
            }
            assertThat(replicas.get(table).follow(out))
                    .as("the change files of " + table + " go on")
                    .isEqualTo(load == Load.DELTA || !loaded.containsKey(table));
            assertThat(replicas.get(table).rows())
                    .as(table + " from its change files")
                    .containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    private void compare(
            String table, List<Map<String, String>> rows, List<Map<String, String>> source, Instant started) {
        KeptRecord record = keeping.get(table);
        if (record != null) {
            record.see(source, started);
            counts.merge("kept rows", record.kept(), Integer::sum);
        }
        assertThat(record == null ? rows : KeptRecord.inOneForm(rows))
                .as(table + " against a full load")
                .containsExactlyInAnyOrderElementsOf(record == null ? source : record.rows());
    }

    /** The folder that is only there to compare with keeps no rows. */
    private void load(Options how, Set<String> tables, Path to, Database.Connector connector, Consumer<String> notes)
            throws Exception {
        String more = (outputs.contains("HV") ? VIEWS : "")
                + (keeping.isEmpty() ? "" : KEEPING.replace("true", String.valueOf(to.endsWith("out"))));
        ExtractionFile items = ExtractionFile.parse("items", text(ITEMS + more));
        var files = new ArrayList<>(List.of(
                ExtractionFile.parse("headers", text(HEADERS)),
                random.nextInt(10) == 0 ? items.withValue("last", "1999-01-01") : items));
        Collections.shuffle(files, random);
        List<Job.Part> parts = files.stream()
                .map(file -> file.withValue("low", low))
                .map(file -> new Job.Part(
                        file,
                        file.tables().stream()
                                .filter(table -> tables.contains(table.name()))
                                .toList()))
                .toList();
        Options options = how.withFormat(format)
                .withPseudonymKey("a longer key for tests")
                .withListener(new Listener() {
                    @Override
                    public void note(String message) {
                        notes.accept(message);
                    }

                    @Override
                    public void ended(Report ended) {
                        report = ended;
                    }
                });
        try (Database database = Database.connect(connector, dialect)) {
            new Job(parts, database, options).extract(to, output -> {});
        }
    }

    private String text(String file) {
        return settings.apply(file.replaceAll("~([^~]*)~", hasSettings ? "$1" : ""));
    }

    private void count(String kind) {
        counts.merge(kind, 1, Integer::sum);
    }

    private String ending() {
        return "." + format.name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> visible(Path folder) throws IOException {
        var contents = new TreeMap<String, String>();
        try (Stream<Path> files = Files.walk(Files.createDirectories(folder))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*\\.joinc.(saved|work).*"))
                    .sorted()
                    .toList()) {
                String content = file.getFileName() + Files.readString(file, StandardCharsets.ISO_8859_1);
                contents.merge(folder.relativize(file).getName(0).toString(), content, String::concat);
            }
        }
        return contents;
    }
}
