package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Spelling;
import dev.joinc.grammar.Excerpt;
import dev.joinc.grammar.Operand;
import dev.joinc.grammar.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one condition or filter may name.
 *
 * @param home the extracted table or, in a join, the parent
 * @param child the join's child, or null outside a join
 * @param earlier the tables of the chain before the child
 */
record Scope(ChainTable home, @Nullable ChainTable child, List<ChainTable> earlier) {
    /** The table that a name means; null after reporting that there is none. */
    @Nullable
    ChainTable table(Operand.Name name, Field field) {
        if (home.name().equals(name.text())) {
            return home;
        } else if (child != null && child.name().equals(name.text())) {
            return child;
        }
        List<ChainTable> visible = child == null ? List.of(home) : List.of(child, home);
        List<ChainTable> found =
                visible.stream().filter(table -> means(name, table)).toList();
        if (found.size() == 1 || (found.size() == 2 && found.get(0).name().equals(home.name()))) {
            return found.get(found.size() - 1);
        }
        String typed = Excerpt.of(name.text());
        if (found.size() == 2) {
            field.report(
                    Code.AMBIGUOUS_NAME, name.span(), typed + " could be the child or the parent. Spell it exactly.");
        } else if (child != null && earlier.stream().anyMatch(table -> means(name, table))) {
            String message = typed + " is from an earlier step of the chain. This join's child is the previous parent, "
                    + Excerpt.of(child.name()) + ".";
            field.report(Code.STALE_TABLE, name.span(), message, Syntax.written(child.name()));
        } else {
            String closest = Spelling.closest(
                    name.text(), visible.stream().map(ChainTable::name).toList());
            String message = child == null
                    ? " is not the extracted table, " + Excerpt.of(home.name())
                            + ". A filter on a parent belongs in that join's filter."
                    : " is neither this join's child, " + Excerpt.of(child.name()) + ", nor its parent, "
                            + Excerpt.of(home.name()) + ".";
            field.report(
                    Code.UNKNOWN_TABLE,
                    name.span(),
                    typed + message + Spelling.didYouMean(closest),
                    closest == null ? null : Syntax.written(closest));
        }
        return null;
    }

    private static boolean means(Operand.Name name, ChainTable table) {
        return name.quoted() ? table.name().equals(name.text()) : table.name().equalsIgnoreCase(name.text());
    }
}
