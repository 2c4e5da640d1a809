package dev.joinc.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has been extracted into a folder. The names of the records' components are the keys of the state file. */
final class State {
    static final String FILE = "joinc-state.json";

    private static final int VERSION = 1;
    private static final Gson JSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    private final OutputFolder folder;
    private final Map<String, Output> outputs;

    /**
     * One output.
     *
     * @param stem its files' name without their ending
     * @param loaded what its files hold, or null if a delta cannot build on them
     */
    record Output(
            String name,
            String schema,
            String table,
            String stem,
            @Nullable Loaded loaded) {
        Output with(@Nullable Loaded changed) {
            return new Output(name, schema, table, stem, changed);
        }
    }

    /**
     * The loads of an output since its last full one.
     *
     * @param columns the written columns' declared types, with "pseudonym" for hashed ones
     * @param tracked cursors and parameter values, by {@link Tracker#key()}
     * @param held the values that its delta filter's parameters had when a run went on without it
     * @param deltas how many delta files have ever been numbered
     */
    record Loaded(
            Map<String, String> fingerprint,
            List<String> files,
            Map<String, String> columns,
            @Nullable String textDates,
            Map<String, List<String>> tracked,
            Map<String, List<String>> held,
            int deltas) {
        static final String PSEUDONYM = "pseudonym";

        Loaded holding(Map<String, List<String>> values) {
            return new Loaded(fingerprint, files, columns, textDates, tracked, values, deltas);
        }
    }

    private State(OutputFolder folder, List<Output> outputs) {
        this.folder = folder;
        this.outputs = new LinkedHashMap<>();
        outputs.forEach(this::put);
    }

    static State read(OutputFolder folder) throws ExtractorFailure {
        Path file = folder.resolve(FILE);
        try {
            if (Files.notExists(file)) {
                return new State(folder, List.of());
            }
            JsonObject root = JSON.fromJson(Files.readString(file), JsonObject.class);
            if (root == null || !root.has("version") || !root.has("checksum") || !root.has("outputs")) {
                throw damaged(file);
            } else if (root.get("version").getAsInt() != VERSION) {
                throw new ExtractorFailure("The state file " + file + " has version " + root.get("version")
                        + ", and this joinc reads version " + VERSION + ". Use a newer joinc.");
            } else if (!root.get("checksum")
                    .getAsString()
                    .equals(Fingerprint.hash(root.get("outputs").toString()))) {
                throw damaged(file);
            }
            return new State(folder, JSON.fromJson(root.get("outputs"), new TypeToken<List<Output>>() {}));
        } catch (JsonParseException
                | CharacterCodingException
                | NumberFormatException
                | IllegalStateException
                | UnsupportedOperationException unreadable) {
            throw damaged(file);
        } catch (IOException error) {
            throw ExtractorFailure.of("Reading the state", error);
        }
    }

    Collection<Output> outputs() {
        return outputs.values();
    }

    @Nullable
    Output get(String name) {
        return outputs.get(name);
    }

    @Nullable
    Loaded loaded(String name) {
        Output output = outputs.get(name);
        return output == null ? null : output.loaded();
    }

    void put(Output output) {
        outputs.put(output.name(), output);
    }

    void save() throws ExtractorFailure {
        var tree = JSON.toJsonTree(List.copyOf(outputs.values()));
        var root = new JsonObject();
        root.addProperty("version", VERSION);
        root.addProperty("checksum", Fingerprint.hash(tree.toString()));
        root.add("outputs", tree);
        try (OutputFolder.Draft draft = folder.draft("state")) {
            draft.stream().write((JSON.toJson(root) + "\n").getBytes(UTF_8));
            draft.publish(FILE);
        } catch (IOException error) {
            throw ExtractorFailure.of("Saving the state", error);
        }
    }

    private static ExtractorFailure damaged(Path file) {
        return new ExtractorFailure(
                "The state file " + file + " is damaged or was edited, so there is no telling which rows have been"
                        + " extracted. Restore it, or delete it and run a full load of every file that writes"
                        + " to this folder.");
    }
}
