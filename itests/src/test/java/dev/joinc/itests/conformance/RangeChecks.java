package dev.joinc.itests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joinc.Joinc;
import dev.joinc.Query;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.itests.Duck;
import dev.joinc.selftest.cases.Fixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** The ranges of a table together hold each of its rows once, whatever its keys and whatever the sample says. */
final class RangeChecks {
    private static final int ROWS = 120;
    private static final int ROUNDS = Integer.getInteger("joinc.rangeRounds", 6);

    /** Texts that databases sort and compare in ways of their own: by letter case, accents, signs and blanks. */
    private static final List<String> TEXTS =
            List.of("a", "A", "a ", "ä", "b", "B", "a-b", "ab", "Z", "_", "10", "9", " ", "", "😀", "ｚ");

    private static final Map<String, List<String>> VALUES = Map.of(
            "ntext(4)", TEXTS,
            "char(4)", List.of("a", "A", "b", "a b", "10", "9"),
            "text(4)", List.of("100", "200", "a-b", "ab", "Ab", " "),
            "int", List.of("-5", "0", "1", "2", "10", "2000000000"),
            "decimal(9,2)", List.of("-0.01", "0", "1.5", "1.51", "100"),
            "date", List.of("1000-01-01", "1999-12-31", "2000-01-01", "2024-02-29", "9999-12-31"),
            "millis",
                    List.of(
                            "2020-01-01T00:00:00",
                            "2020-01-01T00:00:00.997",
                            "2020-03-29T02:30:00",
                            "2021-01-01T10:00:00.003"));

    private final Engine engine;
    private final Random random;

    RangeChecks(Engine engine, Random random) {
        this.engine = engine;
        this.random = random;
    }

    Map<String, Executable> all() {
        var checks = new LinkedHashMap<String, Executable>();
        checks.put("ranges of skewed keys with NULLs", () -> check(UnaryOperator.identity(), null));
        checks.put("ranges from a sample in another order than the database's", () -> check(this::shuffled, null));
        checks.put("ranges from stale statistics", () -> check(UnaryOperator.identity(), 30_000L));
        checks.put("ranges of an SAP key are about equal", this::balance);
        checks.put("ranges of an empty table", this::empty);
        if (engine instanceof ServerEngine server) {
            checks.put("four readers of a large table and of its view", () -> readers(server));
        }
        checks.replaceAll((name, check) -> () -> {
            try {
                check.execute();
            } finally {
                engine.dropAll();
            }
        });
        return checks;
    }

    private void check(UnaryOperator<List<List<Object>>> sample, Long count) throws Exception {
        int split = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Fixture table = randomTable();
            engine.create(table);
            List<List<Integer>> ranges = ranges(table, 2 + random.nextInt(30), sample, count);
            engine.dropAll();

            assertThat(ranges.stream().flatMap(List::stream))
                    .as(table.columns().toString())
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(10, ROWS).boxed().toList());
            split += ranges.stream().filter(range -> !range.isEmpty()).count() > 1 ? 1 : 0;
        }
        assertThat(split).as("the tables that were split").isPositive();
    }

    private void balance() throws Exception {
        var rows = new ArrayList<List<String>>();
        for (int id = 0; id < ROWS; id++) {
            // One document has half of all items.
            rows.add(List.of(
                    "" + id, id < 115 ? "100" : "200", "%04d".formatted(Math.max(60, id) / 3), "%04d".formatted(id)));
        }
        Fixture table = table(List.of("text(3)", "text(4)", "text(4)"), rows);
        engine.create(table);

        assertThat(ranges(table, 4, UnaryOperator.identity(), null))
                .hasSize(4)
                .allSatisfy(range -> assertThat(range).hasSizeBetween(25, 30));
    }

    private void empty() throws Exception {
        Fixture table = table(List.of("int", "int", "int"), List.of());
        engine.create(table);

        assertThat(ranges(table, 4, UnaryOperator.identity(), 1_000_000L)).containsExactly(List.of());
    }

    /** The table is large enough to be sampled by blocks, where its statistics say so. */
    private void readers(ServerEngine server) throws Exception {
        assumeTrue(server.hasOwnDriver(), "the extractor needs the dialect's own driver");
        var table = new Fixture("R", Map.of("ID", "int"), List.of("ID"), List.of(List.of("0")), List.of());
        server.create(table);
        int rows = 1;
        for (; rows < 30_000; rows *= 2) {
            server.execute("INSERT INTO %1$s SELECT %2$s + %3$d FROM %1$s"
                    .formatted(server.quote("R"), server.quote("ID"), rows));
        }
        server.createObject("VIEW", "RV", "AS SELECT * FROM " + server.quote("R"));
        var file = ExtractionFile.parse("f", "tables: [{table: R}, {table: RV, primaryKey: [ID]}]");
        Path folder = Files.createTempDirectory(Path.of("target"), "ranges");
        Options options =
                Options.of(Load.FULL).withReaders(4).withBytesPerRange(10_000).withFormat(FileFormat.PARQUET);
        try (Database database = server.database()) {
            new Job(file, file.tables(), database, options).extract(folder, output -> {});
        }

        for (String name : List.of("R.parquet", "RV.parquet")) {
            assertThat(folder.resolve(name).toFile().list()).as(name).hasSizeBetween(2, 4);
            assertThat(Duck.rows(folder.resolve(name))).hasSize(rows).doesNotHaveDuplicates();
        }
    }

    /** The ids in each range. A count that is not null is given in place of the true one. */
    private List<List<Integer>> ranges(Fixture table, int most, UnaryOperator<List<List<Object>>> sample, Long count)
            throws Exception {
        Extraction extraction = Extraction.of(table.name())
                .columns(List.of("ID"))
                .primaryKey(table.name(), List.of("K1", "K2", "K3"))
                .filter("ID >= <%=least%>")
                .build();
        List<Query> queries = Joinc.forDialect(engine.dialect())
                .withCatalog(engine.catalog(List.of(table)))
                .compile(extraction)
                .bindRanges(Map.of("least", 10), most, query -> {
                    List<List<Object>> rows = engine.rows(query.sql(), query.binds());
                    boolean counts = query.sql().contains("COUNT");
                    return !counts ? sample.apply(rows) : count == null ? rows : List.of(List.<Object>of(count));
                });
        assertThat(queries).hasSizeBetween(1, most);
        var ranges = new ArrayList<List<Integer>>();
        for (Query query : queries) {
            List<Object> ids = random.nextBoolean()
                    ? engine.query(query.sql(), query.binds())
                    : engine.query(query.inlinedSql(), List.of());
            ranges.add(ids.stream().map(id -> Integer.valueOf(id.toString())).toList());
        }
        return ranges;
    }

    private List<List<Object>> shuffled(List<List<Object>> rows) {
        Collections.shuffle(rows, random);
        return rows;
    }

    /** In each column most rows have one of a few values, and some have NULL. */
    private Fixture randomTable() {
        List<String> known = VALUES.keySet().stream().sorted().toList();
        List<String> types =
                random.ints(3, 0, known.size()).mapToObj(known::get).toList();
        var rows = new ArrayList<List<String>>();
        for (int id = 0; id < ROWS; id++) {
            var row = new ArrayList<>(List.of("" + id));
            for (String type : types) {
                List<String> values = VALUES.get(type);
                row.add(random.nextInt(10) == 0 ? null : values.get(random.nextInt(1 + random.nextInt(values.size()))));
            }
            rows.add(row);
        }
        return table(types, rows);
    }

    private static Fixture table(List<String> types, List<List<String>> rows) {
        var columns = new LinkedHashMap<>(Map.of("ID", "int"));
        types.forEach(type -> columns.put("K" + columns.size(), type));
        return new Fixture("R", columns, rows);
    }
}
