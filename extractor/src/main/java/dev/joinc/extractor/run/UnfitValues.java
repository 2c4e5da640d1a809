package dev.joinc.extractor.run;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.DataReport;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.read.UnitReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Counts the values that do not fit {@code types}. No database knows joinc's rules for those, so the columns are read. */
final class UnfitValues {
    private UnfitValues() {}

    static List<DataReport.TypeFacts> count(Run run, TablePlan table) throws InvalidInput, ExtractorFailure {
        List<Conversion> typed = table.types().conversions().stream()
                .filter(each -> table.types().chosen().contains(each.column())
                        && !each.type().equals(OutputType.TEXT))
                .toList();
        if (typed.isEmpty()) {
            return List.of();
        }
        List<String> names = typed.stream().map(Conversion::column).toList();
        // The rows of a calculation view depend on the columns that are read. Any key will do for its pseudonyms.
        List<Expression.Column> read = table.written().stream()
                .filter(column -> names.contains(column.name()) || table.isCalculationView())
                .toList();
        int[] positions = names.stream()
                .mapToInt(read.stream().map(Expression.Column::name).toList()::indexOf)
                .toArray();
        long[] values = new long[typed.size()];
        long[] unfit = new long[typed.size()];
        ReadUnit unit = new Queries(table, Map.of(), run.reporter()::warn)
                .all(read, table.plan().limit());
        try {
            new UnitReader(
                            run.database(),
                            UUID.randomUUID().toString(),
                            run.options().fetchSize())
                    .read(
                            unit,
                            row -> {
                                for (int i = 0; i < positions.length; i++) {
                                    values[i] += row.get(positions[i]) == null ? 0 : 1;
                                    unfit[i] += typed.get(i).isUnfit(row.get(positions[i])) ? 1 : 0;
                                }
                            },
                            rows -> {});
        } catch (IOException impossible) {
            throw new IllegalStateException("Counting writes no file", impossible);
        }
        return IntStream.range(0, typed.size())
                .mapToObj(i -> new DataReport.TypeFacts(
                        names.get(i),
                        typed.get(i).type().toString(),
                        values[i],
                        unfit[i],
                        typed.get(i).orNull()))
                .toList();
    }
}
