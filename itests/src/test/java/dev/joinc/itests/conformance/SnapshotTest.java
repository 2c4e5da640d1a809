package dev.joinc.itests.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.joinc.CompiledExtraction;
import dev.joinc.Dialect;
import dev.joinc.Joinc;
import dev.joinc.Query;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.Counter;
import dev.joinc.extractor.DataReport;
import dev.joinc.extractor.ExtractorFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each case's SQL in all dialects, side by side. After a deliberate change, run with -Djoinc.updateSnapshots and read
 * the diff.
 */
class SnapshotTest {
    private static final int LONGEST = 1500;

    @TestFactory
    Stream<DynamicTest> sqlIsAsReviewed() {
        return CaseFile.all().stream()
                .map(file -> dynamicTest(file.name(), () -> {
                    var text = new StringBuilder(
                            "-- White space is folded, \"~\" marks the bound form, and a cast's case shows"
                                    + " the cast alone.\n");
                    for (Case test : file.cases()) {
                        text.append("\n-- ")
                                .append(test.name().replace('\n', ' '))
                                .append('\n');
                        for (Dialect dialect : Dialect.values()) {
                            text.append(file.applies(test, dialect) ? lines(file, test, dialect) : "");
                        }
                    }
                    Path snapshot = Path.of("src/test/resources/snapshots", file.name() + ".txt");
                    if (Boolean.getBoolean("joinc.updateSnapshots")) {
                        Files.writeString(snapshot, text);
                    }
                    assertThat(snapshot).usingCharset(UTF_8).hasContent(text.toString());
                }));
    }

    private static String lines(CaseFile file, Case test, Dialect dialect) throws InvalidInput, ExtractorFailure {
        CompiledExtraction compiled = Joinc.forDialect(dialect)
                .withCatalog(Engine.declared(file.tables(), dialect))
                .compile(test.extraction());
        String label = "%-9s".formatted(dialect.id());
        if (test.table().startsWith("CAST")) {
            var equation = (Condition.Compare) ((Condition.Or) compiled.plan().filter())
                    .terms()
                    .get(0)
                    .conjuncts()
                    .get(0);
            var cast = new Selection(
                    new Selection.Values(List.of(equation.left())),
                    List.of(compiled.plan().source()),
                    Condition.none(),
                    null);
            return label
                    + fold(compiled.bind(cast, Map.of(), null)
                            .sql()
                            .replaceAll("^SELECT|\\sFROM .*$|.CAST[0-9]+.\\.", ""))
                    + "\n";
        }
        Query query = test.bind(compiled);
        String bound = query.binds().isEmpty()
                ? ""
                : "       ~ " + fold(query.sql().replaceFirst("(?s).*?WHERE", "... WHERE") + " " + query.binds())
                        + "\n";
        return label + fold(query.inlinedSql()) + "\n" + bound
                + (test.settings().containsKey("check") ? counts(compiled) : "");
    }

    private static String counts(CompiledExtraction compiled) throws ExtractorFailure {
        var lines = new StringBuilder();
        Counter printing = selection -> lines.append("   check "
                        + fold(compiled.bind(selection, Map.of(), null).inlinedSql()) + "\n")
                .length();
        DataReport.count("", compiled.plan(), Load.FULL, printing, List.of());
        return lines.toString();
    }

    /** The calendar pattern has a test of its own. Of a very long text, the ends and a hash are kept. */
    private static String fold(String sql) {
        String line = sql.replaceAll("\\(\\(\\[1-9]\\[0-9]\\{3}.*?0229\\)", "<calendar>")
                .replaceAll("\\s*\n\\s*", " ")
                .strip();
        return line.length() <= LONGEST
                ? line
                : line.substring(0, 160) + " <" + line.length() + " characters, hash " + line.hashCode() + "> "
                        + line.substring(line.length() - 100);
    }
}
