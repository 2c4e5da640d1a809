package dev.joinc.compiler.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query: the rows of one table that pass a filter and some joins to further scans.
 *
 * @param limit the most rows to return, or null
 */
public record Scan(
        Source source,
        Selection selection,
        Condition filter,
        List<Join> joins,
        @Nullable Long limit) {
    /** All columns of the rows that pass a filter. */
    public static Scan of(Source source, Condition filter) {
        return new Scan(source, new Values(List.of()), filter, List.of(), null);
    }

    /** These values of the same rows. */
    public Scan select(List<? extends Expression> expressions) {
        return returning(new Values(expressions));
    }

    /** The number of the same rows. */
    public Scan count() {
        return returning(new Count());
    }

    /** Another selection for the same rows. */
    public Scan returning(Selection other) {
        return new Scan(source, other, filter, joins, limit);
    }

    /** Only the rows that also pass a condition. */
    public Scan where(Condition further) {
        return new Scan(source, selection, Condition.all(filter, further), joins, limit);
    }

    /** Only the rows that also pass some joins. */
    public Scan joining(List<Join> further) {
        if (joins.isEmpty()) {
            return new Scan(source, selection, filter, List.copyOf(further), limit);
        }
        var all = new ArrayList<>(joins);
        all.addAll(further);
        return new Scan(source, selection, filter, List.copyOf(all), limit);
    }

    /** At most so many of the rows, or all for null. */
    public Scan limitedTo(@Nullable Long rows) {
        return new Scan(source, selection, filter, joins, rows);
    }

    /** The tables whose rows are combined: its own, and those of its inner joins. */
    public List<Source> sources() {
        if (joins.isEmpty()) {
            return List.of(source);
        }
        var sources = new ArrayList<Source>(1);
        sources.add(source);
        for (Join join : joins) {
            if (join.kind() == Join.Kind.INNER) {
                sources.addAll(join.parent().sources());
            }
        }
        return sources;
    }

    /** The filter and the joins, as one condition on the rows of the {@link #sources()}. */
    public Condition condition() {
        return joins.isEmpty() ? filter : Condition.all(conjuncts());
    }

    /** The same, as the conditions that must each hold. */
    public List<Condition> conjuncts() {
        List<Condition> own = filter.conjuncts();
        var terms = new ArrayList<Condition>(own.size() + joins.size());
        terms.addAll(own);
        for (Join join : joins) {
            terms.addAll(join.conjuncts());
        }
        return terms;
    }

    /** A join to a further scan, whose filter relates the two tables. */
    public record Join(Kind kind, Scan parent) {
        /** What a join does with a row of its child. */
        public enum Kind {
            /** Keeps it once if it has a parent. */
            SEMI,
            /** Keeps it if it has none. */
            ANTI,
            /** Repeats it for each parent. Only counts of pairs use this. */
            INNER
        }

        private List<Condition> conjuncts() {
            return switch (kind) {
                case SEMI -> List.of(new Condition.Exists(parent));
                case ANTI -> List.of(new Condition.Not(new Condition.Exists(parent)));
                case INNER -> parent.conjuncts();
            };
        }
    }

    /** What a scan returns. */
    public sealed interface Selection {
        /** Calls the visitor's method for this kind of selection. */
        <R> R accept(Visitor<R> visitor);

        /**
         * Has a method for each kind of selection.
         *
         * @param <R> what is made of a selection
         */
        interface Visitor<R> {
            R values(Values values);

            R count(Count count);

            R greatest(Greatest greatest);

            R distinct(Distinct distinct);

            R forDriver(ForDriver columns);

            R sample(Sample sample);
        }
    }

    /** These values of each row, or all columns if the list is empty. They are bound. */
    public record Values(List<? extends Expression> expressions) implements Selection {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    /** The number of rows. */
    public record Count() implements Selection {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.count(this);
        }
    }

    /** The greatest value of a bound expression. */
    public record Greatest(Expression value) implements Selection {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.greatest(this);
        }
    }

    /** Each value of a bound expression once. */
    public record Distinct(Expression value) implements Selection {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    /** These values, with each column in a form that the database's driver gives exactly and always alike. */
    public record ForDriver(List<? extends Expression> columns) implements Selection {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.forDriver(this);
        }
    }

    /**
     * These columns of a random share of the rows, in the database's order.
     *
     * @param perMillion the share; a million means all rows
     * @param byBlocks whether the table is a stored one, so that the database may skip whole blocks of it
     */
    public record Sample(List<Expression.Column> columns, int perMillion, boolean byBlocks) implements Selection {
        /** The share that leaves no row out. */
        public static final int ALL = 1_000_000;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sample(this);
        }
    }
}
