package dev.joinc.config.keys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.OutputType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The published JSON Schema says what the reader says. */
class JsonSchemaTest {
    private static final Path PUBLISHED = Path.of("../editors/extraction.schema.json");
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final String FILE = """
            parameters: {p: {type: string}}
            tables:
              - table: T
                creationDate: {column: C}
                changeDate: {column: C}
                types: {C: TEXT}
                viewParameters: {V: x}
                joins: [{parent: P, changeDate: {column: C}}]
            """;
    private static final Map<String, List<String>> KEYS = Map.of(
            "", Keys.FILE.names(),
            "/parameters/p", Keys.PARAMETER.names(),
            "/tables/0", Keys.TABLE.names(),
            "/tables/0/types", List.of("C"),
            "/tables/0/viewParameters", List.of("V"),
            "/tables/0/creationDate", Keys.CREATION_DATE.names(),
            "/tables/0/changeDate", Keys.CHANGE_DATE.names(),
            "/tables/0/joins/0", Keys.JOIN.names());
    private static final String VALUES = """
            [~, x, 12, 1.5, -1, true, 'No', 1d, 'DECIMAL(18,2)', bigint, DATE, DATE or null, 'list<int>', [], [x], [[x]], {}, {x: y}, {x: TEXT},
             {column: x}, {x: {type: int}}, [{table: x}], [{parent: x}]]""";

    @Test
    void isWrittenFromTheReadersKeys() throws IOException {
        if (System.getProperty("joinc.updateSnapshots") != null) {
            Files.writeString(PUBLISHED, JsonSchema.text());
        }
        assertThat(PUBLISHED).hasContent(JsonSchema.text());
    }

    @Test
    void agreesWithTheReaderOnEveryKindOfValueUnderEveryKey() throws IOException {
        var disagreements = new ArrayList<String>();
        var verdicts = new HashSet<Boolean>();
        Predicate<JsonNode> schema = published();
        for (Map.Entry<String, List<String>> mapping : KEYS.entrySet()) {
            for (String key : Stream.concat(mapping.getValue().stream(), Stream.of("unknown"))
                    .toList()) {
                for (JsonNode value : YAML.readTree(VALUES)) {
                    JsonNode file = YAML.readTree(FILE);
                    ((ObjectNode) file.at(mapping.getKey())).set(key, value);
                    verdicts.add(schema.test(file));
                    if (schema.test(file) != reads(file) && !dependsOnTheParametersType(mapping.getKey(), key, value)) {
                        disagreements.add(mapping.getKey() + "/" + key + ": " + value);
                    }
                }
            }
        }
        assertThat(disagreements).isEmpty();
        assertThat(verdicts).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"purchase-orders/extraction.yaml", "purchase-to-pay/open-items.yaml"})
    void acceptsTheExamples(String example) throws IOException {
        assertThat(published())
                .accepts(YAML.readTree(Path.of("../examples", example).toFile()));
    }

    @Test
    void theUsualValuesOfTypesAreAllOfThem() {
        var types = (Shape.Named) Keys.TABLE.key("types").orElseThrow().shape();
        assertThat(((Shape.Text) types.value()).usual())
                .filteredOn(name -> !name.endsWith(" or NULL"))
                .map(name -> OutputType.parse(name).orElseThrow().kind())
                .containsExactly(OutputType.Kind.values());
    }

    /** The schema does not relate one key to another. */
    private static boolean dependsOnTheParametersType(String mapping, String key, JsonNode value) {
        return mapping.startsWith("/parameters")
                && (key.equals("from")
                        ? value.isValueNode() && !value.isNull()
                        : key.equals("value") && value.isArray());
    }

    private static Predicate<JsonNode> published() throws IOException {
        var schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(JsonSchema.text());
        return file -> schema.validate(file).isEmpty();
    }

    /** For a null, people write nothing after the key. */
    private static boolean reads(JsonNode file) {
        try {
            return ExtractionFile.inspect("f", file.toString().replace(":null", ": "))
                    .findings()
                    .isEmpty();
        } catch (InvalidInput unreadable) {
            throw new AssertionError(unreadable);
        }
    }
}
