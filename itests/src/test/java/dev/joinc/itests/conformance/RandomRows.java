package dev.joinc.itests.conformance;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Random values from small pools, so that comparisons and joins often match. Text avoids what depends on a collation.
 */
final class RandomRows {
    static final Map<String, String> COLUMNS = ExtractorChecks.columns(
            "ID",
            "int",
            "K",
            "int",
            "S",
            "text(10)",
            "N",
            "decimal(12,3)",
            "D",
            "date",
            "TS",
            "timestamp",
            "TD",
            "text(8)",
            "XN",
            "text(40)",
            "XD",
            "text(40)");

    /** The format in which the column XD is mostly written. */
    final List<String> dateFormat;

    private final Random random;

    RandomRows(Random random) {
        this.random = random;
        this.dateFormat = dateFormat();
    }

    Fixture table(String name) {
        var rows = new ArrayList<List<String>>();
        for (int id = 1; id <= 25; id++) {
            var row = new ArrayList<>(List.of(String.valueOf(id)));
            String textDate = random.nextInt(8) == 0 ? "00000000" : DateTimeFormatter.BASIC_ISO_DATE.format(time());
            Stream.of(
                            random.nextInt(6),
                            word(),
                            number(),
                            time().toLocalDate(),
                            time(),
                            textDate,
                            spoil(numeral()),
                            spoil(Reference.print(time(), dateFormat)))
                    .forEach(value -> row.add(random.nextInt(8) == 0 ? null : value.toString()));
            rows.add(row);
        }
        return new Fixture(name, COLUMNS, rows);
    }

    String word() {
        return pick("A", "AB", "ABC", "B", "BA", "A_", "[A]", "A%", "A!B", "A'B", "A\\");
    }

    BigDecimal number() {
        return new BigDecimal(
                pick("0", "1", "2", "2.5", "-2.5", "0.125", "-0.004", "42", "1234.5", "1234567.995", "3"));
    }

    LocalDateTime time() {
        LocalDate day = LocalDate.parse(
                pick("2024-02-28", "2024-02-29", "2024-03-01", "2024-03-31", "1999-12-31", "2000-02-29", "2024-10-27"));
        return day.atTime(LocalTime.parse(pick("00:00", "00:00", "02:30", "12:00", "23:59:59.999", "13:45:07.25")));
    }

    /** A format whose fields stand in any order, with any separators. */
    List<String> dateFormat() {
        var day = new ArrayList<>(List.of(pick("yyyy", "yy"), pick("mm", "mon"), "dd"));
        Collections.shuffle(day, random);
        List<String> clock = List.of(pick("hh24", "hh12"), "mi", "ss", "ff3").subList(0, pick(0, 0, 2, 3, 4));
        var fields = new ArrayList<>(day);
        fields.addAll(random.nextBoolean() ? 0 : 3, clock);
        fields.addAll(clock.contains("hh12") ? List.of("am") : List.of());
        var elements = new ArrayList<String>();
        for (String field : fields) {
            elements.addAll(
                    elements.isEmpty() || random.nextInt(3) == 0
                            ? List.of(field)
                            : List.of(pick("-", "/", ".", ",", ":", " "), field));
        }
        return elements;
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String numeral() {
        return pick("", "", "-", "+", "00")
                + pick(
                        "1",
                        "2",
                        "42",
                        "2.5",
                        "2,5",
                        "1.234,5",
                        "1,234.5",
                        ".5",
                        "3.",
                        "1e2",
                        "25e-1",
                        "999999999999999999");
    }

    private String spoil(String text) {
        int at = random.nextInt(text.length());
        String other = pick("0", "1", "3", "9", "-", ".", ",", " ", "e", "x", "");
        return switch (random.nextInt(8)) {
            case 0, 1 -> text.substring(0, at) + other + text.substring(at + 1);
            case 2 -> text.substring(0, at) + other + text.substring(at);
            case 3 -> " " + text + " ";
            default -> text;
        };
    }
}
