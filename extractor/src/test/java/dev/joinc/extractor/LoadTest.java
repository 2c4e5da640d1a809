package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.jdbc.Database;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that load an H2 database into a folder. {@code H} is a header table and {@code I} its items. */
abstract class LoadTest {
    static final String KEY = "a longer key for tests";
    static final String HEADERS = "tables: [{table: H, columns: [ID, V], changeDate: {column: CH}}]";

    @TempDir
    Path folder;

    Path out;
    String url;
    String[] files;
    Set<String> onlyTables = Set.of();

    /** Whether delta loads trust the settings of a table that has any. */
    boolean quick = true;

    UnaryOperator<Options> options = options -> options;
    UnaryOperator<ExtractionFile> overrides = file -> file;

    /** Edits each statement on its way to the database. */
    UnaryOperator<String> sabotage = sql -> sql;

    /** Gives the error with which the database answers a statement, or null. */
    Function<String, SQLException> refusal = sql -> null;

    /** That of the last load or verification. */
    Report report;

    final List<String> statements = new ArrayList<>();

    /** The notes and warnings of the last run. */
    final List<String> notes = new ArrayList<>();

    private Connection source;

    @BeforeEach
    void connect() throws SQLException {
        out = folder.resolve("out");
        url = "jdbc:h2:mem:" + UUID.randomUUID();
        source = DriverManager.getConnection(url);
        sql("""
                CREATE TABLE H (ID INT PRIMARY KEY, OK CHAR(1), V VARCHAR(20), CH TIMESTAMP);
                INSERT INTO H VALUES (1, 'Y', 'a', '2024-01-01'), (2, 'N', 'b', '2024-02-01'), (3, 'Y', 'c', '2024-03-01');
                CREATE TABLE I (ID INT, N INT, V VARCHAR(20), CH TIMESTAMP, PRIMARY KEY (ID, N));
                INSERT INTO I SELECT ID, 1, V, CH FROM H""");
    }

    @AfterEach
    void disconnect() throws SQLException {
        source.close();
    }

    void sql(String statements) throws SQLException {
        try (Statement statement = source.createStatement()) {
            statement.execute(statements);
        }
    }

    /** Sets the texts of the extraction files. Each is named by its place, and a null one is left out. */
    void given(String... yaml) {
        files = yaml;
    }

    List<Job.Output> full() throws Exception {
        return load(Load.FULL, out);
    }

    List<Job.Output> delta() throws Exception {
        return load(Load.DELTA, out);
    }

    /** Runs a delta load, which must read no table whole and leave the folder exact. */
    void exactDelta() throws Exception {
        delta();
        assertThat(notes).noneMatch(note -> note.contains("read whole"));
        assertExact();
    }

    /** Runs a delta load, which must read a table whole for a reason and leave the folder exact. */
    void wholeDelta(String reason) throws Exception {
        delta();
        assertThat(notes).anyMatch(note -> note.contains("is read whole") && note.contains(reason));
        assertExact();
    }

    void assertExact() throws Exception {
        List<String> said = List.copyOf(notes);
        Report last = report;
        for (Job.Output fresh : load(Load.FULL, Files.createTempDirectory(folder, "fresh"))) {
            assertThat(Files.readString(out.resolve(fresh.file().getFileName())).split("\r\n", -1))
                    .containsExactlyInAnyOrder(Files.readString(fresh.file()).split("\r\n", -1));
        }
        notes.clear();
        notes.addAll(said);
        report = last;
    }

    List<Job.Output> load(Load load, Path to) throws Exception {
        var outputs = new ArrayList<Job.Output>();
        try (Database database = database()) {
            job(database, load).extract(to, outputs::add);
        }
        return outputs;
    }

    List<Job.Verification> verify() throws Exception {
        try (Database database = database()) {
            return job(database, Load.FULL).verify(out);
        }
    }

    /** Copies a folder that a release wrote into the place of the output. */
    void copyToOut(Path released) throws IOException {
        try (Stream<Path> all = Files.walk(released)) {
            for (Path file : all.toList()) {
                Files.copy(file, out.resolve(released.relativize(file).toString()));
            }
        }
    }

    Database database() throws Exception {
        return Database.over(connection(), Dialect.H2);
    }

    Connection connection() throws SQLException {
        Connection real = DriverManager.getConnection(url);
        InvocationHandler editing = (proxy, method, arguments) -> {
            if (method.getName().equals("prepareStatement")) {
                arguments[0] = sabotage.apply((String) arguments[0]);
                statements.add((String) arguments[0]);
                SQLException error = refusal.apply((String) arguments[0]);
                if (error != null) {
                    throw error;
                }
            }
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        };
        return (Connection)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Connection.class}, editing);
    }

    Job job(Database database, Load load) throws InvalidInput {
        notes.clear();
        var parts = new ArrayList<Job.Part>();
        for (int i = 0; i < files.length; i++) {
            if (files[i] != null) {
                ExtractionFile file = overrides.apply(ExtractionFile.parse("file" + i + ".yaml", files[i]));
                parts.add(new Job.Part(
                        file,
                        file.tables().stream()
                                .filter(table -> onlyTables.isEmpty() || onlyTables.contains(table.name()))
                                .toList()));
            }
        }
        var listener = new Listener() {
            @Override
            public void warning(Finding finding) {
                notes.add(finding.message());
            }

            @Override
            public void note(String message) {
                notes.add(message);
            }

            @Override
            public void ended(Report ended) {
                report = ended;
            }
        };
        return new Job(
                parts,
                database,
                options.apply(Options.of(load)
                        .withQuick(quick)
                        .withPseudonymKey(KEY)
                        .withRetryWait(Duration.ZERO)
                        .withListener(listener)));
    }

    /** What the last load has reported of its first table. */
    Report.Loaded figures() {
        return (Report.Loaded) report.tables().get(0).figures();
    }

    /** The lines of a file after its header. */
    List<String> rows(String name) throws IOException {
        return Files.readAllLines(out.resolve(name)).stream().skip(1).toList();
    }

    /** The names of the CSV files. */
    List<String> names() throws IOException {
        return contents().keySet().stream()
                .filter(name -> name.matches("[^/]*\\.csv"))
                .toList();
    }

    /** Every file of the folder, hidden ones too, with its bytes as characters. */
    Map<String, String> contents() throws IOException {
        var contents = new TreeMap<String, String>();
        try (Stream<Path> all = Files.walk(out)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(out.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
