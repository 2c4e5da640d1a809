package dev.joinc.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.joinc.Dialect;
import dev.joinc.compiler.Load;
import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.Job;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.duckdb.DuckDb;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.rows.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that load a table of H2 into a folder, and publish that. They read the log without the Kernel. */
abstract class PublishingTest {
    @TempDir
    Path folder;

    Path out;
    Path file;
    Place place;
    final List<String> notes = new ArrayList<>();

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private Connection source;

    @BeforeEach
    void fill() throws Exception {
        out = folder.resolve("out");
        file = folder.resolve("extraction.yaml");
        place = Places.DISK.create(folder);
        source = DriverManager.getConnection(url);
        sql("CREATE TABLE T (ID INT PRIMARY KEY, NAME VARCHAR(9)); INSERT INTO T VALUES (1, 'Meier'), (2, 'Schulz')");
        given("tables: [{table: T}]");
    }

    @AfterEach
    void disconnect() throws SQLException {
        source.close();
    }

    void given(String yaml) throws IOException {
        Files.writeString(file, yaml);
    }

    void sql(String statements) throws SQLException {
        source.createStatement().execute(statements);
    }

    void load() throws Exception {
        load(Options.of(Load.DELTA).withFormat(FileFormat.PARQUET));
    }

    void load(Options options) throws Exception {
        ExtractionFile read = ExtractionFile.read(file);
        try (Database database = Database.over(DriverManager.getConnection(url), Dialect.H2)) {
            new Job(read, read.tables(), database, options.withPseudonymKey("a longer key for tests"))
                    .extract(out, output -> {});
        }
    }

    Lakehouse.Published publish() throws ExtractorFailure {
        return publish(new Lakehouse(place, Lakehouse.USUAL_RETENTION, false));
    }

    Lakehouse.Published publish(Lakehouse lakehouse) throws ExtractorFailure {
        var published = new ArrayList<Lakehouse.Published>();
        lakehouse.publish(out, published::add, notes::add);
        return published.get(0);
    }

    List<String> keys() throws IOException {
        try (Storage storage = place.opener().open()) {
            return storage.list("T/").stream()
                    .filter(entry -> entry.bytes() > 0)
                    .map(entry -> entry.key().substring(2))
                    .sorted()
                    .toList();
        }
    }

    List<String> dataFiles() throws IOException {
        return keys().stream().filter(key -> !key.startsWith("_")).toList();
    }

    byte[] read(String key) throws IOException {
        try (Storage storage = place.opener().open()) {
            return storage.read("T/" + key).orElseThrow();
        }
    }

    /** All commits, one action to a line. */
    String log() throws IOException {
        var log = new StringBuilder();
        for (String key : keys()) {
            log.append(key.endsWith(".json") ? new String(read(key), UTF_8) : "");
        }
        return log.toString();
    }

    /** The rows of the files that the commits leave. */
    List<String> rows() throws Exception {
        var current = new HashSet<String>();
        for (String line : log().lines().toList()) {
            JsonObject action = JsonParser.parseString(line).getAsJsonObject();
            Optional.ofNullable(action.getAsJsonObject("add"))
                    .ifPresent(add -> current.add(add.get("path").getAsString()));
            Optional.ofNullable(action.getAsJsonObject("remove"))
                    .ifPresent(remove -> current.remove(remove.get("path").getAsString()));
        }
        var rows = new ArrayList<String>();
        try (Connection duck = DuckDb.open()) {
            for (String key : current) {
                Path copy = Files.write(folder.resolve(key), read(key));
                ResultSet result = duck.createStatement()
                        .executeQuery("SELECT concat_ws(' ', *COLUMNS(*)) FROM " + DuckDb.read("read_parquet", copy));
                while (result.next()) {
                    rows.add(result.getString(1));
                }
            }
        }
        return rows.stream().sorted().toList();
    }
}
