package dev.joinc.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that run a file into a folder, on H2 unless they say otherwise. */
abstract class FolderTest {
    @TempDir
    Path folder;

    Path file;
    Path out;
    Scratch source;

    Scratch open() throws SQLException {
        return Scratch.h2();
    }

    @BeforeEach
    void prepare() throws SQLException {
        file = folder.resolve("extraction.yaml");
        out = folder.resolve("out");
        source = open();
    }

    @AfterEach
    void cleanUp() throws SQLException {
        if (source != null) {
            source.close();
        }
    }

    void given(String yaml) throws IOException {
        Files.writeString(file, yaml);
    }

    Object[] command(Object... more) {
        return Stream.concat(Stream.of("run", file, "--url", source.url(), "--out", out), Stream.of(more))
                .toArray();
    }

    Cli run(Object... more) {
        return Cli.run(command(more));
    }

    List<String> rows(String name) throws IOException {
        return Cli.rows(out.resolve(name));
    }

    String state() throws IOException {
        return Files.readString(out.resolve("joinc-state.json"));
    }
}
