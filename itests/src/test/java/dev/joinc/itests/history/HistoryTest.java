package dev.joinc.itests.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.itests.Intercepted;
import dev.joinc.itests.Outage;
import dev.joinc.itests.Scratch;
import dev.joinc.itests.simulation.SimulatedConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random histories. {@code -Djoinc.seed} and {@code -Djoinc.historyRuns} vary them. */
class HistoryTest {
    private static final long SEED = Long.getLong("joinc.seed", 1);
    private static final int RUNS = Integer.getInteger("joinc.historyRuns", 40);
    private static final int RUNS_PER_HISTORY = Math.min(RUNS, 40);
    private static final int MOST_FURTHER_RUNS = 400;

    /**
     * One kind of history.
     *
     * @param quick whether every update sets its change date, and every delta load is a quick one
     * @param files edits the extraction files
     * @param sabotage edits each statement
     */
    private record Setting(
            Dialect dialect,
            FileFormat format,
            int readers,
            boolean quick,
            UnaryOperator<String> files,
            UnaryOperator<String> sabotage) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "H2, CSV, 1",
        "H2, PARQUET, 4",
        "POSTGRES, CSV, 4",
        "POSTGRES, PARQUET, 4",
        "ORACLE, CSV, 4",
        "MSSQL, PARQUET, 1",
        "HANA, CSV, 4"
    })
    void afterEveryRunTheFolderHoldsWhatAFullLoadWould(Dialect dialect, FileFormat format, int readers)
            throws Exception {
        var counts = new TreeMap<String, Integer>();
        // Where an outage hits one of several readers is a matter of timing, so a short history can lack a kind of
        // load.
        for (int done = 0;
                done < RUNS || (!hasEachKindOfLoad(counts) && done < RUNS + MOST_FURTHER_RUNS);
                done += RUNS_PER_HISTORY) {
            long seed = SEED + done + dialect.ordinal() + 10L * format.ordinal();
            play(
                    new Setting(dialect, format, readers, false, UnaryOperator.identity(), UnaryOperator.identity()),
                    seed,
                    counts);
        }
        System.out.println(
                "Random histories on " + dialect.id() + ", " + format + ", " + readers + " readers: " + counts);
        assertThat(counts).matches(HistoryTest::hasEachKindOfLoad, "has merges, kept rows and resumed tables");
    }

    @ParameterizedTest
    @CsvSource({"H2, CSV, 1", "POSTGRES, PARQUET, 4"})
    void quickLoadsDoSoTooWhereEveryUpdateShowsInTheSettings(Dialect dialect, FileFormat format, int readers)
            throws Exception {
        var counts = new TreeMap<String, Integer>();
        play(
                new Setting(dialect, format, readers, true, UnaryOperator.identity(), UnaryOperator.identity()),
                SEED,
                counts);
        assertThat(counts.get("merges")).isGreaterThan(counts.get("whole reads"));
    }

    @Test
    void withoutTheKeyScanTheyDoNot() {
        assertBreaks(new Setting(
                Dialect.H2,
                FileFormat.CSV,
                1,
                true,
                yaml -> yaml.replace("keyScan: true", "keyScan: false"),
                UnaryOperator.identity()));
    }

    /** The probe keeps the column, or it would find the fault first. */
    @ParameterizedTest
    @ValueSource(strings = {"\"I\".\"TXT\"", "\"IV\".\"AMOUNT\"", "\"K\".\"X\""})
    void withAColumnLeftOutOfTheChecksumExactLoadsDoNotEither(String column) {
        UnaryOperator<String> leaveOut =
                sql -> sql.contains("UNION ALL") ? sql : sql.replace("CAST(" + column + " AS VARCHAR)", "'x'");
        assertBreaks(new Setting(Dialect.H2, FileFormat.CSV, 1, false, UnaryOperator.identity(), leaveOut));
    }

    /** Where SQL Server allows no snapshot, a scan can miss a row that moves. */
    @Test
    void aKeyThatAScanMissedIsAskedForAgain() throws Exception {
        try (Scratch source = Scratch.h2()) {
            SimulatedConnection.prepare(source.connection());
            source.execute(RandomChanges.definitions()
                    + "; INSERT INTO K (ID, V, CH) VALUES (1, 1, NULL), (2, 2, NULL), (3, 3, NULL)");
            ExtractionFile file = ExtractionFile.parse("f", "tables: [{table: K, columns: [ID, CH], watch: [V]}]");
            var missed = new AtomicBoolean();
            UnaryOperator<String> missing = sql -> {
                boolean scan = sql.contains("[K].[V]") && !sql.contains("[K].[CH]");
                missed.compareAndSet(false, scan);
                return scan ? sql + " WHERE [K].[ID] <> 2" : sql;
            };
            for (Load load : Load.values()) {
                Connection simulated =
                        SimulatedConnection.over(DriverManager.getConnection(source.url()), Dialect.MSSQL, missing);
                try (Database database = Database.over(simulated, Dialect.MSSQL)) {
                    new Job(file, file.tables(), database, Options.of(load).withQuick(true))
                            .extract(folder, output -> {});
                }
                source.execute("DELETE FROM K WHERE ID = 3");
            }
            assertThat(missed).isTrue();
            assertThat(folder.resolve("K.csv")).hasContent("ID,CH\n1,\n2,");
            assertThat(folder.resolve("K.deleted-000001.csv")).hasContent("ID\n3");
        }
    }

    private static boolean hasEachKindOfLoad(Map<String, Integer> counts) {
        return counts.getOrDefault("merges", 0) > counts.getOrDefault("whole reads", 0) / 2
                && counts.getOrDefault("kept rows", 0) > 0
                && counts.getOrDefault("resumed tables", 0) > 0;
    }

    private void assertBreaks(Setting setting) {
        assertThatThrownBy(() -> {
                    for (int history = 0; history < 5; history++) {
                        play(setting, SEED + history, new HashMap<>());
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("against a full load");
    }

    private void play(Setting setting, long seed, Map<String, Integer> counts) throws Exception {
        Dialect dialect = setting.dialect;
        boolean simulated = dialect != Dialect.H2 && dialect != Dialect.POSTGRES;
        var random = new Random(seed);
        try (Scratch source = Scratch.of(simulated ? "h2" : dialect.id());
                var changes = new RandomChanges(random, Dialect.H2, () -> DriverManager.getConnection(source.url()))) {
            if (simulated) {
                SimulatedConnection.prepare(source.connection());
                source.execute(dialect == Dialect.ORACLE ? "SET MODE Oracle" : "SET MODE REGULAR");
            }
            var outage = new Outage();
            Database.Connector connect = () -> {
                Connection connection = outage.connect(source.url());
                return simulated
                        ? SimulatedConnection.over(connection, dialect, setting.sabotage)
                        : Intercepted.editing(connection, setting.sabotage::apply);
            };
            History history = new History(
                            dialect,
                            connect,
                            random,
                            Files.createTempDirectory(folder, "history"),
                            setting.files,
                            counts)
                    .with(setting.format, setting.readers)
                    .withViews()
                    .unattended(outage);
            if (setting.quick) {
                history.trustingSettings();
                changes.settingDates();
            }
            // Without an enum, the table has a row version.
            history.play(changes.withOwnTables(dialect == Dialect.POSTGRES && random.nextBoolean()), RUNS_PER_HISTORY);
        } catch (AssertionError broken) {
            throw new AssertionError("The history with the seed " + seed + ": " + broken.getMessage(), broken);
        }
    }
}
