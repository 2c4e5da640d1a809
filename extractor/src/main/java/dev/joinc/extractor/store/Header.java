package dev.joinc.extractor.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.config.OutputType;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.rows.FileFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of a file.
 *
 * @param types their types in Parquet; empty for CSV
 * @param marksDeleted whether the last column is {@link #DELETED_AT}
 */
public record Header(List<String> names, List<OutputType> types, boolean marksDeleted) {
    /** The column that says when a kept row was first missed in the source. It is NULL in a live row. */
    public static final String DELETED_AT = "_deleted_at";

    /** Columns that all come from the source. */
    public Header(List<String> names, List<OutputType> types) {
        this(names, types, false);
    }

    /** These columns, and {@link #DELETED_AT} after them. */
    public Header markingDeleted() {
        return new Header(
                Stream.concat(names.stream(), Stream.of(DELETED_AT)).toList(),
                types.isEmpty()
                        ? types
                        : Stream.concat(types.stream(), Stream.of(OutputType.of(OutputType.Kind.TIMESTAMPTZ)))
                                .toList(),
                true);
    }

    public FileFormat format() {
        return types.isEmpty() ? FileFormat.CSV : FileFormat.PARQUET;
    }

    /** Only some of the columns, in this order. */
    public Header select(List<String> wanted) {
        return new Header(
                wanted,
                types.isEmpty()
                        ? types
                        : wanted.stream().map(names::indexOf).map(types::get).toList());
    }

    /** A text that differs wherever the header does. */
    public String describe() {
        return new String(CsvRecord.encode(Cells.of(names)), UTF_8) + (types.isEmpty() ? "" : types.toString());
    }
}
