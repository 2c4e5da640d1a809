package dev.joinc.compiler.check;

import dev.joinc.compiler.Code;
import dev.joinc.grammar.Problem;
import dev.joinc.grammar.Span;
import dev.joinc.grammar.Syntax;
import dev.joinc.grammar.Term;
import org.jspecify.annotations.Nullable;

/** One text that the user typed, and the place to report on it. */
record Field(String path, String text, Findings findings) {
    /** The tree of the text, or null if it is blank. Mistakes in its form are reported. */
    @Nullable
    Term parse() {
        if (text.isEmpty()) {
            return null;
        }
        Syntax syntax = Syntax.parse(text);
        for (Problem problem : syntax.problems()) {
            Code code = problem.kind() == Problem.Kind.SYNTAX ? Code.SYNTAX : Code.LIMIT_EXCEEDED;
            report(code, problem.span(), problem.message(), problem.fix());
        }
        return syntax.root();
    }

    void report(Code code, Span span, String message, @Nullable String fix) {
        findings.add(code, path, span, message, fix);
    }

    void report(Code code, Span span, String message) {
        report(code, span, message, null);
    }
}
