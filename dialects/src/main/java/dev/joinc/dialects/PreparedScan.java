package dev.joinc.dialects;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.bind.Binder;
import dev.joinc.compiler.bind.GivenInputs;
import dev.joinc.compiler.check.Diagnostics;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Unbound;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A scan that is ready for values. It keeps the text for the last few forms of values, so that binding again rarely
 * involves jOOQ. It is thread-safe.
 */
public final class PreparedScan {
    private static final int MOST_FORMS = 8;

    private final Scan scan;
    private final SqlDialect dialect;
    private final OpenParts parts;

    /** What these two fields hold is never changed, so a race only repeats the work. */
    private volatile List<Kept> kept = List.of();

    /** The latest new text. Most scans are bound once, so it is taken apart only when the scan is bound again. */
    private volatile @Nullable Fresh fresh;

    private record Fresh(Binding binding, ValueWriter.Rendered rendered) {}

    /** The text for one form. Each bind is a fixed value, or the {@link Slot} of one that varies. */
    private record Kept(List<Object> fixed, String sql, List<Object> binds) {}

    /** A place among the values of a form. */
    private record Slot(int index) {}

    /** Prepares a scan from a valid plan. */
    public PreparedScan(Scan scan, SqlDialect dialect) {
        this.scan = scan;
        this.dialect = dialect;
        this.parts = new OpenParts(scan);
    }

    /** A query that returns some columns of a table, or all for none, and no row. It serves to read their types. */
    public static String describe(Source table, List<String> columns, SqlDialect dialect) {
        Scan nothing = Scan.of(table, Condition.always(false))
                .select(columns.stream()
                        .map(name -> new Expression.Column(table, name, ColumnType.UNKNOWN, true, Place.NOWHERE))
                        .toList());
        var binder =
                new Binder(new GivenInputs(null, Map.of(), Map.of(), Clock.systemUTC()), null, dialect, found -> {});
        return new Renderer(dialect, new Binding(new OpenParts(nothing), binder), 0)
                .render(nothing)
                .sql();
    }

    /**
     * The statement for one set of values.
     *
     * @return null if the diagnostics, which are those that the binder reports to, then hold an error
     */
    public @Nullable Statement bind(Binder binder, Diagnostics diagnostics) {
        var binding = new Binding(parts, binder);
        if (diagnostics.hasErrors()) {
            return null;
        }
        Fresh latest = fresh;
        if (latest != null) {
            fresh = null;
            keep(latest.binding().form(dialect), latest.rendered());
        }
        List<Kept> texts = kept;
        if (!texts.isEmpty()) {
            StatementForm form = binding.form(dialect);
            for (Kept text : texts) {
                if (!form.large && text.fixed().equals(form.fixed)) {
                    return fill(text, form, binding);
                }
            }
        }
        ValueWriter.Rendered rendered = new Renderer(dialect, binding, dialect.mostBinds()).render(scan);
        fresh = new Fresh(binding, rendered);
        var binds = new Object[rendered.binds().size()];
        for (int i = 0; i < binds.length; i++) {
            binds[i] = rendered.binds().get(i).value();
        }
        return new Statement(rendered.sql(), binds, binding);
    }

    private void keep(StatementForm form, ValueWriter.Rendered rendered) {
        // Once the markers have run out, the text holds values that the form does not know.
        if (form.large || !(rendered.complete() || form.values.isEmpty())) {
            return;
        }
        var slots = new IdentityHashMap<Expression.Constant, Object>(form.constants.size());
        for (int i = 0; i < form.constants.size(); i++) {
            slots.put(form.constants.get(i), new Slot(i));
        }
        var binds = new ArrayList<Object>(rendered.binds().size());
        for (ValueWriter.Bind bind : rendered.binds()) {
            binds.add(slots.getOrDefault(bind.constant(), bind.value()));
        }
        var recent = new ArrayList<>(List.of(new Kept(form.fixed, rendered.sql(), binds)));
        List<Kept> earlier = kept;
        recent.addAll(earlier.subList(0, Math.min(earlier.size(), MOST_FORMS - 1)));
        kept = List.copyOf(recent);
    }

    private Statement fill(Kept text, StatementForm form, Binding binding) {
        var binds = new Object[text.binds().size()];
        for (int i = 0; i < binds.length; i++) {
            Object bind = text.binds().get(i);
            binds[i] = bind instanceof Slot slot ? form.values.get(slot.index()) : bind;
        }
        return new Statement(text.sql(), binds, binding);
    }

    /** The statement for one set of values. */
    public final class Statement {
        private final String sql;
        private final List<Object> binds;
        private final Binding binding;

        private Statement(String sql, Object[] binds, Binding binding) {
            this.sql = sql;
            this.binds = Collections.unmodifiableList(Arrays.asList(binds));
            this.binding = binding;
        }

        /** The text with markers. */
        public String sql() {
            return sql;
        }

        /** The markers' values. */
        public List<Object> binds() {
            return binds;
        }

        /** Gives each predicate that has waited for values, as it was written and as it is bound. */
        void forEachBound(BiConsumer<Unbound, Condition> action) {
            binding.forEach(action);
        }

        /** The text with literals. */
        public String inlinedSql() {
            return binds.isEmpty()
                    ? sql
                    : new Renderer(dialect, binding, 0).render(scan).sql();
        }
    }
}
