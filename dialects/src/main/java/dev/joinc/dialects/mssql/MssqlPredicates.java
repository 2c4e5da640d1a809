package dev.joinc.dialects.mssql;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.dialects.PredicateWriter;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;
import dev.joinc.dialects.ValueWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** SQL Server's predicates. */
final class MssqlPredicates extends PredicateWriter {
    private final ValueWriter values;
    private final boolean hasOpenJson;

    MssqlPredicates(SqlDialect dialect, ValueWriter values, boolean hasOpenJson) {
        super(dialect, dialect.functions(), values);
        this.values = values;
        this.hasOpenJson = hasOpenJson;
    }

    /**
     * Many thousands of list items exhaust the optimiser, so they travel as one JSON text. Its items would have the
     * database's collation, which conflicts with a column's own. The COLLATE stands outside WITH, whose documented
     * syntax has none.
     *
     * @see <a href="https://github.com/dotnet/efcore/issues/32147">The conflict</a>
     */
    @Override
    protected @Nullable Field<?> longList(List<Expression.Constant> constants, Expression subject) {
        List<Object> items = constants.stream().map(Expression.Constant::value).toList();
        String itemType = hasOpenJson ? JsonList.itemType(items, subject.type()) : null;
        if (itemType == null) {
            return null;
        }
        String collate = subject.columns()
                .flatMap(column -> Stream.ofNullable(column.type().collation()))
                .filter(collation -> subject.type().isText())
                .findFirst()
                .map(collation -> " COLLATE " + collation)
                .orElse("");
        var json =
                new Expression.Constant(JsonList.of(items), ColumnType.text(ColumnType.UNSTATED, true), Place.NOWHERE);
        return Sql.of(
                "SELECT v{0} FROM OPENJSON({1}) WITH (v {2} '$')",
                Sql.verbatim(collate), values.write(json), Sql.verbatim(itemType));
    }
}
