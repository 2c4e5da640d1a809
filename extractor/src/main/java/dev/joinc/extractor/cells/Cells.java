package dev.joinc.extractor.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row: each value's text in UTF-8, or null for NULL. That is what PostgreSQL sends and what both file formats
 * hold, so most values reach their file without becoming Java objects.
 */
public final class Cells {
    private static final int BYTES_PER_CELL = 24;

    private final byte[][] cells;

    /** A row of so many NULLs. */
    public Cells(int size) {
        this.cells = new byte[size][];
    }

    /** A row of these texts. */
    public static Cells of(List<? extends @Nullable String> texts) {
        var row = new Cells(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            row.setText(i, texts.get(i));
        }
        return row;
    }

    /** The number of its cells. */
    public int size() {
        return cells.length;
    }

    /** A cell, which the caller must not change. */
    public byte @Nullable [] get(int column) {
        return cells[column];
    }

    /** Replaces a cell. */
    public void set(int column, byte @Nullable [] cell) {
        cells[column] = cell;
    }

    /** A longer row, with a NULL before one of these cells or after the last. */
    public Cells withNullAt(int column) {
        var row = new Cells(cells.length + 1);
        System.arraycopy(cells, 0, row.cells, 0, column);
        System.arraycopy(cells, column, row.cells, column + 1, cells.length - column);
        return row;
    }

    /** A cell as Java's text. */
    public @Nullable String text(int column) {
        byte[] cell = get(column);
        return cell == null ? null : new String(cell, UTF_8);
    }

    /** Replaces a cell with a text. */
    public void setText(int column, @Nullable String text) {
        set(column, text == null ? null : text.getBytes(UTF_8));
    }

    /** All cells as Java's texts. */
    public List<@Nullable String> texts() {
        return IntStream.range(0, cells.length).mapToObj(this::text).toList();
    }

    /** About how much memory it takes. */
    public long bytes() {
        long total = (long) BYTES_PER_CELL * cells.length;
        for (byte[] cell : cells) {
            total += cell == null ? 0 : cell.length;
        }
        return total;
    }
}
