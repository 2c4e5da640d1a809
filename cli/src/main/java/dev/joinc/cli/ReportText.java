package dev.joinc.cli;

import dev.joinc.compiler.Severity;
import dev.joinc.extractor.DataReport;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.List;

/** Draws a data report: the rows left after each step as bars, then the tree of joins, the casts, the types and the values that match no row. */
final class ReportText {
    private static final int BAR = 30;
    private static final int MOST_VALUES = 20;

    private ReportText() {}

    static String of(DataReport report, Style style) {
        var lines = new ArrayList<>(List.of(style.bold(Excerpt.printable(report.table()))));
        long all = report.steps().get(0).rows();
        int labels = report.steps().stream()
                .mapToInt(step -> Style.width(Excerpt.printable(step.step())))
                .max()
                .orElse(0);
        for (DataReport.Step step : report.steps()) {
            // A step that leaves any row shows some bar.
            int filled = all == 0 ? 0 : (int) Math.min(BAR, Math.ceil((double) BAR * step.rows() / all));
            String rows = Style.digits(step.rows());
            lines.add("  " + Style.pad(Excerpt.printable(step.step()), labels) + "  " + "█".repeat(filled)
                    + style.faint("░".repeat(BAR - filled)) + "  "
                    + " ".repeat(Math.max(0, Style.digits(all).length() - rows.length())) + rows);
        }
        for (int i = 0; i < report.joins().size(); i++) {
            DataReport.JoinFacts join = report.joins().get(i);
            String indent = "  " + "   ".repeat(join.depth());
            lines.addAll(i == 0 ? List.of("", indent + Excerpt.printable(join.child())) : List.of());
            lines.add(indent + "└─ " + Excerpt.printable(join.parent())
                    + (join.role().equals("include") ? "" : " (" + join.role() + ")") + "  "
                    + style.bold(join.cardinality().equals("none") ? "no match" : join.cardinality())
                    + "  "
                    + stress(style, join.duplicates(), Style.count(join.duplicates(), "duplicate") + " in a plain join")
                    + ", "
                    + stress(
                            style,
                            join.role().equals("include") ? join.orphans() : 0,
                            Style.digits(join.orphans()) + " of " + Style.count(join.childRows(), "row")
                                    + " without a parent"));
        }
        lines.addAll(report.casts().isEmpty() ? List.of() : List.of(""));
        for (DataReport.CastFacts cast : report.casts()) {
            lines.add("  " + Excerpt.printable(cast.table() + ": " + cast.cast()) + "  "
                    + stress(
                            style,
                            cast.nulls(),
                            Style.digits(cast.nulls()) + " of " + Style.count(cast.values(), "value")
                                    + " turned into NULL")
                    + (cast.unset() == 0 ? "" : ", and " + Style.digits(cast.unset()) + " blank or unset"));
        }
        lines.addAll(report.types().isEmpty() ? List.of() : List.of(""));
        for (DataReport.TypeFacts typed : report.types()) {
            String result =
                    typed.unfit() == 0 ? "" : typed.orNull() ? ", and become NULL" : ", and stop a load into Parquet";
            lines.add("  " + Excerpt.printable(typed.column()) + " as " + typed.type() + "  "
                    + stress(
                            style,
                            typed.unfit(),
                            Style.digits(typed.unfit()) + " of " + Style.count(typed.values(), "value") + " do not fit"
                                    + result));
        }
        lines.addAll(unmatched(report.unmatched(), style));
        lines.addAll(report.plan().isEmpty() ? List.of() : List.of("", "  The database's plan:"));
        report.plan().forEach(line -> lines.add("    " + Excerpt.printable(line)));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> unmatched(List<DataReport.UnmatchedValue> values, Style style) {
        var lines = new ArrayList<String>(values.isEmpty() ? List.of() : List.of(""));
        for (DataReport.UnmatchedValue value : values.subList(0, Math.min(values.size(), MOST_VALUES))) {
            String finding = value.value() == null
                    ? "one of its values matches no row"
                    : quoted(value.value()) + " matches no row";
            lines.add("  " + Excerpt.printable(value.table() + ": " + value.column()) + "  "
                    + style.severity(Severity.WARNING, finding)
                    + (value.stored() == null ? "" : ", but " + quoted(value.stored()) + " is stored"));
        }
        if (values.size() > MOST_VALUES) {
            lines.add("  and " + Style.digits(values.size() - MOST_VALUES) + " more, which --format json lists");
        }
        return lines;
    }

    private static String quoted(String value) {
        return "'" + Excerpt.printable(value.replace("'", "''")) + "'";
    }

    private static String stress(Style style, long count, String text) {
        return count == 0 ? text : style.severity(Severity.WARNING, text);
    }
}
