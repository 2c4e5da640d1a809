package dev.joinc.spark;

import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.compiler.values.Values;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.plan.TablePlan;
import java.sql.Timestamp;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's filters into conditions that keep at least the same rows. Spark tests the rows again, so a source that
 * ignores letter case or padding does no harm. Any test that could keep fewer rows stays with Spark: the order of texts,
 * their inequality, floats, and every column whose values are not the stored ones.
 */
record Filters(TablePlan plan) {
    private static final Place PLACE = Place.of("filter");

    /** Before this year, Java's old date classes and its new ones can mean different days and offsets. */
    private static final int FIRST_PLAIN_YEAR = 1970;

    Optional<Condition> translate(Filter filter) {
        if (filter instanceof And and) {
            return both(and.left(), and.right()).map(Condition::all);
        } else if (filter instanceof Or or) {
            return both(or.left(), or.right()).map(Condition::any);
        } else if (filter instanceof IsNotNull test) {
            return column(test.attribute()).map(column -> new Predicate.IsNull(column, true));
        } else if (filter instanceof IsNull test) {
            // A date of zeros is read as NULL, but is not NULL to Oracle.
            return column(test.attribute())
                    .filter(column -> !column.type().isDate())
                    .map(column -> new Predicate.IsNull(column, false));
        } else if (filter instanceof In in) {
            return among(in.attribute(), in.values());
        } else if (filter instanceof EqualTo test) {
            return compare(test.attribute(), Operator.EQUAL, test.value());
        } else if (filter instanceof Not not && not.child() instanceof EqualTo test) {
            return compare(test.attribute(), Operator.NOT_EQUAL, test.value());
        } else if (filter instanceof LessThan test) {
            return compare(test.attribute(), Operator.LESS, test.value());
        } else if (filter instanceof LessThanOrEqual test) {
            return compare(test.attribute(), Operator.AT_MOST, test.value());
        } else if (filter instanceof GreaterThan test) {
            return compare(test.attribute(), Operator.GREATER, test.value());
        } else if (filter instanceof GreaterThanOrEqual test) {
            return compare(test.attribute(), Operator.AT_LEAST, test.value());
        }
        return Optional.empty();
    }

    private Optional<List<Condition>> both(Filter left, Filter right) {
        return translate(left).flatMap(first -> translate(right).map(second -> List.of(first, second)));
    }

    private Optional<Condition> compare(String attribute, Operator operator, @Nullable Object value) {
        return column(attribute)
                .filter(column -> operator == Operator.EQUAL || !column.type().isText())
                .flatMap(column -> constant(value).map(constant -> new Unbound.Compare(column, operator, constant)));
    }

    private Optional<Condition> among(String attribute, Object[] values) {
        List<Expression> items =
                Stream.of(values).flatMap(value -> constant(value).stream()).toList();
        return column(attribute)
                .filter(column -> !items.isEmpty() && items.size() == values.length)
                .map(column -> new Unbound.In(column, false, items));
    }

    /** Spark puts a name in backticks unless it is a plain one. */
    private Optional<Expression.Column> column(String attribute) {
        String name = attribute.startsWith("`")
                ? attribute.substring(1, attribute.length() - 1).replace("``", "`")
                : attribute;
        return IntStream.range(0, plan.written().size())
                .filter(i -> keepsItsValues(plan.types().conversions().get(i)))
                .mapToObj(plan.written()::get)
                .filter(column -> column.name().equals(name)
                        && !plan.plan().pseudonymized().contains(column))
                .findFirst();
    }

    private static boolean keepsItsValues(Conversion column) {
        Kind source = column.source().kind();
        return !column.orNull()
                && switch (column.type().kind()) {
                    case TEXT -> source == Kind.TEXT;
                    case INTEGER, BIGINT, DECIMAL -> source == Kind.INTEGER || source == Kind.DECIMAL;
                    case DATE -> source == Kind.DATE;
                    case TIMESTAMP -> source == Kind.TIMESTAMP;
                    case TIMESTAMPTZ -> source == Kind.ZONED;
                    case BOOLEAN, REAL, DOUBLE, BINARY -> false;
                };
    }

    private static Optional<Expression> constant(@Nullable Object given) {
        try {
            Object value = Values.of(given instanceof Timestamp instant ? instant.toInstant() : given);
            return given instanceof java.util.Date && Values.local(value).getYear() < FIRST_PLAIN_YEAR
                    ? Optional.empty()
                    : Optional.of(new Expression.Constant(value, PLACE));
        } catch (DiagnosticException noValue) {
            return Optional.empty();
        }
    }
}
