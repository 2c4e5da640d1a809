package dev.joinc.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.extractor.FailureCode;
import dev.joinc.grammar.Excerpt;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.commit.DefaultFileSystemManagedTableOnlyCommitter;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The log of one Delta table. All calls of Delta Kernel start here. */
final class DeltaLog {
    static final String FOLDER = "_delta_log/";

    private static final String WRITER = "joinc";
    private static final Pattern COMMIT = Pattern.compile(FOLDER + "([0-9]{20})\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile(FOLDER + "([0-9]{20})\\.checkpoint\\..*");
    private static final int COMMITS_PER_CHECKPOINT = 10;

    private final TableFiles files;
    private final Engine engine;

    /** One version of the table. */
    record Version(Snapshot snapshot, List<AddFile> files) {
        long number() {
            return snapshot.getVersion();
        }
    }

    @FunctionalInterface
    private interface Call<T> {
        T run() throws IOException;
    }

    DeltaLog(Storage storage, String prefix) {
        this.files = new TableFiles(storage, prefix);
        this.engine = new DefaultEngine(files) {
            @Override
            public ParquetHandler getParquetHandler() {
                return new Checkpoints(files);
            }
        };
    }

    /** The version that an object commits, if it is a commit. */
    static OptionalLong versionOf(Storage.Entry object) {
        return versionOf(object, COMMIT);
    }

    /** Whether some of a table's objects are commits, so that it exists. */
    static boolean hasCommit(Collection<Storage.Entry> objects) {
        return objects.stream().anyMatch(object -> versionOf(object).isPresent());
    }

    TableFiles files() {
        return files;
    }

    /** The table as it is now. It must exist. */
    Version latest() throws IOException {
        return call(() -> {
            Snapshot snapshot = snapshot();
            return new Version(
                    snapshot,
                    Utils.intoRows(snapshot.getScanBuilder().build().getScanFiles(engine))
                            .map(file -> new AddFile(file.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))
                            .toInMemoryList());
        });
    }

    /** What the log now says of the table, which must exist. */
    Metadata metadata() throws IOException {
        return call(() -> snapshot().getMetadata());
    }

    /** The paths that a commit removes, as the log spells them. */
    List<String> removedBy(Storage.Entry commit) throws IOException {
        var removal = new StructType().add("remove", new StructType().add("path", StringType.STRING));
        return call(() -> new String(files.read(TableFiles.ROOT + "/" + commit.key()), UTF_8)
                .lines()
                .map(action -> JsonUtils.rowFromJson(action, removal))
                .filter(action -> !action.isNullAt(0))
                .map(action -> action.getStruct(0).getString(0))
                .toList());
    }

    /**
     * Writes the version after one, or the first, and fails if another writer has done so. The Kernel's own updates can
     * neither change a column's type nor describe a table, so the metadata is given whole.
     *
     * @param added the rows of each new file, by its object
     */
    Version commit(@Nullable Version base, Metadata metadata, List<AddFile> removed, Map<Storage.Entry, Long> added)
            throws IOException {
        var actions = new ArrayList<Row>();
        if (base != null && !metadata.equals(base.snapshot.getMetadata())) {
            actions.add(SingleAction.createMetadataSingleAction(metadata.toRow()));
            TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, Set.of(), base.snapshot.getProtocol())
                    .ifPresent(upgrade -> actions.add(SingleAction.createProtocolSingleAction(upgrade._1.toRow())));
        }
        removed.forEach(file ->
                actions.add(SingleAction.createRemoveFileSingleAction(file.toRemoveFileRow(true, Optional.empty()))));
        added.forEach((object, rows) ->
                actions.add(SingleAction.createAddFileSingleAction(addition(metadata, object, rows))));
        call(() -> begin(base, metadata)
                .commit(engine, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator()))));
        return latest();
    }

    /** Writes a checkpoint, unless one of some objects is a recent one. */
    void checkpointIfDue(Version version, List<Storage.Entry> objects) throws IOException {
        long last = objects.stream()
                .flatMapToLong(object -> versionOf(object, CHECKPOINT).stream())
                .max()
                .orElse(0);
        if (version.number() - last >= COMMITS_PER_CHECKPOINT) {
            call(() -> {
                version.snapshot.writeCheckpoint(engine);
                return version;
            });
        }
    }

    private Snapshot snapshot() {
        return TableManager.loadSnapshot(TableFiles.ROOT).build(engine);
    }

    private Transaction begin(@Nullable Version base, Metadata metadata) {
        if (base != null) {
            return base.snapshot
                    .buildUpdateTableTransaction(WRITER, Operation.WRITE)
                    .withMaxRetries(0)
                    .build(engine);
        }
        Row whole = SingleAction.createMetadataSingleAction(metadata.toRow());
        return TableManager.buildCreateTableTransaction(TableFiles.ROOT, metadata.getSchema(), WRITER)
                .withTableProperties(Map.of(TableMetadata.MAPPING, "name"))
                .withCommitter((unused, actions, facts) -> DefaultFileSystemManagedTableOnlyCommitter.INSTANCE.commit(
                        engine,
                        actions.map(action -> action.isNullAt(SingleAction.METADATA_ORDINAL) ? action : whole),
                        facts))
                .withMaxRetries(0)
                .build(engine);
    }

    /** The log outlives the files, so it gets no minima or maxima, which would still show a column that is hidden later. */
    private static Row addition(Metadata metadata, Storage.Entry object, long rows) {
        return AddFile.createAddFileRow(
                metadata.getSchema(),
                object.key(),
                VectorUtils.stringStringMapValue(Map.of()),
                object.bytes(),
                object.modified().toEpochMilli(),
                true,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(new DataFileStatistics(rows, Map.of(), Map.of(), Map.of(), Optional.empty())));
    }

    private static OptionalLong versionOf(Storage.Entry object, Pattern kind) {
        Matcher name = kind.matcher(object.key());
        return name.matches() ? OptionalLong.of(Long.parseLong(name.group(1))) : OptionalLong.empty();
    }

    /** The Kernel wraps what the storage throws. */
    private <T> T call(Call<T> call) throws IOException {
        try {
            return call.run();
        } catch (IOException | RuntimeException error) {
            String said = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
            throw StorageFailure.<IOException>cause(error, StorageFailure.class)
                    .or(() -> StorageFailure.cause(error, FileSystemException.class))
                    .orElseGet(() -> new StorageFailure(
                            FailureCode.UNUSABLE_PLACE,
                            "Delta Kernel cannot go on with " + Excerpt.of(files.prefix())
                                    + ". Undo what another writer has changed there,"
                                    + " or remove the table. The Kernel said: "
                                    + said.substring(0, Math.min(said.length(), 300))));
        }
    }
}
