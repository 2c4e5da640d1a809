package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.ColumnType.Kind;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.compiler.LookBack;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.bind.Binder;
import dev.joinc.compiler.bind.BindingObserver;
import dev.joinc.compiler.bind.GivenInputs;
import dev.joinc.compiler.bind.Inputs;
import dev.joinc.compiler.domain.ValueAnalysis;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Cast;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Function;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Signature;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Unbound;
import dev.joinc.grammar.Excerpt;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds each predicate while the extraction is checked, so that errors show before any value is given. A predicate that needs
 * no value keeps its bound form. Any other is tried with what is known, and is bound again later.
 */
final class EarlyBinder implements Inputs, BindingObserver {
    /** It has a time of day and is the last of a long month, so that no finding depends on when it is checked. */
    private static final ZonedDateTime ANY_MOMENT =
            LocalDateTime.of(2000, 1, 31, 12, 34, 56).atZone(ZoneOffset.UTC);

    private static final LocalDateTime ANY_DAY = LocalDateTime.of(2000, 1, 1, 0, 0);

    final ValueAnalysis values;
    private final Context context;
    private final Diagnostics diagnostics;
    private final Binder binder;
    private final List<Place> standIns = new ArrayList<>(0);
    private final Set<String> guessed = new HashSet<>();
    private boolean waits;
    private boolean guesses;

    EarlyBinder(Context context, Diagnostics diagnostics) {
        this.values = new ValueAnalysis(
                context.extraction.parameters(),
                context.textDates,
                context.rules,
                context.resolver.describedSchema() != null);
        this.context = context;
        this.diagnostics = diagnostics;
        this.binder = new Binder(this, context.textDates, context.rules, this);
    }

    /** Binds a predicate of which the analysis of values is to know nothing. */
    Condition bind(Unbound predicate) {
        return bind(predicate, null);
    }

    /** Binds a predicate that the user wrote at a place. */
    Condition bind(Unbound predicate, @Nullable Place place) {
        start();
        if (context.hasBrokenTextDates()) {
            return new Condition.Invalid();
        }
        Condition bound = binder.bind(predicate);
        if (place != null) {
            values.bound(predicate, bound, waits, place);
        }
        return waits ? predicate : bound;
    }

    /** Binds a predicate that is all that stands at its place. */
    Condition bindWhole(Unbound predicate, Place place) {
        Condition bound = bind(predicate, place);
        values.predicate(bound, place);
        return bound;
    }

    void check(Source.ViewParameter parameter) {
        start();
        binder.bind(parameter);
    }

    /** A parameter without a value gets one of its type. A text could be read as anything, so it gets none. */
    @Override
    public @Nullable Object valueOf(Expression.Parameter parameter) throws DiagnosticException {
        waits = true;
        Map<String, Parameter> declared = context.extraction.parameters();
        Parameter declaration = declared == null ? null : declared.get(parameter.name());
        if (declaration == null) {
            return null;
        } else if (declaration.value() != null) {
            return GivenInputs.typed(declaration, declaration.value());
        }
        guesses = true;
        if (declaration.type() == Parameter.Type.STRING) {
            return null;
        }
        standIns.add(parameter.place());
        guessed.add(parameter.name());
        return GivenInputs.typed(declaration, declaration.type() == Parameter.Type.DATE ? ANY_DAY : BigDecimal.ONE);
    }

    /** A text column is taken for a counter unless its look-back is a time. */
    @Override
    public Object cursorOf(Unbound.Since since) {
        waits = true;
        ColumnType type = since.column().type();
        boolean byAmount = since.lookBack() instanceof LookBack.Amount;
        if (type.isNumber() || (type.isUnknown() && byAmount)) {
            return BigDecimal.ZERO;
        } else if (type.kind() == Kind.TEXT && !byAmount) {
            tookForDate(since.column(), since.column().place());
        }
        // Text dates that do not sort can be no cursor, and a column that can hold them is far more likely one than a
        // counter.
        DateFormat textDates = DateFormat.ofText(type, context.textDates);
        boolean unsorted =
                textDates != null && !textDates.sortsAsText() && (type.size() < 0 || type.size() >= textDates.width());
        boolean byTime = !byAmount && (since.lookBack().isPositive() || unsorted);
        return type.kind() == Kind.BINARY || (type.kind() == Kind.TEXT && !byTime) ? "00" : ANY_DAY;
    }

    @Override
    public boolean isGuessed(Expression parameter) {
        return parameter instanceof Expression.Parameter named && guessed.contains(named.name());
    }

    @Override
    public ZonedDateTime now() {
        waits = true;
        guesses = true;
        return ANY_MOMENT;
    }

    /** What a stand-in does wrong says nothing about the real value, unless it is its type that does not fit. */
    @Override
    public void report(Diagnostic found) {
        boolean aboutType = found.code() == Code.DATE_AGAINST_TEXT
                || found.code() == Code.INVALID_FORMAT
                || found.code() == Code.MISSING_FORMAT
                || found.code() == Code.INCOMPATIBLE_TYPES;
        if (aboutType || standIns.stream().noneMatch(place -> covers(found, place))) {
            diagnostics.add(found);
        }
    }

    @Override
    public void reversedRange(Diagnostic found) {
        if (!guesses) {
            diagnostics.add(found);
        }
    }

    @Override
    public void applied(Expression.Call written, List<Expression> arguments, Expression result) {
        if (result instanceof Expression.Column) {
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            if (written.argument(i) instanceof Expression.Column column) {
                warnIfUnknown(written, column);
                adviseIfKey(written, column);
            }
        }
        Expression input = arguments.get(written.function().signature().at(0) == Signature.Argument.UNIT ? 1 : 0);
        // A cast that depends on a parameter has no one form that could be sampled.
        if (Cast.canFail(result, input) && !isOpen(written) && readsOneTable(input) && readsOneTable(result)) {
            context.noteCast(new Cast(input, result, label(written), written.place()));
        }
    }

    /** A wrong {@code textDates} selects wrong rows as quietly as a wrong cast, so its columns are sampled too. */
    @Override
    public void tookForDate(Expression.Column column, Place place) {
        // Validation samples nothing, and for most files this alone would load the table of functions.
        if (context.textDates != null && !column.type().has(ColumnType.Trait.TEXT_DATE) && !diagnostics.wantsAdvice()) {
            context.noteCast(Cast.ofTextDate(column, context.textDates, place));
        }
    }

    private void start() {
        waits = false;
        guesses = false;
        standIns.clear();
    }

    private static boolean covers(Diagnostic found, Place place) {
        return found.field().equals(place.field())
                && found.span().start() <= place.span().start()
                && found.span().end() >= place.span().end();
    }

    private static boolean isOpen(Expression written) {
        return written instanceof Expression.Parameter
                || (written instanceof Expression.Call && written.arguments().isEmpty())
                || written.arguments().stream().anyMatch(EarlyBinder::isOpen);
    }

    private static boolean readsOneTable(Expression input) {
        return input.columns().map(column -> column.source().alias()).distinct().count() == 1;
    }

    /** A cast of a bare column is spelled the same however it was typed, so that it is sampled once. */
    private static String label(Expression.Call cast) {
        if (!(cast.argument(0) instanceof Expression.Column column)
                || cast.function().spellings().isEmpty()
                || cast.arguments().size() > 2) {
            return cast.place().written();
        }
        String format =
                cast.arguments().size() > 1 ? ", " + cast.argument(1).place().written() : "";
        return cast.function().spellings().get(0) + "(" + column.name() + format + ")";
    }

    private void warnIfUnknown(Expression.Call call, Expression.Column column) {
        if (column.type().isUnknown() && context.rules != null) {
            String message = "Without a catalog, " + column.label() + " is taken for "
                    + Assumptions.of(call, context.textDates) + ". Give a catalog to be sure.";
            diagnostics.add(call.place().diagnostic(Code.ASSUMED_TYPE, message, null));
        }
    }

    /** The parts of a key that are joined into one text are looked up from the other side, so that is no mistake. */
    private void adviseIfKey(Expression.Call call, Expression.Column column) {
        NamedTable table = context.resolver.tableOf(column.source());
        if (diagnostics.wantsAdvice() && call.function() != Function.CONCAT && table.hasInKey(column.name())) {
            String message = column.label() + " is part of the key of "
                    + Excerpt.of(table.source().table())
                    + ", and under a function its index cannot be used. Leave it bare, and cast or rewrite the other side.";
            diagnostics.add(call.place().diagnostic(Code.CAST_ON_KEY, message, null));
        }
    }
}
