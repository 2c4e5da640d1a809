package dev.joinc.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.compiler.Load;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.folder.OutputFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails a run at each of its steps in the file system, from taking the lock to the last rename. */
class PublicationTest extends LoadTest {
    @Test
    void aCrashAtAnyStepPublishesAllOrNothing() throws Exception {
        failAtEachStep(Load.DELTA, true, FileFormat.CSV);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"FULL, false, CSV", "FULL, true, CSV", "DELTA, false, CSV", "DELTA, true, PARQUET"})
    @Tag("slow")
    void soDoesAFailureOfAnyOtherKindOfRun(Load load, boolean crash, FileFormat format) throws Exception {
        failAtEachStep(load, crash, format);
    }

    /**
     * One table is merged and one is read whole.
     *
     * @param crash whether all later steps fail too, so that nothing is cleaned up, as after a kill
     */
    private void failAtEachStep(Load load, boolean crash, FileFormat format) throws Exception {
        options = usual -> usual.withFormat(format);
        given(HEADERS, "tables: [{table: I}]");
        full();
        sql("DELETE FROM H WHERE ID = 1");
        delta();
        sql("DELETE FROM H WHERE ID = 2; UPDATE H SET V = 'C'; DELETE FROM I WHERE ID = 1");
        Map<String, String> start = contents();
        Map<String, String> before = visible();
        var steps = new CopyOnWriteArrayList<String>();
        load(load, new FailingFileSystem(steps::add).wrap(out));
        Map<String, String> after = visible();
        assertThat(steps.indexOf(recordingStep())).isBetween(10, steps.size() - 10);

        for (int failing = 0; failing < steps.size(); failing++) {
            restore(start);
            Attempt attempt = failAt(load, failing, crash);
            String step = attempt.step();
            if (!attempt.recorded()) {
                assertThat(visible()).as(step).isEqualTo(before);
            }
            for (String table : List.of("H", "I")) {
                // A folder of parts is missing between two renames.
                assertThat(filesOf(table, visible()))
                        .as(step)
                        .isIn(
                                filesOf(table, before),
                                filesOf(table, after),
                                format == FileFormat.PARQUET ? Map.of() : null);
            }

            // Opening the folder finishes a run that is on record, even for a run that goes no further.
            OutputFolder.open(out, true).close();
            assertThat(tables(visible())).as(step).isEqualTo(tables(attempt.recorded() ? after : before));
            delta();
            assertThat(notes).as(step).noneMatch(note -> note.contains("`H`"));
            for (String table : List.of("H", "I")) {
                assertThat(filesOf(table, visible())).as(step).isEqualTo(filesOf(table, after));
            }
        }
    }

    /** Threads take their steps in another order each time, so only the run itself shows how far it has got. */
    private record Attempt(String step, boolean recorded) {}

    private Attempt failAt(Load load, int failing, boolean crash) throws Exception {
        var count = new AtomicInteger();
        var failed = new AtomicReference<>("none");
        var recorded = new AtomicBoolean();
        var fileSystem = new FailingFileSystem(what -> {
            int step = count.getAndIncrement();
            if (step == failing || (crash && step > failing)) {
                failed.compareAndSet("none", what);
                throw new FileSystemException(what, null, "No space left on device");
            } else if (what.equals(recordingStep())) {
                recorded.set(true);
            }
        });
        try {
            load(load, fileSystem.wrap(out));
            assertThat(recorded).isTrue();
        } catch (ExtractorFailure failure) {
            assertThat(failure).hasMessageContaining("No space left on device");
        }
        return new Attempt(failed.get(), recorded.get());
    }

    private String recordingStep() {
        return "move " + out.resolve(".joinc/staged");
    }

    private Map<String, String> visible() throws IOException {
        Map<String, String> files = contents();
        files.keySet().removeIf(name -> name.startsWith("."));
        return files;
    }

    private static Map<String, String> filesOf(String table, Map<String, String> files) {
        var own = new TreeMap<>(files);
        own.keySet().removeIf(name -> !name.matches(table + "\\.(csv|parquet/.*)"));
        return own;
    }

    /** The state of a full load holds its time, so it differs between two runs. */
    private static Map<String, String> tables(Map<String, String> files) {
        var tables = new TreeMap<>(files);
        tables.remove("joinc-state.json");
        return tables;
    }

    private void restore(Map<String, String> files) throws IOException {
        try (Stream<Path> all = Files.walk(out)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(out.resolve(file.getKey()).getParent());
            Files.writeString(out.resolve(file.getKey()), file.getValue(), StandardCharsets.ISO_8859_1);
        }
    }
}
