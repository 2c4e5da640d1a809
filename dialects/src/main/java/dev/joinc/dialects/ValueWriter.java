package dev.joinc.dialects;

import dev.joinc.compiler.plan.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;

/** Writes the values that the predicates of one statement compare with: as markers while the database takes more. */
public final class ValueWriter {
    /** Some SQL consoles refuse very long lines. */
    private static final int VALUES_PER_LINE = 10;

    /** Until the text is whole, a marker is its bind's number between two of these, which no name or value may hold. */
    private static final char MARK = '\0';

    private final SqlDialect dialect;
    private final int mostBinds;
    private final List<Bind> binds = new ArrayList<>();
    private boolean ranOut;

    /** What stands behind a marker: the value for the driver, and the constant that it comes from. */
    record Bind(Expression.Constant constant, Object value) {}

    /**
     * The text of a statement, and the binds in the order of its markers.
     *
     * @param complete whether every value that could have a marker has one
     */
    record Rendered(String sql, List<Bind> binds, boolean complete) {}

    ValueWriter(SqlDialect dialect, int mostBinds) {
        this.dialect = dialect;
        this.mostBinds = mostBinds;
    }

    /** A constant, as a marker or a literal. */
    public Field<?> write(Expression.Constant constant) {
        return write(constant, constant.value());
    }

    /** Another form of a constant's value, such as a pattern as this database reads it. */
    Field<?> write(Expression.Constant constant, Object value) {
        SqlDialect.BindValue bound = mostBinds == 0 ? null : dialect.bindValueOrNull(value, constant.type());
        ranOut |= bound != null && binds.size() == mostBinds;
        if (bound == null || ranOut) {
            return Sql.verbatim(dialect.literal(value, constant.type()));
        }
        String marker = "" + MARK + binds.size() + MARK;
        binds.add(new Bind(constant, bound.value()));
        return Sql.verbatim(bound.template().replace("{0}", marker));
    }

    /** Constants as literals. However many they are, they make one part of the query. */
    Field<?> literals(List<Expression.Constant> constants, String prefix) {
        var text = new StringBuilder(constants.size() * 16);
        for (int i = 0; i < constants.size(); i++) {
            Expression.Constant constant = constants.get(i);
            text.append(i == 0 ? "" : i % VALUES_PER_LINE == 0 ? ",\n    " : ", ")
                    .append(prefix)
                    .append(dialect.literal(constant.value(), constant.type()));
        }
        return Sql.verbatim(text.toString());
    }

    /** The items of a list, a few on each line. */
    static Field<?> list(List<Field<?>> items) {
        var lines = new ArrayList<Field<?>>();
        for (int from = 0; from < items.size(); from += VALUES_PER_LINE) {
            lines.add(Sql.joined(", ", items.subList(from, Math.min(items.size(), from + VALUES_PER_LINE))));
        }
        return lines.size() == 1 ? lines.get(0) : Sql.joined(",\n    ", lines);
    }

    /** Makes a statement of a text that holds values which this writer has written, each in any place and number. */
    Rendered resolve(String text) {
        if (binds.isEmpty()) {
            return new Rendered(text, List.of(), !ranOut);
        }
        var sql = new StringBuilder(text.length());
        var inOrder = new ArrayList<Bind>(binds.size());
        int from = 0;
        for (int mark = text.indexOf(MARK); mark >= 0; mark = text.indexOf(MARK, from)) {
            sql.append(text, from, mark).append('?');
            from = text.indexOf(MARK, mark + 1) + 1;
            inOrder.add(binds.get(Integer.parseInt(text, mark + 1, from - 1, 10)));
        }
        return new Rendered(sql.append(text, from, text.length()).toString(), inOrder, !ranOut);
    }
}
