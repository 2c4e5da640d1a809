package dev.joinc.extractor;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.joinc.compiler.Code;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a load into a folder or a {@code verify} has ended. It holds no password and no value of a pseudonymized column.
 *
 * @param tables in the order of their files; empty if the run ended before those were read
 * @param error why the run has failed as a whole, if it has
 */
public record Report(
        Instant started,
        Duration time,
        List<Table> tables,
        @Nullable Failure error) {
    /** A run is never skipped, and a table is never partial. */
    public enum Status {
        OK,
        /** Some tables were published, and others were not. */
        PARTIAL,
        FAILED,
        /** It stays as it was, because something else has failed. */
        SKIPPED
    }

    /** How a load found the rows to read. */
    public enum Method {
        WHOLE,
        VERSION,
        CHECKSUM,
        QUICK
    }

    /** One output. Its figures are there if it was loaded or compared. */
    public record Table(
            String name,
            Status status,
            @Nullable Figures figures,
            @Nullable Failure error) {}

    /** What was counted of a table. */
    public sealed interface Figures {}

    /**
     * A table that was loaded.
     *
     * @param rows its live rows
     * @param changed null if the load has written no delta file, as is {@code deleted}
     * @param reason why a delta load has read it whole
     * @param resumed whether rows of an earlier attempt were used
     * @param kept its rows that the source no longer has, if it keeps such rows
     * @param nulled the values in its live rows that are NULL because they do not fit, if {@code types} allows that
     */
    public record Loaded(
            long rows,
            @Nullable Long changed,
            @Nullable Long deleted,
            Method method,
            @Nullable String reason,
            boolean resumed,
            @Nullable Long kept,
            @Nullable Long nulled)
            implements Figures {}

    /** A table that was compared, with the figures of a {@code Job.Verification}. */
    public record Compared(long rows, long missing, long extra, long different) implements Figures {}

    /**
     * What went wrong.
     *
     * @param diagnostic the kind of mistake, if a file has one
     */
    public record Failure(
            FailureCode code, String message, @Nullable Code diagnostic) {
        /** Describes what a job has thrown. The message of a fault is left out, because it may quote anything. */
        public static Failure of(Throwable thrown) {
            if (thrown instanceof InvalidInput invalid) {
                Finding first = invalid.findings().stream()
                        .filter(Finding::isError)
                        .findFirst()
                        .orElseThrow();
                return new Failure(FailureCode.INVALID_INPUT, first.place() + ": " + first.message(), first.code());
            } else if (thrown instanceof ExtractorFailure known) {
                return new Failure(known.code(), String.valueOf(known.getMessage()), null);
            } else if (thrown instanceof IOException onFile) {
                return new Failure(FailureCode.FILE_ERROR, ExtractorFailure.describe(onFile), null);
            }
            return thrown instanceof OutOfMemoryError
                    ? new Failure(FailureCode.OUT_OF_MEMORY, "Java ran out of memory.", null)
                    : new Failure(
                            FailureCode.INTERNAL_ERROR,
                            "joinc or a driver has a fault: "
                                    + thrown.getClass().getName(),
                            null);
        }

        private JsonObject toJson() {
            var json = new JsonObject();
            json.addProperty("code", code.id());
            json.addProperty("diagnostic", diagnostic == null ? null : diagnostic.id());
            json.addProperty("message", message);
            json.addProperty("retryable", code.isRetryable());
            return json;
        }
    }

    /** Copies the list. */
    public Report {
        tables = List.copyOf(tables);
    }

    /** How the run has ended as a whole. */
    public Status status() {
        if (error != null) {
            return Status.FAILED;
        }
        return tables.stream().allMatch(table -> table.status == Status.OK) ? Status.OK : Status.PARTIAL;
    }

    /** The text that {@code --report} writes. */
    public String toJson() {
        Gson gson = new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .registerTypeHierarchyAdapter(Enum.class, (JsonSerializer<Enum<?>>)
                        (value, type, unused) -> new JsonPrimitive(value.name().toLowerCase(Locale.ROOT)))
                .create();
        var list = new JsonArray();
        for (Table table : tables) {
            var json = new JsonObject();
            json.addProperty("name", table.name);
            json.add("status", gson.toJsonTree(table.status));
            if (table.figures != null) {
                json.asMap()
                        .putAll(gson.toJsonTree(table.figures).getAsJsonObject().asMap());
            }
            json.add("error", table.error == null ? null : table.error.toJson());
            list.add(json);
        }
        var json = new JsonObject();
        json.add("status", gson.toJsonTree(status()));
        json.addProperty("started", started.toString());
        json.addProperty("seconds", BigDecimal.valueOf(time.toMillis(), 3));
        json.add("error", error == null ? null : error.toJson());
        json.add("tables", list);
        return gson.toJson(json) + "\n";
    }
}
