package dev.joinc.extractor;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.values.Values;
import dev.joinc.config.Origin;
import dev.joinc.grammar.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the greatest, the least or all distinct values of a column, as a parameter type reads them. */
final class Tracker {
    /** What a folder's state calls the cursor. */
    static final String CHANGE_DATE = "changeDate";

    private final String key;
    private final Origin.Aggregate aggregate;
    private final Parameter.Type type;
    private final Expression.Column column;
    private final @Nullable DateFormat textDates;

    /** Whether cells sort as text the way their values do, so that most need not be parsed. */
    private final boolean textSorts;

    private final Set<String> listed = new LinkedHashSet<>();
    private @Nullable Object best;
    private @Nullable String bestCell;

    Tracker(Origin.Aggregate aggregate, Parameter.Type type, Expression.Column column, @Nullable DateFormat textDates) {
        this(key(aggregate, type, column.name()), aggregate, type, column, textDates);
    }

    private Tracker(
            String key,
            Origin.Aggregate aggregate,
            Parameter.Type type,
            Expression.Column column,
            @Nullable DateFormat textDates) {
        this.key = key;
        this.aggregate = aggregate;
        this.type = type;
        this.column = column;
        this.textDates = type == Parameter.Type.DATE && column.type().isText() ? textDates : null;
        this.textSorts = this.textDates == null
                ? column.type().isDate() && column.type().kind() != ColumnType.Kind.ZONED
                : this.textDates.sortsAsText();
    }

    static Tracker ofChangeDate(Expression.Column column, @Nullable DateFormat textDates) {
        Parameter.Type type = column.type().isNumber() ? Parameter.Type.FLOAT : Parameter.Type.DATE;
        return new Tracker(CHANGE_DATE, Origin.Aggregate.MAX, type, column, textDates);
    }

    /** What a folder's state calls a parameter's values. */
    static String key(Origin.Aggregate aggregate, Parameter.Type type, String column) {
        return (aggregate + " " + type + " ").toLowerCase(Locale.ROOT) + column;
    }

    /** Why a column cannot supply values of a type, or null. */
    static @Nullable String mismatch(Origin origin, Parameter.Type type, ColumnType column, boolean hasTextDates) {
        boolean fits = switch (type) {
            case DATE -> column.isDate() || (column.isText() && hasTextDates);
            case INT, FLOAT -> column.isNumber() || column.isText();
            // As text, 9 would be greater than 10.
            case STRING -> !column.isNumber() || origin.aggregate() == Origin.Aggregate.LIST;
        };
        String hint = column.isText() ? " Say how its dates are written with `textDates`." : "";
        return fits ? null : "is " + column.description() + ", which does not fit the parameter's type." + hint;
    }

    String key() {
        return key;
    }

    Expression.Column column() {
        return column;
    }

    /** Takes a cell of the output. One that is no value of the type, such as an unset date, is passed over. */
    void see(@Nullable String cell) {
        if (cell == null
                || cell.equals(bestCell)
                || (textSorts && bestCell != null && !beats(cell.compareTo(bestCell)))) {
            return;
        }
        Object value = textDates == null ? read(cell) : textDates.read(cell).orElse(null);
        if (value != null && add(value)) {
            bestCell = cell;
        }
    }

    /** Takes what {@link #values} gave earlier. */
    void resume(List<String> values) {
        values.stream().map(this::read).filter(Objects::nonNull).forEach(this::add);
    }

    /** The result as texts that the parameter type reads back exactly; none if there was no value. */
    List<String> values() {
        return best == null ? List.copyOf(listed) : List.of(Values.print(best));
    }

    private boolean add(Object value) {
        if (aggregate == Origin.Aggregate.LIST) {
            // One value past the limit is enough to have the list refused where it is used.
            if (listed.size() <= Limits.LIST_VALUES) {
                listed.add(Values.print(value));
            }
            return false;
        } else if (best != null && !beats(Values.compare(value, best))) {
            return false;
        }
        best = value;
        return true;
    }

    private boolean beats(int order) {
        return aggregate == Origin.Aggregate.MAX ? order > 0 : order < 0;
    }

    private @Nullable Object read(String text) {
        try {
            return type.read(text);
        } catch (Mistake noValue) {
            return null;
        }
    }
}
