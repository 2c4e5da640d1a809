package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Spelling;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Operand;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the columns and casts of one text. A null result means that a mistake has been reported. */
final class Expressions {
    private final Context context;
    private final Scope scope;
    private final Field field;

    Expressions(Context context, Scope scope, Field field) {
        this.context = context;
        this.scope = scope;
        this.field = field;
    }

    /** The column that an operand names or casts, if it does. */
    static Operand.@Nullable Column columnOf(Operand operand) {
        Operand inner =
                operand instanceof Operand.Call call && !call.arguments().isEmpty()
                        ? call.arguments().get(0)
                        : operand;
        return inner instanceof Operand.Column column ? column : null;
    }

    @Nullable
    Expression check(Operand operand) {
        if (operand instanceof Operand.Column column) {
            return column(column);
        }
        return operand instanceof Operand.Call call ? cast(call) : null;
    }

    /** Compares two expressions of the same kind. */
    Condition compare(Expression left, Operand leftText, Operator operator, Expression right, Operand rightText) {
        boolean comparable = isComparable(left, leftText);
        comparable &= isComparable(right, rightText);
        ColumnType first = left.type();
        ColumnType second = right.type();
        if (comparable && !areOfOneKind(first, second)) {
            boolean castLeft = first.isText()
                    ? second.kind() != Kind.UUID
                    : first.kind() == Kind.UUID || (first.isNumber() && second.isDate());
            Operand toCast = castLeft ? leftText : rightText;
            String fix = toCast instanceof Operand.Column
                    ? castTo(castLeft ? second : first, toCast.span().in(field.text()))
                    : null;
            field.report(
                    Code.INCOMPATIBLE_TYPES,
                    toCast.span(),
                    excerpt(leftText) + " is " + first.description() + " and " + excerpt(rightText) + " is "
                            + second.description() + ". Cast one to the other's type.",
                    fix);
        }
        return aligned(left, operator, right);
    }

    static boolean areOfOneKind(ColumnType first, ColumnType second) {
        if (first.isUnknown() || second.isUnknown()) {
            return true;
        }
        return first.kind() == second.kind()
                || (first.isText() && second.isText())
                || (first.isNumber() && second.isNumber())
                || (first.isDate() && second.isDate());
    }

    /** Makes explicit the conversions that sessions or databases would otherwise choose differently. */
    static Condition aligned(Expression left, Operator operator, Expression right) {
        return new Condition.Compare(aligned(left, right.type()), operator, aligned(right, left.type()));
    }

    boolean isComparable(Expression expression, Operand written) {
        if (expression.type().kind() == Kind.LARGE_TEXT) {
            field.report(
                    Code.INCOMPATIBLE_TYPES,
                    written.span(),
                    excerpt(written) + " is a large object, which this database can test only with LIKE and IS NULL.");
            return false;
        }
        return true;
    }

    private static Expression aligned(Expression side, ColumnType other) {
        ColumnType type = side.type();
        if (type.kind() == Kind.ZONED && other.isDate() && other.kind() != Kind.ZONED) {
            return new Expression.InUtc(side);
        }
        return type.isNumber() && type.kind() != Kind.FLOAT && other.kind() == Kind.FLOAT
                ? new Expression.ToFloat(side)
                : side;
    }

    private @Nullable String castTo(ColumnType type, String column) {
        if (type.isDate()) {
            return "CAST_TO_DATETIME(" + column + ", '" + dateFormatGuess() + "')";
        } else if (type.isNumber()) {
            return (type.kind() == Kind.INTEGER ? "CAST_TO_INT(" : "CAST_TO_FLOAT(") + column + ")";
        }
        return type.isText() ? "CAST_TO_STRING(" + column + ")" : null;
    }

    private String dateFormatGuess() {
        return context.textDates == null ? "yyyymmdd" : context.textDates.text();
    }

    private Expression.@Nullable Column column(Operand.Column column) {
        List<Operand.Name> path = column.path();
        Operand.Name name = path.get(path.size() - 1);
        if (path.size() == 1) {
            return context.resolver.column(scope.home(), name, field);
        }
        Operand.Name tableName = path.get(path.size() - 2);
        if (path.size() > 2 || column.spaced()) {
            String fix = tableName.span().in(field.text()) + "." + name.span().in(field.text());
            if (path.size() > 2) {
                field.report(
                        Code.SCHEMA_IN_NAME,
                        column.span(),
                        "Write the table and the column without a schema: all tables are in the extraction's schema.",
                        fix);
            } else {
                field.report(
                        Code.SPACE_AROUND_DOT,
                        column.span(),
                        "No space may stand next to the dot between a table and its column.",
                        fix);
            }
        }
        ChainTable table = scope.table(tableName, field);
        return table == null ? null : context.resolver.column(table, name, field);
    }

    private @Nullable Expression cast(Operand.Call call) {
        CastFunction function = CastFunction.named(call.function().text());
        List<Operand> arguments = call.arguments();
        if (function == null) {
            String closest = Spelling.closest(
                    call.function().text(),
                    Stream.of(CastFunction.values()).map(Enum::name).toList());
            field.report(
                    Code.SYNTAX,
                    call.function().span(),
                    "There is no function " + Excerpt.of(call.function().text())
                            + ", only CAST_TO_INT, CAST_TO_FLOAT, CAST_TO_STRING and CAST_TO_DATETIME.",
                    closest);
            return null;
        } else if (arguments.stream().anyMatch(Operand.Broken.class::isInstance)) {
            return null;
        } else if (arguments.isEmpty() || arguments.size() > 2 || !(arguments.get(0) instanceof Operand.Column)) {
            field.report(Code.SYNTAX, call.span(), function + " takes one column and, after a comma, a format.");
            return null;
        }
        Expression.Column column = column((Operand.Column) arguments.get(0));
        String format = null;
        if (arguments.size() == 2) {
            if (!(arguments.get(1) instanceof Operand.Text text)
                    || !text.parameters().isEmpty()) {
                field.report(
                        Code.INVALID_FORMAT,
                        arguments.get(1).span(),
                        "A format is a text in single quotes, without parameters.");
                return null;
            }
            format = text.parts().get(0);
        }
        // A format is checked even if the column is wrong, because the two mistakes are independent.
        var input = column != null ? column : new Expression.Column(scope.home().source(), "", ColumnType.UNKNOWN);
        try {
            Expression result = function.apply(input, format, context.textDates);
            if (column != null) {
                noteUse(function, column, format, result, call);
            }
            return column == null ? null : result;
        } catch (Mistake mistake) {
            report(mistake, function, call);
            return null;
        }
    }

    private void report(Mistake mistake, CastFunction function, Operand.Call call) {
        Diagnostic found = mistake.at(field.path(), call.span());
        if (found.code() == Code.INVALID_FORMAT) {
            field.report(found.code(), call.arguments().get(1).span(), found.message());
        } else if (found.code() == Code.MISSING_FORMAT) {
            String format = function == CastFunction.CAST_TO_STRING ? "0.00" : dateFormatGuess();
            String fix = function + "(" + call.arguments().get(0).span().in(field.text()) + ", '" + format + "')";
            field.report(found.code(), call.span(), found.message(), fix);
        } else {
            context.findings.add(found);
        }
    }

    private void noteUse(
            CastFunction function,
            Expression.Column column,
            @Nullable String format,
            Expression result,
            Operand.Call call) {
        if (result instanceof Expression.Column) {
            return;
        }
        if (column.type().isUnknown() && context.target != null) {
            field.report(
                    Code.ASSUMED_TYPE,
                    call.span(),
                    "Without a catalog, " + Excerpt.of(column.name()) + " is taken for "
                            + function.assumption(format, context.textDates) + ". Give a catalog to be sure.");
        }
        if (canGiveNull(result)) {
            String label = function + "(" + column.name() + (format == null ? "" : ", '" + format + "'") + ")";
            context.noteCast(result, label, field.path(), call.span());
        }
        ChainTable child = scope.child();
        ChainTable table =
                child != null && child.source().alias().equals(column.source().alias()) ? child : scope.home();
        if (context.findings.wantsAdvice() && table.hasInKey(column.name())) {
            field.report(
                    Code.CAST_ON_KEY,
                    call.span(),
                    Excerpt.of(column.name()) + " is part of the key of " + Excerpt.of(table.name())
                            + ", and under a cast its index cannot be used. Leave it bare, and cast or rewrite"
                            + " the other side.");
        }
    }

    private static boolean canGiveNull(Expression expression) {
        return expression instanceof Expression.ReadInteger
                || expression instanceof Expression.ReadFloat
                || expression instanceof Expression.ReadDate
                || expression instanceof Expression.ToDecimal
                || (expression instanceof Expression.Conversion conversion && canGiveNull(conversion.input()));
    }

    private String excerpt(Operand operand) {
        return Excerpt.of(operand.span().in(field.text()));
    }
}
