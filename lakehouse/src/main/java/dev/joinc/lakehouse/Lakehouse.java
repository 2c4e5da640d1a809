package dev.joinc.lakehouse;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Spelling;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.folder.Folder;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place that holds Delta tables: a path, {@code s3://bucket/prefix} or
 * {@code abfss://container@account.dfs.core.windows.net/prefix}. The output folder stays the working copy, so publishing can
 * be repeated after any failure.
 */
public final class Lakehouse {
    /** How long a replaced file stays for the readers of earlier versions, unless another time is asked for. */
    public static final Duration USUAL_RETENTION = Duration.ofDays(7);

    private final Place place;
    private final Duration retention;
    private final boolean replace;

    /**
     * A table that has been published.
     *
     * @param location where readers find it
     * @param committed false if it was already as the folder has it
     * @param uploadedFiles the parts that were not there yet
     * @param removedFiles the files that were deleted because no reader needs them any more
     */
    public record Published(
            String table, String location, long version, boolean committed, int uploadedFiles, int removedFiles) {}

    Lakehouse(Place place, Duration retention, boolean replace) {
        this.place = place;
        this.retention = retention;
        this.replace = replace;
    }

    /**
     * Names a place, and does not reach it yet.
     *
     * @param environment gives the variables that hold Azure's keys, as {@code System::getenv} does
     * @throws IllegalArgumentException if the address has none of the three forms
     */
    public static Lakehouse at(String address, Function<String, @Nullable String> environment) {
        return new Lakehouse(Place.parse(address, environment), USUAL_RETENTION, false);
    }

    /** The same place with another time for which replaced files stay. */
    public Lakehouse withRetention(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("The retention time cannot be negative.");
        }
        return new Lakehouse(place, time, replace);
    }

    /**
     * The same place, where a folder may take over the tables that joinc published for another extraction or source. It may
     * also remove its own former tables that show in the clear what it now pseudonymizes.
     */
    public Lakehouse withReplace(boolean wanted) {
        return new Lakehouse(place, retention, wanted);
    }

    /** Fails if the bucket is missing or the credentials are refused. It writes nothing. */
    public void requireReachable() throws ExtractorFailure {
        try (Storage storage = place.opener().open()) {
            storage.list(DeltaLog.FOLDER);
        } catch (IOException error) {
            throw StorageFailure.restate("Reaching " + Excerpt.printable(place.address()), error);
        }
    }

    /**
     * Makes each Parquet table of a folder a Delta table here, in one commit for each. All are checked before any is
     * written.
     *
     * @param notes it is told of the tables that are left out because they are CSV files, and of those that are removed
     */
    public void publish(Path folder, Consumer<Published> published, Consumer<String> notes) throws ExtractorFailure {
        String doing = "Publishing to " + Excerpt.printable(place.address());
        try (Folder opened = Folder.open(folder)) {
            List<Folder.Table> tables = choose(opened, folder, notes);
            try (Storage storage = place.opener().open()) {
                var checked = new ArrayList<DeltaTable>();
                for (Folder.Table table : tables) {
                    String location = place.address() + "/" + table.fileName();
                    checked.add(new DeltaTable(
                            new DeltaLog(storage, table.fileName() + "/"),
                            location,
                            table,
                            opened.parts(table),
                            replace));
                }
                new ClearCopies(storage, place.address(), notes).settle(opened.tables(), checked, replace);
                for (DeltaTable table : checked) {
                    published.accept(table.publish(retention));
                }
            }
        } catch (IOException error) {
            throw StorageFailure.restate(doing, error);
        }
    }

    private static List<Folder.Table> choose(Folder opened, Path folder, Consumer<String> notes)
            throws ExtractorFailure {
        Map<Boolean, List<Folder.Table>> isParquet = opened.tables().stream()
                .collect(Collectors.partitioningBy(table -> table.format() == FileFormat.PARQUET));
        List<Folder.Table> tables = requireNonNull(isParquet.get(true));
        if (tables.isEmpty()) {
            throw new ExtractorFailure(
                    FailureCode.UNUSABLE_FOLDER,
                    folder
                            + (opened.tables().isEmpty()
                                    ? " is not an output folder of joinc's."
                                    : " holds only CSV files.")
                            + " Delta tables are made of Parquet, so run a full load with --format parquet first.");
        }
        requireNonNull(isParquet.get(false))
                .forEach(table -> notes.accept(Excerpt.of(table.name()) + " is a CSV file, so it is not published."));
        requireDistinct(tables.stream().map(Folder.Table::name), "tables", "Give one of them another `target`.");
        for (Folder.Table table : tables) {
            requireDistinct(
                    table.columns().stream().map(Folder.Column::name),
                    "columns of " + Excerpt.of(table.name()),
                    "Name one of them under `excludeColumns`.");
        }
        return tables;
    }

    private static void requireDistinct(Stream<String> names, String what, String advice) throws ExtractorFailure {
        Optional<String> both = Spelling.caseClash(names.toList());
        if (both.isPresent()) {
            throw new ExtractorFailure(
                    FailureCode.UNUSABLE_FOLDER,
                    both.get() + " are " + what
                            + " that differ only in letter case, which the readers of Delta tables ignore. " + advice);
        }
    }
}
