package dev.joinc.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Join;
import dev.joinc.compiler.Parameter;
import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.compiler.values.Values;
import dev.joinc.grammar.Syntax;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up the settings that decide which rows and columns an output holds. A delta only fits on top of loads with the
 * same sums. They are stored in the state, so what goes into them is part of its format.
 */
final class Fingerprint {
    private Fingerprint() {}

    /** A hash for each setting, by the name that a message uses. */
    static Map<String, String> of(CompiledTable table, Set<String> changingParameters, Pseudonyms pseudonyms) {
        Extraction extraction = table.entry().extraction();
        Plan plan = table.plan();
        Extraction.CreationDate range = extraction.creationDate();
        List<String> ends = range == null
                ? List.of()
                : List.of(Objects.toString(range.from(), ""), Objects.toString(range.to(), ""));

        var joins = new ArrayList<String>();
        for (int i = 0; i < plan.links().size(); i++) {
            Join join = extraction.joins().get(i);
            String condition =
                    join.condition() == null ? keyColumns(plan.links().get(i)) : Syntax.withoutLayout(join.condition());
            joins.addAll(List.of(plan.links().get(i).parent().table(), condition, Syntax.withoutLayout(join.filter())));
        }
        var parts = new TreeMap<String, String>();
        parts.put("columns", hash(names(plan.columns())));
        parts.put("filter", hash(Syntax.withoutLayout(extraction.filter())));
        parts.put("deltaFilter", hash(Syntax.withoutLayout(extraction.deltaFilter())));
        parts.put("joins", hash(joins));
        parts.put("creationDate", hash(range == null ? "" : range.column() + '\0' + hash(ends)));
        parts.put(
                "changeDate",
                hash(
                        plan.changeDate() == null
                                ? ""
                                : plan.changeDate().subject().column().name()));
        parts.put("textDates", hash(Objects.toString(extraction.textDates(), "").toLowerCase(Locale.ROOT)));
        parts.put(
                "pseudonymize",
                hash(names(plan.pseudonymized()).stream().sorted().toList()));
        if (!plan.pseudonymized().isEmpty()) {
            parts.put("pseudonym key", hash(pseudonyms.keyCheck()));
        }
        // A parameter of the delta filter alone is meant to change from run to run.
        extraction.fullLoadTexts().stream()
                .flatMap(text -> Syntax.parametersIn(text).stream())
                .filter(name -> !changingParameters.contains(name))
                .forEach(name -> parts.put(
                        "parameter " + name,
                        hash(valuesOf(requireNonNull(plan.parameters()).get(name)))));
        return parts;
    }

    /** The settings that both have, with different sums. Any other difference comes with one of those. */
    static List<String> changes(Map<String, String> before, Map<String, String> now) {
        return now.keySet().stream()
                .filter(part -> before.containsKey(part) && !before.get(part).equals(now.get(part)))
                .toList();
    }

    static String hash(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java platform has SHA-256", impossible);
        }
    }

    private static String hash(List<String> texts) {
        return hash(texts.stream().map(text -> text.length() + ":" + text).collect(Collectors.joining()));
    }

    private static List<String> names(List<Expression.Column> columns) {
        return columns.stream().map(Expression.Column::name).toList();
    }

    private static String keyColumns(Plan.Link link) {
        return link.on().conjuncts().stream()
                .map(clause -> ((Condition.Compare) clause).right().column().name())
                .collect(Collectors.joining("\0"));
    }

    private static List<String> valuesOf(@Nullable Parameter parameter) {
        Object value = parameter == null ? null : parameter.value();
        Stream<?> values = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return values.map(Values::print).sorted().toList();
    }
}
