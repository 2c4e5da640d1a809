package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Mistake;
import dev.joinc.compiler.Target;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.grammar.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all the checks of one extraction share. */
final class Context {
    final Extraction extraction;
    final @Nullable Target target;
    final Findings findings;
    final Resolver resolver;
    final @Nullable DateFormat textDates;
    private final Map<String, Plan.Cast> casts = new LinkedHashMap<>();

    Context(Extraction extraction, @Nullable Catalog catalog, @Nullable Target target, Findings findings) {
        this.extraction = extraction;
        this.target = target;
        this.findings = findings;
        this.resolver = new Resolver(extraction, catalog, target, findings);
        this.textDates = readTextDates(extraction.textDates(), findings);
    }

    Field field(String path, String text) {
        return new Field(path, text, findings);
    }

    /** Whether {@code textDates} is there but wrong, so that its absence is no mistake of its own. */
    boolean hasBrokenTextDates() {
        return textDates == null && extraction.textDates() != null;
    }

    /** Notes a conversion that can give NULL, so that the data can be checked against it. */
    void noteCast(Expression expression, String label, String field, Span span) {
        Expression.Column column = expression.column();
        String key = column.source().table() + '\0' + column.name() + '\0' + label;
        casts.putIfAbsent(key, new Plan.Cast(expression, label, field, span));
    }

    List<Plan.Cast> casts() {
        return List.copyOf(casts.values());
    }

    private static @Nullable DateFormat readTextDates(@Nullable String text, Findings findings) {
        try {
            return text == null ? null : DateFormat.forReading(text);
        } catch (Mistake mistake) {
            findings.add(mistake.at("textDates", Diagnostic.WHOLE_FIELD));
            return null;
        }
    }
}
