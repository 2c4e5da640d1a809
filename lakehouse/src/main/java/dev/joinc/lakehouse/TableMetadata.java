package dev.joinc.lakehouse;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.folder.Folder;
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the log says of a table beside its files: its columns, its descriptions, and whose it is. */
final class TableMetadata {
    static final String MAPPING = "delta.columnMapping.mode";

    private static final String LAST_ID = "delta.columnMapping.maxColumnId";
    private static final String ID = "delta.columnMapping.id";
    private static final String PSEUDONYMIZED = "joinc.pseudonymized";
    private static final String PURGED_AT = "joinc.purgedAt";
    private static final List<String> ORIGIN = List.of("joinc.source", "joinc.table", "joinc.file", "joinc.fileHash");

    private TableMetadata() {}

    /** Whose a table is, if joinc has published it. */
    static Optional<Folder.Origin> originOf(Metadata metadata) {
        List<String> parts = ORIGIN.stream()
                .map(metadata.getConfiguration()::get)
                .filter(Objects::nonNull)
                .toList();
        return parts.size() < ORIGIN.size()
                ? Optional.empty()
                : Optional.of(new Folder.Origin(parts.get(0), parts.get(1), parts.get(2), parts.get(3)));
    }

    /** Whether the metadata is that of an earlier copy of a table, with a column in the clear that the table hides. */
    static boolean showsHidden(Metadata metadata, Folder.Table table) {
        return originOf(metadata).filter(table.origin()::continues).isPresent()
                && metadata.getSchema().fields().stream()
                        .filter(field -> !field.getMetadata().contains(PSEUDONYMIZED))
                        .anyMatch(field -> table.columns().stream()
                                .anyMatch(column ->
                                        column.pseudonymized() && column.name().equals(field.getName())));
    }

    /** The last version in which a column has become pseudonymized, or 0. No file of an earlier one may stay. */
    static long purgedAt(Metadata metadata) {
        return Long.parseLong(metadata.getConfiguration().getOrDefault(PURGED_AT, "0"));
    }

    /** The metadata that a version must have. It equals the one before if nothing has changed. */
    static Metadata of(Folder.Table table, @Nullable Metadata before, long version) {
        var properties = new TreeMap<>(before == null ? Map.<String, String>of() : before.getConfiguration());
        long lastId = Long.parseLong(properties.getOrDefault(LAST_ID, "0"));
        var fields = new ArrayList<StructField>();
        for (Folder.Column column : table.columns()) {
            Optional<FieldMetadata> known = Stream.ofNullable(before)
                    .flatMap(metadata -> metadata.getSchema().fields().stream())
                    .filter(field -> field.getName().equals(column.name())
                            && field.getDataType().equals(typeOf(column.type())))
                    .map(StructField::getMetadata)
                    .filter(facts -> facts.contains(ID))
                    .findFirst();
            if (column.pseudonymized()
                    && known.filter(facts -> facts.contains(PSEUDONYMIZED)).isEmpty()) {
                properties.put(PURGED_AT, Long.toString(version));
            }
            fields.add(field(column, known.isPresent() ? known.get().getLong(ID) : ++lastId));
        }
        Folder.Origin origin = table.origin();
        List<String> parts = List.of(origin.source(), origin.table(), origin.file(), origin.fileHash());
        ORIGIN.forEach(name -> properties.put(name, parts.get(ORIGIN.indexOf(name))));
        properties.put(MAPPING, "name");
        properties.put(LAST_ID, Long.toString(lastId));
        // An engine that compacts the table must not put minima and maxima into the log either.
        properties.put("delta.dataSkippingNumIndexedCols", "0");
        var schema = new StructType(fields);
        return new Metadata(
                before == null ? UUID.randomUUID().toString() : before.getId(),
                before == null ? Optional.empty() : before.getName(),
                Optional.of(table.description()).filter(text -> !text.isEmpty()),
                new Format(),
                schema.toJson(),
                schema,
                VectorUtils.buildArrayValue(List.of(), StringType.STRING),
                before == null ? Optional.of(System.currentTimeMillis()) : before.getCreatedTime(),
                VectorUtils.stringStringMapValue(properties));
    }

    /** Without its name in the files, the Kernel would invent one, and readers would find only NULLs. */
    private static StructField field(Folder.Column column, long id) {
        FieldMetadata.Builder facts =
                FieldMetadata.builder().putLong(ID, id).putString("delta.columnMapping.physicalName", column.name());
        if (!column.description().isEmpty()) {
            facts.putString("comment", column.description());
        }
        if (column.pseudonymized()) {
            facts.putBoolean(PSEUDONYMIZED, true);
        }
        return new StructField(column.name(), typeOf(column.type()), true, facts.build());
    }

    private static DataType typeOf(OutputType type) {
        return switch (type.kind()) {
            case TEXT -> StringType.STRING;
            case BOOLEAN -> BooleanType.BOOLEAN;
            case INTEGER -> IntegerType.INTEGER;
            case BIGINT -> LongType.LONG;
            case DECIMAL -> new DecimalType(type.precision(), type.scale());
            case REAL -> FloatType.FLOAT;
            case DOUBLE -> DoubleType.DOUBLE;
            case DATE -> DateType.DATE;
            case TIMESTAMP -> TimestampNTZType.TIMESTAMP_NTZ;
            case TIMESTAMPTZ -> TimestampType.TIMESTAMP;
            case BINARY -> BinaryType.BINARY;
        };
    }
}
