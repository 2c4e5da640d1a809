package dev.joinc.itests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The fuzzer's starting inputs. An input that finds a fault belongs beside them. */
class KeptInputsTest {
    @TestFactory
    Stream<DynamicTest> endInSqlOrADiagnostic() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz-inputs"))) {
            return files.filter(Files::isRegularFile).toList().stream()
                    .map(file -> dynamicTest(
                            file.toString(),
                            () -> Targets.BY_NAME
                                    .get(file.getParent().getFileName().toString())
                                    .accept(new String(Files.readAllBytes(file), UTF_8))));
        }
    }
}
