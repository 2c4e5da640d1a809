package dev.joinc.spark;

import dev.joinc.Dialect;
import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Load;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.config.CatalogFile;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.LoadOrder;
import dev.joinc.dialects.Checksum;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.plan.TablePlans;
import dev.joinc.extractor.run.Run;
import dev.joinc.extractor.run.Stamp;
import java.io.Serializable;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an executor needs to compile a table as the driver has, so that it can ask for rows by keys that the driver never
 * sees. A plan itself cannot travel.
 *
 * @param indexes those through which tables must be read, by their schema and name
 * @param versions the columns of the row version; empty if the stamp is a checksum
 * @param expected what the driver has made of it
 */
record PortablePlan(
        SourceFile file,
        String output,
        Dialect dialect,
        String catalog,
        Clock clock,
        Map<String, String> indexes,
        Map<String, ColumnType> versions,
        List<Object> expected)
        implements Serializable {
    /** The queries of a table, and the values to read of each row: its columns, and then its stamp. */
    record Compiled(Queries queries, List<Expression> values) {
        private List<Object> outcome() {
            ReadUnit all = queries.all(values, null);
            return List.of(
                    queries.selection(),
                    all.query().text(),
                    all.columns(),
                    queries.table().types().conversions(),
                    queries.table().keyNames());
        }
    }

    static PortablePlan of(SourceFile file, Run run, Queries queries, Stamp stamp) {
        TablePlan table = queries.table();
        var indexes = new HashMap<String, String>();
        Stream.concat(
                        Stream.of(table.plan().source()),
                        table.plan().joins().stream().map(Plan.Join::parent))
                .forEach(source -> run.snapshot()
                        .keyIndexOf(source.schema(), source.table())
                        .ifPresent(index -> indexes.put(nameOf(source), index)));
        var versions = new LinkedHashMap<String, ColumnType>();
        for (Expression value : stamp.isChecksum() ? List.<Expression>of() : stamp.values()) {
            versions.put(((Expression.Column) value).name(), value.type());
        }
        return new PortablePlan(
                file,
                table.name(),
                run.database().dialect(),
                CatalogFile.write(run.snapshot().catalog()),
                run.snapshot().clock(),
                indexes,
                versions,
                compiled(queries, stamp.values()).outcome());
    }

    /** Nothing if the result differs from the driver's in any way. */
    Optional<Compiled> compile() throws InvalidInput {
        ExtractionFile parsed = file.parse();
        Catalog tables = CatalogFile.parse("catalog", catalog);
        TablePlan table = TablePlans.compile(
                        parsed.tables().stream()
                                .filter(each -> each.name().equals(output))
                                .map(each -> new LoadOrder.Step(parsed, each))
                                .toList(),
                        SqlDialect.of(dialect.rules(), tables)
                                .throughIndexes(source -> Optional.ofNullable(indexes.get(nameOf(source)))),
                        tables,
                        clock,
                        Load.FULL,
                        false,
                        warning -> {})
                .get(0);
        var stamp = new ArrayList<Expression>();
        versions.forEach((name, type) ->
                stamp.add(new Expression.Column(table.plan().source(), name, type, false, Place.NOWHERE)));
        if (versions.isEmpty() && table.compiled().checksum() instanceof Checksum.Supported checksum) {
            stamp.add(checksum.expression());
        }
        return Optional.of(compiled(new Queries(table, Map.of(), warning -> {}), stamp))
                .filter(result -> result.outcome().equals(expected));
    }

    private static Compiled compiled(Queries queries, List<Expression> stamp) {
        return new Compiled(
                queries,
                Stream.concat(queries.table().written().stream(), stamp.stream())
                        .toList());
    }

    private static String nameOf(Source source) {
        return source.schema() + "." + source.table();
    }
}
