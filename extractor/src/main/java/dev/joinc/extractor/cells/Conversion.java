package dev.joinc.extractor.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.config.OutputType;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the values of a column to the one text that they have in an output type. It never rounds or cuts a value.
 *
 * @param textDates the format of dates that are kept as text, or null for ISO's
 * @param orNull whether a value that has no exact form in the type becomes NULL
 */
public record Conversion(
        String column,
        ColumnType source,
        OutputType type,
        StoredType stored,
        @Nullable DateFormat textDates,
        boolean orNull)
        implements Serializable {
    /** The conversion to a type. */
    public Conversion(
            String column, ColumnType source, OutputType type, @Nullable DateFormat textDates, boolean orNull) {
        this(column, source, type, StoredType.of(type), textDates, orNull);
    }

    /** Says that a value has no exact form in its column's output type. */
    public static final class Unfit extends IOException {
        private static final long serialVersionUID = 1;

        private final Conversion conversion;
        private final String value;
        private final String key;

        private Unfit(Conversion conversion, String value, String key) {
            super("a value of " + Excerpt.of(conversion.column) + " does not fit " + conversion.type);
            this.conversion = conversion;
            this.value = value;
            this.key = key;
        }

        /** The same in the row with some values of some key columns. */
        public Unfit inRow(List<String> columns, List<@Nullable String> values) {
            return new Unfit(
                    conversion,
                    value,
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> Excerpt.of(columns.get(i)) + " "
                                    + Optional.ofNullable(values.get(i))
                                            .map(Excerpt::of)
                                            .orElse("NULL"))
                            .collect(Collectors.joining(", ")));
        }

        /** What the user is told, with the value itself and its row unless values are confidential. */
        public String explain(String table, boolean confidential) {
            return "The column " + Excerpt.of(conversion.column) + " of " + Excerpt.of(table) + " holds "
                    + (confidential ? "a value that" : Excerpt.of(value) + ", which") + " does not fit "
                    + conversion.type + " exactly." + (confidential || key.isEmpty() ? "" : " Its row has " + key + ".")
                    + " Choose another type for it with `types`, where TEXT holds any value, or write `"
                    + conversion.type + " or NULL` there.";
        }
    }

    /** The text of a cell in the output type. A blank text is NULL. */
    public byte @Nullable [] fit(byte @Nullable [] cell) throws Unfit {
        if (cell == null || stored.fitsAsItIs(cell, source)) {
            return cell;
        }
        String text = new String(cell, UTF_8);
        try {
            String converted = text.isBlank() ? null : stored.convert(text.strip(), this);
            return converted == null ? null : converted.getBytes(UTF_8);
        } catch (DiagnosticException | ArithmeticException | DateTimeException | NumberFormatException misfit) {
            if (orNull) {
                return null;
            }
            throw new Unfit(this, text, "");
        }
    }

    /** Whether a cell has no exact form in the output type. */
    public boolean isUnfit(byte @Nullable [] cell) {
        try {
            new Conversion(column, source, type, stored, textDates, false).fit(cell);
            return false;
        } catch (Unfit unfit) {
            return true;
        }
    }

    static void require(boolean exact) {
        if (!exact) {
            throw new ArithmeticException("The value would change.");
        }
    }
}
