package dev.joinc.compiler.check;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Join;
import dev.joinc.grammar.Syntax;
import dev.joinc.grammar.Term;
import java.util.List;

/** Writes the clauses that joinc offers for a join. */
public final class JoinTexts {
    private JoinTexts() {}

    /** The clause that equates two columns. It quotes all its names or none. */
    public static String clause(String child, String childColumn, String parent, String parentColumn) {
        List<String> names = List.of(child, childColumn, parent, parentColumn);
        boolean plain = names.stream().allMatch(name -> Syntax.written(name).equals(name));
        List<String> written =
                plain ? names : names.stream().map(Syntax::quoted).toList();
        return written.get(0) + "." + written.get(1) + " = " + written.get(2) + "." + written.get(3);
    }

    /** A diagnostic at a join's condition or match, whose fix puts some clauses in front. */
    static Diagnostic adding(List<String> clauses, Join written, int index, Code code, String message) {
        if (written.link() == Join.Link.PRIMARY_KEY) {
            return Diagnostic.about(JoinPlanner.path(index, "usePrimaryKey"), code, message);
        }
        // A leading WHERE and the comments around the text stay where they are.
        Term root = requireNonNull(Syntax.parse(written.text()).root());
        String text = root.span().in(written.text());
        String fix = String.join(" and ", clauses) + " and " + (root instanceof Term.Or ? "(" + text + ")" : text);
        return new Diagnostic(
                code,
                message,
                JoinPlanner.path(index, written.link() == Join.Link.MATCH ? "match" : "condition"),
                root.span(),
                fix);
    }
}
