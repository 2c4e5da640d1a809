package dev.joinc.cli;

import dev.joinc.compiler.Severity;
import dev.joinc.config.Finding;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Span;
import java.util.stream.Collectors;

/** Draws a finding: its message, its line with the place underlined, and the replacement. */
final class FindingText {
    /** How much of a long line is shown before the place, of the place, and after it. */
    private static final int BEFORE = 100;

    private static final int MARKED = 120;
    private static final int AFTER = 60;
    private static final int LONGEST_FIX = 400;

    private FindingText() {}

    static String of(Finding finding, Style style) {
        Severity severity = finding.code().severity();
        String number = Integer.toString(finding.source().line(finding.span().start()));
        String margin = " ".repeat(number.length());
        var text = new StringBuilder()
                .append(style.severity(
                        severity, severity.id() + "[" + finding.code().id() + "]"))
                .append(style.bold(": " + Excerpt.printable(finding.message())) + "\n")
                .append(margin + style.faint("--> ") + Excerpt.printable(finding.place()) + "\n");
        if (!finding.source().text().isEmpty()) {
            String file = finding.source().text();
            Span line = finding.source().lineAround(finding.span().start());
            int start = Math.min(finding.span().start(), line.end());
            int end = Math.min(Math.min(finding.span().end(), line.end()), start + MARKED);
            String before = (start - line.start() > BEFORE ? "..." : "")
                    + shown(file, Math.max(line.start(), start - BEFORE), start);
            String marked = shown(file, start, end);
            String after =
                    shown(file, end, Math.min(line.end(), end + AFTER)) + (line.end() - end > AFTER ? "..." : "");
            text.append(style.faint(margin + " |") + "\n")
                    .append(style.faint(number + " | ") + before + marked + after + "\n")
                    .append(style.faint(margin + " | ") + " ".repeat(Style.width(before)))
                    .append(style.severity(severity, "^".repeat(Math.max(1, Style.width(marked)))) + "\n");
        }
        String fix = finding.fix();
        if (fix != null && fix.length() <= LONGEST_FIX) {
            String lines = fix.lines().map(Excerpt::printable).collect(Collectors.joining("\n" + margin + "   "));
            text.append(
                    style.faint(margin + " = ") + style.bold("fix: ") + (fix.isEmpty() ? "remove it" : lines) + "\n");
        }
        return text.toString();
    }

    private static String shown(String file, int from, int to) {
        return Excerpt.printable(file.substring(from, to).replace('\t', ' '));
    }
}
