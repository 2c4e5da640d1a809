package dev.joinc.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.cells.StoredType;
import dev.joinc.extractor.cells.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The output types as Spark knows them. No value passes through a zone or a calendar on its way into a row. */
final class SparkTypes {
    private SparkTypes() {}

    static StructType schema(List<Conversion> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.column(), of(column.type()), true))
                .toList());
    }

    /** Puts in a cell that has been fitted to its type. */
    static void set(InternalRow row, int at, byte @Nullable [] cell, Conversion column) {
        OutputType type = column.type();
        StoredType stored = column.stored();
        if (cell == null) {
            row.setNullAt(at);
            return;
        }
        switch (type.kind()) {
            case TEXT -> row.update(at, UTF8String.fromBytes(cell));
            case BINARY -> row.update(at, stored.bytes(cell));
            case BOOLEAN -> row.setBoolean(at, stored.number(cell) != 0);
            case INTEGER, DATE -> row.setInt(at, (int) stored.number(cell));
            case BIGINT, TIMESTAMP, TIMESTAMPTZ -> row.setLong(at, stored.number(cell));
            case REAL -> row.setFloat(at, Float.intBitsToFloat((int) stored.number(cell)));
            case DOUBLE -> row.setDouble(at, Double.longBitsToDouble(stored.number(cell)));
            case DECIMAL ->
                row.update(
                        at,
                        stored.storage().isNumber()
                                ? Decimal.createUnsafe(stored.number(cell), type.precision(), type.scale())
                                : Decimal.apply(
                                        new BigDecimal(new String(cell, UTF_8)), type.precision(), type.scale()));
        }
    }

    /** The Java value of a cell that has been fitted to its type, for a row of Spark's public API. */
    static @Nullable Object value(byte @Nullable [] cell, Conversion column) {
        StoredType stored = column.stored();
        return cell == null
                ? null
                : switch (column.type().kind()) {
                    case TEXT -> new String(cell, UTF_8);
                    case BINARY -> stored.bytes(cell);
                    case BOOLEAN -> stored.number(cell) != 0;
                    case INTEGER -> (int) stored.number(cell);
                    case BIGINT -> stored.number(cell);
                    case REAL -> Float.intBitsToFloat((int) stored.number(cell));
                    case DOUBLE -> Double.longBitsToDouble(stored.number(cell));
                    case DECIMAL -> new BigDecimal(new String(cell, UTF_8));
                    case DATE -> LocalDate.ofEpochDay(stored.number(cell));
                    case TIMESTAMP ->
                        LocalDateTime.ofInstant(
                                Instant.EPOCH.plus(stored.number(cell), ChronoUnit.MICROS), ZoneOffset.UTC);
                    case TIMESTAMPTZ -> Instant.EPOCH.plus(stored.number(cell), ChronoUnit.MICROS);
                };
    }

    /** The text of such a value. */
    static @Nullable String text(@Nullable Object value, Conversion column) {
        return value == null
                ? null
                : switch (column.type().kind()) {
                    case TEXT, BOOLEAN, INTEGER, BIGINT -> value.toString();
                    case BINARY -> HexFormat.of().formatHex((byte[]) value);
                    case REAL, DOUBLE -> ValueText.ofFloat(value);
                    case DECIMAL -> ((BigDecimal) value).toPlainString();
                    case DATE -> ValueText.of((LocalDate) value);
                    case TIMESTAMP -> ValueText.of((LocalDateTime) value);
                    case TIMESTAMPTZ -> ValueText.of(((Instant) value).atOffset(ZoneOffset.UTC));
                };
    }

    static DataType of(OutputType type) {
        return switch (type.kind()) {
            case TEXT -> DataTypes.StringType;
            case BOOLEAN -> DataTypes.BooleanType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case REAL -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIMESTAMPTZ -> DataTypes.TimestampType;
            case BINARY -> DataTypes.BinaryType;
        };
    }
}
