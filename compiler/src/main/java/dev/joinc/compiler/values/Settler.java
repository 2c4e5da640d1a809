package dev.joinc.compiler.values;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.Target;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Check;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Operator;
import dev.joinc.compiler.plan.Value;
import dev.joinc.compiler.plan.ValueTest;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Limits;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Settles value tests into their final form for one set of values. */
public final class Settler {
    private final Bindings bindings;
    private final @Nullable DateFormat textDates;
    private final @Nullable Target target;
    private final Consumer<Diagnostic> report;

    /** Mistakes and warnings go to {@code report}. */
    public Settler(
            Bindings bindings, @Nullable DateFormat textDates, @Nullable Target target, Consumer<Diagnostic> report) {
        this.bindings = bindings;
        this.textDates = textDates;
        this.target = target;
        this.report = report;
    }

    /** A settler for tests without parameters, about which all was said when the extraction was checked. */
    public static Settler ofConstants(@Nullable DateFormat textDates, @Nullable Target target) {
        return new Settler(new Bindings(null, Map.of(), null), textDates, target, diagnostic -> {});
    }

    /** The final form of a test. After an error has been reported it means nothing. */
    public Check settle(ValueTest test) {
        try {
            if (test instanceof ValueTest.AmongValues among) {
                return amongValues(among);
            }
            var converter = new ValueConverter(((ValueTest.OfSubject) test).subject(), textDates, target);
            if (test instanceof ValueTest.Compare compare) {
                return compare(compare, converter, compare.operator(), compare.value(), bindings.one(compare.value()));
            } else if (test instanceof ValueTest.In in) {
                return in(in, converter);
            } else if (test instanceof ValueTest.Like like) {
                String pattern = converter.expressible(LikePattern.of(like, bindings));
                return converter.isStoredAsNull(pattern)
                        ? new Check.IsNull(like.negated())
                        : new Check.Like(like.negated(), pattern);
            } else if (test instanceof ValueTest.Through through) {
                return through(converter, bindings.one(through.day()));
            }
            return converter.since(bindings.cursor(), ((ValueTest.Since) test).lookBack());
        } catch (Mistake mistake) {
            report.accept(mistake.at(
                    test.field(),
                    test.values().isEmpty()
                            ? Diagnostic.WHOLE_FIELD
                            : test.values().get(0).span()));
            return new Check.Always(false);
        }
    }

    private Check compare(
            ValueTest.OfSubject test, ValueConverter converter, Operator operator, Value written, Object value)
            throws Mistake {
        if (value instanceof String text) {
            Object date = converter.takesTextDates() ? dateInQuotes(written) : null;
            if (date != null) {
                return converter.compare(operator, date);
            }
            warnAbout(test, written, text);
        } else if (value instanceof BigDecimal number
                && written instanceof Value.Literal
                && test.subject().type().isText()) {
            String hint = " Put the value in quotes, with any leading zeros, or use CAST_TO_INT on the column.";
            int length = written.span().end() - written.span().start();
            String digits = number.toPlainString();
            throw converter.incompatible("a number", hint, digits.length() == length ? "'" + digits + "'" : null);
        }
        return converter.compare(operator, value);
    }

    /** In {@code AEDAT >= '<%=start%>'} the text of a date is the one that the column uses. */
    private @Nullable Object dateInQuotes(Value written) throws Mistake {
        if (written instanceof Value.Template template && template.parts().equals(List.of("", ""))) {
            Object value = bindings.one(template.parameters().get(0));
            return Values.isDate(value) ? value : null;
        }
        return null;
    }

    private void warnAbout(ValueTest.OfSubject test, Value written, String text) {
        ColumnType type = test.subject().type();
        if (text.equals(" ")
                && (type.isText() || type.isUnknown())
                && target != null
                && target.storesAbapBlankAsEmpty()) {
            String message = "On " + target.displayName() + " a blank ABAP field is `''`, which does not equal `' '`.";
            if (!(test instanceof ValueTest.In)) {
                report.accept(new Diagnostic(
                        Code.BLANK_TEXT,
                        message + " To find both, use IN ('', ' ').",
                        test.field(),
                        written.span(),
                        null));
            }
        } else if (test.subject() instanceof Expression.Column && Values.looksLikeDate(text)) {
            String fix = written instanceof Value.Literal ? "DATE('" + text + "')" : null;
            if (textDates != null
                    && (type.isText() || type.isUnknown())
                    && textDates.read(text).isEmpty()) {
                String message =
                        "This is compared as text, but text dates are written " + Excerpt.of(textDates.text()) + ".";
                report.accept(new Diagnostic(Code.DATE_AS_TEXT, message, test.field(), written.span(), fix));
            } else if (type.isUnknown() && target != null) {
                String message = "Without a catalog this is compared as text. Against a date column the session would"
                        + " decide what it means.";
                report.accept(new Diagnostic(Code.ASSUMED_TYPE, message, test.field(), written.span(), fix));
            }
        }
    }

    private Check in(ValueTest.In in, ValueConverter converter) {
        var values = new ArrayList<Object>(in.values().size());
        int listed = 0;
        boolean orNull = false;
        boolean failed = false;
        for (Value written : in.values()) {
            try {
                List<Object> items = bindings.all(written);
                listed += items.size();
                Bindings.requireFew(listed);
                for (Object item : items) {
                    Check check = compare(in, converter, Operator.EQUAL, written, item);
                    orNull |= check instanceof Check.IsNull;
                    if (check instanceof Check.Compare compare) {
                        values.add(compare.value());
                    }
                }
            } catch (Mistake mistake) {
                report.accept(mistake.at(in.field(), written.span()));
                failed = true;
                if (listed > Limits.LIST_VALUES) {
                    break;
                }
            }
        }
        if (listed == 0 && !failed) {
            String message =
                    "This list is empty, so " + (in.negated() ? "NOT IN matches every row." : "IN matches no row.");
            report.accept(new Diagnostic(
                    Code.EMPTY_LIST, message, in.field(), in.values().get(0).span(), null));
            return new Check.Always(in.negated());
        } else if (values.isEmpty()) {
            return orNull ? new Check.IsNull(in.negated()) : new Check.UnlessNull(in.negated());
        }
        return new Check.In(in.negated(), values, orNull);
    }

    private static Check through(ValueConverter converter, Object end) throws Mistake {
        LocalDateTime clock = end instanceof OffsetDateTime instant ? instant.toLocalDateTime() : (LocalDateTime) end;
        if (!clock.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return converter.compare(Operator.AT_MOST, end);
        } else if (clock.plusDays(1).getYear() > 9999) {
            return converter.compare(Operator.AT_MOST, clock.with(LocalTime.MAX));
        }
        return converter.compare(
                Operator.LESS, end instanceof OffsetDateTime instant ? instant.plusDays(1) : clock.plusDays(1));
    }

    private Check amongValues(ValueTest.AmongValues test) throws Mistake {
        Object subject = bindings.one(test.values().get(0));
        boolean any = false;
        for (Value written : test.values().subList(1, test.values().size())) {
            for (Object other :
                    test.operator() == Operator.EQUAL ? bindings.all(written) : List.of(bindings.one(written))) {
                any |= test.operator().holds(order(subject, other));
            }
        }
        return new Check.Always(any);
    }

    private static int order(Object left, Object right) throws Mistake {
        if (Values.isDate(left) || Values.isDate(right)) {
            return Values.compare(Values.date(left), Values.date(right));
        } else if (left instanceof BigDecimal || right instanceof BigDecimal) {
            return Values.compare(Parameter.Type.FLOAT.read(left), Parameter.Type.FLOAT.read(right));
        }
        return Values.compare(left, right);
    }
}
