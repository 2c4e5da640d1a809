package dev.joinc.extractor.store.folder;

import com.google.gson.annotations.SerializedName;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.DataFile;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.track.TrackedValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the state says of one output. The names of the components are the keys of the state file.
 *
 * @param stem its files' name without their ending
 * @param source the database that it came from, as the server names itself
 * @param files the current table; or, until its first run after version 1, the full file and the deltas on top of it
 * @param key the columns that identify a row; empty if the whole row does
 * @param columns the written columns, by their full types
 * @param types the same columns by their types in Parquet; null if the table is a CSV file
 * @param pseudonymKey a hash that tells the key of its pseudonyms from another
 * @param keyIndex null until its first run after version 1
 * @param tracked its cursor, and what parameters take from its rows
 * @param cursors the values that the parameters of its delta filter had when it was last loaded
 * @param orNull the columns in which a value that does not fit became NULL; null for none
 * @param keptRows how many of its rows the source no longer has; null if it keeps no such rows
 * @param lastSuccess when the run started that last loaded it; null if an earlier version did
 * @param descriptions what the catalog file says of a Parquet table; null if it says nothing
 */
public record TableState(
        String name,
        String schema,
        String table,
        String stem,
        @Nullable String source,
        @Nullable Owner owner,
        List<String> files,
        List<String> key,
        Map<String, String> columns,
        @Nullable Map<String, String> types,
        List<String> pseudonymized,
        @Nullable String pseudonymKey,
        @Nullable String textDates,
        Deltas deltas,
        @Nullable Index keyIndex,
        TrackedValues tracked,
        TrackedValues cursors,
        @Nullable List<String> orNull,
        @Nullable Long keptRows,
        @Nullable String lastSuccess,
        @Nullable Descriptions descriptions) {

    /** The extraction file that writes an output: its absolute path, and a hash of its text. */
    public record Owner(String file, String hash) {
        /** A file stays the same when it is edited, copied or renamed, and when a new checkout replaces the one it was in. */
        public boolean continues(Owner before) {
            if (before.file.equals(file) || before.hash.equals(hash)) {
                return true;
            }
            try {
                Path earlier = Path.of(before.file);
                Path current = Path.of(file);
                try {
                    return Files.isSameFile(earlier, current);
                } catch (IOException gone) {
                    return Objects.equals(earlier.getFileName(), current.getFileName());
                }
            } catch (InvalidPathException parsedFromText) {
                return false;
            }
        }
    }

    /** A few words on a table, or the empty text, and on those of its columns that have any. */
    public record Descriptions(String table, Map<String, String> columns) {}

    /**
     * The numbers of the delta and deleted files that are kept. Numbers only grow.
     *
     * @param series changes whenever those files do not lead from the table of the run before to the current one
     */
    public record Deltas(String series, int first, int last) {}

    /**
     * What the key index was made from.
     *
     * @param watched the columns in which the file says that an update shows, by their full types
     * @param selection a hash of the statement that selected the rows
     * @param cutShort whether a limit kept rows out
     * @param stamping what the stamps of its rows are; null if they have none
     * @param distrusted the methods whose stamps have missed a change since its last full load; null for none
     */
    public record Index(
            long rows,
            List<String> key,
            @SerializedName("stamps") Map<String, String> watched,
            String selection,
            boolean cutShort,
            @Nullable Stamping stamping,
            @Nullable List<String> distrusted,
            @SerializedName("pieces") List<DataFile> dataFiles) {}

    /**
     * How stamps were made.
     *
     * @param basis hashes of what they rest on: for a row version one for each stored table, for a checksum its SQL
     */
    public record Stamping(String method, Map<String, String> basis) {
        /** Those of rows of which some were stamped in this way, and others in a way that agrees with it. */
        public Stamping and(Stamping other) {
            var both = new TreeMap<>(basis);
            both.putAll(other.basis);
            return new Stamping(method, both);
        }

        /** Whether an equal stamp means the same in both. A partition that only one of them has is new or gone. */
        public boolean agreesWith(Stamping other) {
            List<String> both =
                    basis.keySet().stream().filter(other.basis::containsKey).toList();
            return method.equals(other.method)
                    && !both.isEmpty()
                    && both.stream().allMatch(name -> Objects.equals(basis.get(name), other.basis.get(name)));
        }
    }

    /** The value of {@link #types} for a header. */
    public static @Nullable Map<String, String> typesOf(Header header) {
        var types = new LinkedHashMap<String, String>();
        for (int i = 0; i < header.types().size(); i++) {
            types.put(header.names().get(i), header.types().get(i).toString());
        }
        return types.isEmpty() ? null : types;
    }

    /** The columns of its files. */
    public Header header() {
        return new Header(
                List.copyOf(columns.keySet()),
                types == null
                        ? List.of()
                        : types.values().stream()
                                .map(type -> OutputType.parse(type).orElseThrow())
                                .toList(),
                keptRows != null);
    }

    /** The format of its files. */
    public FileFormat format() {
        return types == null ? FileFormat.CSV : FileFormat.PARQUET;
    }
}
