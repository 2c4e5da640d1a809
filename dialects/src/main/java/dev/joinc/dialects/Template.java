package dev.joinc.dialects;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Check;
import dev.joinc.compiler.plan.Selection;
import dev.joinc.compiler.plan.ValueTest;
import dev.joinc.compiler.values.Settler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rendered statement with gaps for its tests of values. Filling it involves neither the parser nor jOOQ. */
public final class Template {
    private static final int USUAL_TEST_LENGTH = 80;
    private final SqlDialect dialect;
    private final List<Gap> gaps;
    private final String end;
    private final int capacity;

    /**
     * A test and the text before it.
     *
     * @param settled its final form if no parameter affects that
     */
    private record Gap(
            String before,
            ValueTest test,
            ValueWriter.Subject subject,
            @Nullable Check settled) {}

    private Template(SqlDialect dialect, List<Gap> gaps, String end, int capacity) {
        this.dialect = dialect;
        this.gaps = gaps;
        this.end = end;
        this.capacity = capacity;
    }

    /** Renders a selection from a valid plan. */
    public static Template of(Selection selection, SqlDialect dialect, @Nullable DateFormat textDates) {
        var tests = new ArrayList<ValueTest>();
        String skeleton = new Skeleton(dialect, tests).render(selection);
        Settler constants = Settler.ofConstants(textDates, dialect);
        var gaps = new ArrayList<Gap>(tests.size());
        int from = 0;
        for (ValueTest test : tests) {
            int offset = skeleton.indexOf(Skeleton.GAP, from);
            var subject = test instanceof ValueTest.OfSubject tested
                    ? new ValueWriter.Subject(
                            dialect.sql(tested.subject()), tested.subject().type())
                    : new ValueWriter.Subject("", ColumnType.UNKNOWN);
            gaps.add(new Gap(
                    skeleton.substring(from, offset),
                    test,
                    subject,
                    test.isConstant() ? constants.settle(test) : null));
            from = offset + 1;
        }
        return new Template(
                dialect, gaps, skeleton.substring(from), skeleton.length() + USUAL_TEST_LENGTH * gaps.size());
    }

    /** Settles the tests that depend on parameters, and writes the bound statement. */
    public Filled fill(Settler settler) {
        var checks = new Check[gaps.size()];
        for (int i = 0; i < checks.length; i++) {
            Gap gap = gaps.get(i);
            checks[i] = gap.settled() != null ? gap.settled() : settler.settle(gap.test());
        }
        return new Filled(checks);
    }

    private ValueWriter write(Check[] checks, int mostBinds) {
        var out = new ValueWriter(dialect, mostBinds, capacity);
        for (int i = 0; i < checks.length; i++) {
            Gap gap = gaps.get(i);
            out.append(gap.before());
            out.check(gap.subject(), checks[i]);
        }
        out.append(end);
        return out;
    }

    /** The statement for one set of values. */
    public final class Filled {
        private final Check[] checks;
        private final String sql;
        private final List<Object> binds;

        private Filled(Check[] checks) {
            this.checks = checks;
            ValueWriter bound = write(checks, dialect.mostBinds());
            this.sql = bound.sql();
            this.binds = bound.binds();
        }

        /** The text with markers. */
        public String sql() {
            return sql;
        }

        /** The markers' values. */
        public List<Object> binds() {
            return binds;
        }

        /** The text with literals. */
        public String inlinedSql() {
            return binds.isEmpty() ? sql : write(checks, 0).sql();
        }
    }
}
