package dev.joinc.extractor.store.index;

import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.store.Header;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a row stand among the cells that are read.
 *
 * @param written how many of the first cells are written: all those of the header, or none in a key scan
 * @param key the names of the key's columns; empty if the whole row is the key
 * @param watchedPositions those of the columns in which the file says that an update shows
 * @param stampPositions those of the row version or the checksum; empty if rows get no stamp
 * @param conversions those of a row's first cells; empty if every cell is kept as it is
 */
public record Layout(
        Header header,
        int written,
        List<String> key,
        List<Integer> keyPositions,
        List<Integer> watchedPositions,
        List<Integer> stampPositions,
        List<Conversion> conversions) {
    /** The layout of rows that a file holds already. */
    public static Layout of(Header header, List<String> key) {
        List<Integer> keyPositions = key.stream().map(header.names()::indexOf).toList();
        return new Layout(header, header.names().size(), key, keyPositions, List.of(), List.of(), List.of());
    }

    /** The columns in which a value that does not fit becomes NULL; null for none. */
    public @Nullable List<String> orNull() {
        List<String> columns = conversions.stream()
                .filter(Conversion::orNull)
                .map(Conversion::column)
                .toList();
        return columns.isEmpty() ? null : columns;
    }

    /** The cells of a row's key, as they will be stored. */
    public List<@Nullable String> keyOf(Cells row) throws Conversion.Unfit {
        var cells = new Cells(key.size());
        for (int i = 0; i < key.size(); i++) {
            int at = keyPositions.get(i);
            cells.set(
                    i, conversions.isEmpty() ? row.get(at) : conversions.get(at).fit(row.get(at)));
        }
        return cells.texts();
    }
}
