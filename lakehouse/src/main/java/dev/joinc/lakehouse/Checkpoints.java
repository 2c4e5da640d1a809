package dev.joinc.lakehouse;

import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.duckdb.DuckDb;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.data.DefaultRowBasedColumnarBatch;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a log's checkpoints from Parquet into JSON and back, through DuckDB. The Kernel's own way needs Hadoop. */
record Checkpoints(TableFiles table) implements ParquetHandler {
    /** Work on a Parquet file and a JSON file of this machine. */
    @FunctionalInterface
    private interface Work<T> {
        T run(Statement duck, Path parquet, Path json) throws IOException, SQLException;
    }

    @Override
    public CloseableIterator<FileReadResult> readParquetFiles(
            CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> hint) throws IOException {
        var results = new ArrayList<FileReadResult>();
        for (FileStatus file : files.toInMemoryList()) {
            List<Row> rows = withFiles((duck, parquet, json) -> {
                Files.write(parquet, table.read(file.getPath()));
                var actions = new ArrayList<Row>();
                try (ResultSet result = duck.executeQuery(
                        "SELECT to_json(action)::VARCHAR FROM " + DuckDb.read("read_parquet", parquet) + " action")) {
                    while (result.next()) {
                        actions.add(JsonUtils.rowFromJson(result.getString(1), schema));
                    }
                }
                return actions;
            });
            results.add(new FileReadResult(new DefaultRowBasedColumnarBatch(schema, rows), file.getPath()));
        }
        return Utils.toCloseableIterator(results.iterator());
    }

    /** Two checkpoints of one version say the same, so it does not matter whose comes first. */
    @Override
    public void writeParquetFileAtomically(String path, CloseableIterator<FilteredColumnarBatch> actions)
            throws IOException {
        String columns = SingleAction.CHECKPOINT_SCHEMA.fields().stream()
                .map(field -> DuckDb.text(field.getName()) + ": " + DuckDb.text(typeOf(field.getDataType())))
                .collect(Collectors.joining(", ", "columns = {", "}"));
        try (actions) {
            table.create(path, withFiles((duck, parquet, json) -> {
                Files.write(
                        json, Utils.intoRows(actions).map(JsonUtils::rowToJson).toInMemoryList());
                duck.execute("COPY (FROM " + DuckDb.read("read_json", json, columns, "format = 'newline_delimited'")
                        + ") TO " + DuckDb.text(parquet.toString()) + " (FORMAT parquet)");
                return Files.readAllBytes(parquet);
            }));
        }
    }

    @Override
    public CloseableIterator<DataFileStatus> writeParquetFiles(
            String folder, CloseableIterator<FilteredColumnarBatch> rows, List<Column> statistics) {
        throw new UnsupportedOperationException("A table's files are the folder's parts.");
    }

    private static String typeOf(DataType type) {
        if (type instanceof StructType struct) {
            return struct.fields().stream()
                    .map(field -> '"' + field.getName() + "\" " + typeOf(field.getDataType()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        } else if (type instanceof MapType map) {
            return "MAP(" + typeOf(map.getKeyType()) + ", " + typeOf(map.getValueType()) + ")";
        }
        // DuckDB knows the other types of a log by Delta's names: string, long, integer and boolean.
        return type instanceof ArrayType array ? typeOf(array.getElementType()) + "[]" : type.toString();
    }

    private static <T> T withFiles(Work<T> work) throws IOException {
        Path folder = Files.createTempDirectory("joinc-checkpoint-").toAbsolutePath();
        Path parquet = folder.resolve("actions.parquet");
        Path json = folder.resolve("actions.json");
        try (Connection connection = DuckDb.open();
                Statement duck = connection.createStatement()) {
            return work.run(duck, parquet, json);
        } catch (SQLException error) {
            throw new StorageFailure(
                    FailureCode.UNUSABLE_PLACE,
                    "a checkpoint of a table's log cannot be read or written. "
                            + String.valueOf(error.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""));
        } finally {
            for (Path path : List.of(parquet, json, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }
}
