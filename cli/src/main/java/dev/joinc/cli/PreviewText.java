package dev.joinc.cli;

import dev.joinc.extractor.Job;
import dev.joinc.grammar.Excerpt;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a preview as a table. */
final class PreviewText {
    private static final int WIDEST_CELL = 64;

    private PreviewText() {}

    static String of(Job.Preview preview, Style style) {
        List<String> header = preview.columns().stream().map(PreviewText::cell).toList();
        List<List<String>> rows = preview.rows().stream()
                .map(row -> row.stream().map(PreviewText::cell).toList())
                .toList();
        int[] widths = IntStream.range(0, header.size())
                .map(column -> Stream.concat(Stream.of(header), rows.stream())
                        .mapToInt(row -> Style.width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        var text = new StringBuilder(style.bold(Excerpt.printable(preview.table())) + "\n")
                .append(style.bold(line(header, widths)) + "\n")
                .append(style.faint(
                                line(IntStream.of(widths).mapToObj("-"::repeat).toList(), widths)) + "\n");
        rows.forEach(row -> text.append(line(row, widths)).append('\n'));
        return text + style.faint(Style.count(rows.size(), "row") + (preview.hasMore() ? " shown; there are more" : ""))
                + "\n";
    }

    private static String line(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(i -> Style.pad(cells.get(i), widths[i]))
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    private static String cell(@Nullable String value) {
        if (value == null) {
            return "(null)";
        }
        boolean cut = value.codePointCount(0, value.length()) > WIDEST_CELL;
        return Excerpt.printable(
                cut ? value.substring(0, value.offsetByCodePoints(0, WIDEST_CELL - 3)) + "..." : value);
    }
}
