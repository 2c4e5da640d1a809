package dev.joinc.compiler.domain;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.DatabaseRules;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Place;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.plan.Predicate;
import dev.joinc.compiler.plan.TypedValue;
import dev.joinc.compiler.plan.Unbound;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one analysis of the values that columns can take. The checkers tell it what they have bound and where that stands,
 * and it speaks once the plan is whole. It says "never" or "always" only where that holds under every collation that
 * ignores letter case, accents or trailing blanks.
 */
public final class ValueAnalysis {
    private final @Nullable DatabaseRules rules;
    private final @Nullable DateFormat textDates;
    private final @Nullable Map<String, Parameter> parameters;
    private final Map<String, TypedValues> byField = new LinkedHashMap<>();
    private final Set<Diagnostic> found = new LinkedHashSet<>();
    private final @Nullable Notes notes;

    /** An analysis that has been told nothing. Without a catalog no type is known, so it finds little. */
    public ValueAnalysis(
            @Nullable Map<String, Parameter> parameters,
            @Nullable DateFormat textDates,
            @Nullable DatabaseRules rules,
            boolean hasCatalog) {
        this.rules = rules;
        this.textDates = textDates;
        this.parameters = parameters;
        this.notes = hasCatalog ? new Notes() : null;
    }

    /**
     * Notes a predicate as it was written at a place, and as it is bound with the values that are known so far.
     *
     * @param waits whether it stays in the plan as it was written, to be bound again
     */
    public void bound(Unbound written, Condition bound, boolean waits, Place place) {
        Diagnostic habit = ForeignHabits.check(written, place, rules);
        if (habit != null) {
            found.add(habit);
        }
        boolean linksColumns = !waits
                && bound instanceof Predicate.Compare compare
                && !(compare.right() instanceof Expression.Constant);
        if (notes != null
                && !linksColumns
                && byField.computeIfAbsent(place.field(), field -> new TypedValues(textDates))
                        .add(written, bound, this::isTyped, place)
                && waits) {
            notes.add(new Notes.Typed(written, bound));
        }
    }

    /** Notes the condition that stands in the plan for one predicate. An AND does not outlast another around it. */
    public void predicate(Condition condition, Place place) {
        if (notes != null) {
            for (Condition conjunct : condition.conjuncts()) {
                notes.add(new Notes.Written(conjunct, place, true));
            }
        }
    }

    /** Notes the place of a NOT, or of a condition with its parentheses. */
    public void enclosed(Condition condition, Place place) {
        if (notes != null) {
            notes.add(new Notes.Written(condition, place, false));
        }
    }

    /** The typed values of all texts. */
    public List<TypedValue> typedValues() {
        var all = new ArrayList<TypedValue>(0);
        byField.values().forEach(values -> all.addAll(values.all()));
        return Collections.unmodifiableList(all);
    }

    /** What it has found. The reason why the whole extraction selects no row is an error. */
    public Collection<Diagnostic> judge(Plan plan) {
        Notes noted = notes;
        if (noted == null) {
            return found;
        }
        for (TypedValues values : byField.values()) {
            values.check((place, diagnostic) -> {
                found.add(diagnostic);
                if (diagnostic.code() == Code.NEVER_TRUE || diagnostic.code() == Code.ALWAYS_TRUE) {
                    noted.add(new Notes.Unstorable(place, diagnostic));
                }
            });
        }
        return noted.needVerdicts() ? judge(plan, new Verdicts(noted, rules, found::add)) : found;
    }

    private Collection<Diagnostic> judge(Plan plan, Verdicts verdicts) {
        var required = new ArrayList<Verdicts.Part>();
        Diagnostic proof = judge(verdicts, Condition.all(plan.creationDate(), plan.filter()), required);
        judge(verdicts, plan.delta().filter(), new ArrayList<>());
        var narrowed = new HashSet<>(Set.of(plan.source()));
        for (Plan.Join join : plan.joins()) {
            boolean narrows =
                    join.role() == Plan.Role.INCLUDE && narrowed.contains(join.child()) && narrowed.add(join.parent());
            Diagnostic ofJoin =
                    judge(verdicts, Condition.all(join.on(), join.filter()), narrows ? required : new ArrayList<>());
            proof = proof == null && narrows ? ofJoin : proof;
            judge(verdicts, join.delta().filter(), new ArrayList<>());
        }
        proof = proof != null ? proof : verdicts.inAll(required, true).proof();
        if (proof != null) {
            found.remove(proof);
            found.add(new Diagnostic(
                    Code.NO_ROWS,
                    "This extraction can select no row. " + proof.message(),
                    proof.field(),
                    proof.span(),
                    proof.fix()));
        }
        return withoutRepeats();
    }

    private boolean isTyped(String name) {
        Parameter declared = parameters == null ? null : parameters.get(name);
        return declared != null && declared.value() != null && !declared.fromRows();
    }

    /** Why a condition is never true, or null. If it can be, its parts are added to a list. */
    private static @Nullable Diagnostic judge(Verdicts verdicts, Condition condition, List<Verdicts.Part> possible) {
        List<Verdicts.Part> parts = verdicts.conjuncts(condition);
        Diagnostic proof = verdicts.inAll(parts, true).proof();
        if (proof == null) {
            possible.addAll(parts);
        }
        return proof;
    }

    /** That a column is NOT NULL is beside the point in a test that is never true anyway. */
    private Collection<Diagnostic> withoutRepeats() {
        Set<List<Object>> starts = found.stream()
                .filter(each -> each.code() == Code.NEVER_TRUE || each.code() == Code.NO_ROWS)
                .map(each -> List.<Object>of(each.field(), each.span().start()))
                .collect(Collectors.toSet());
        found.removeIf(each -> each.code() == Code.NEVER_NULL
                && starts.contains(List.<Object>of(each.field(), each.span().start())));
        return found;
    }
}
