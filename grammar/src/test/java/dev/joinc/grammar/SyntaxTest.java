package dev.joinc.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            /OPT/VIM_1HEAD.DOCID = 1       | /OPT/VIM_1HEAD, DOCID
            T.0CALDAY = 1                  | T, 0CALDAY
            Aufträge.数量 = 1              | Aufträge, 数量
            𐐀𐐁.A$#_ = 1                    | 𐐀𐐁, A$#_
            T.IN = 1                       | T, IN
            AND.OR = 1                     | AND, OR
            DATE = DATE '2024-01-01'       | DATE
            IN IN (1)                      | IN
            like LIKE 'x'                  | like
            ESCAPE IS NULL                 | ESCAPE
            OR = 1                         | OR
            "pkg.sub::CV"."ID" = 1         | pkg.sub::CV, ID
            "a""b"."c“d" = 1               | a"b, c“d
            “table:1”.”column1” = 1        | table:1, column1
            „a“.b = 1                      | a, b
            A/* note */= 1 -- more         | A
            """)
    void readsNames(String text, String path) {
        Syntax syntax = Syntax.parse(text);
        assertThat(syntax.problems()).isEmpty();
        Operand first = syntax.root() instanceof Term.KeywordTest test
                ? test.subject()
                : ((Term.Comparison) syntax.root()).operands().get(0);
        assertThat(((Operand.Column) first).path())
                .extracting(Operand.Name::text)
                .containsExactly(path.split(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            a =                          # =        # The text ends after `=`, but a column or a value must follow.
            a = 1 AND                    # AND      # The text ends after `AND`, but a column or a value must follow.
            a = AND b = 1                # AND      # Expected a column or a value here, but found `AND`.
            a 1                          # 1        # Expected a comparison such as `=` here, but found `1`.
            a = 1 b = 2                  # b        # An `and` is missing before this.
            a = 1 b                      # b        # Expected `AND`, `OR` or the end here, but found `b`.
            a = 1 + 2                    # +        # Expected `AND`, `OR` or the end here, but found `+`.
            a = 1;                       # ;        # Expected `AND`, `OR` or the end here, but found `;`.
            a = 'x                       # 'x       # This quote is never closed.
            a = 'it''s                   # 'it''s   # This quote is never closed.
            t."x = 1                     # ."x = 1  # This quote is never closed.
            a = 1 /* x                   # /* x     # This comment is never closed with `*/`.
            (a = 1                       # 1        # The text ends after `1`, but `)` must follow.
            ((a =                        # =        # The text ends after `=`, but a column or a value must follow.
            a = 1)                       # )        # This `)` has no `(` before it.
            a IN ()                      # )        # Expected a column or a value here, but found `)`.
            a IN (1 2) AND b = 1         # 2        # Expected `)` here, but found `2`.
            a IN 1                       # 1        # Expected a list in parentheses here, but found `1`.
            a BETWEEN ? AND 5            # ?        # Expected a column or a value here, but found `?`.
            a IS 1                       # 1        # Expected `NULL` here, but found `1`.
            a = 1 AND NOT IN (2)         # IN       # Expected a column or a value here, but found `IN`.
            [a].[b] = 1                  # [a].[b]  # Names are quoted with double quotes, whatever the database.
            a = <%start%>                # <%start%> # A parameter is written `<%=name%>`.
            a = '<%=x'                   # '<%=x'   # A parameter in this text is mistyped. It is written `<%=name%>`.
            """)
    void explainsOneMistakeOnce(String text, String place, String message) {
        List<Problem> problems = Syntax.parse(text).problems();
        assertThat(problems).extracting(Problem::message).containsExactly(message);
        assertThat(problems.get(0).span().in(text)).isEqualTo(place);
    }

    @Test
    void goesOnAfterEachBrokenTerm() {
        assertThat(Syntax.parse("a = AND (b 1 OR c = 2) AND d = 3 AND e IN (,)").problems())
                .hasSize(3);
    }

    @Test
    void takesCommentsAndSpaceForNothing() {
        assertThat(Syntax.parse("\uFEFF \u00A0\r\n-- a\n/* b */")).isEqualTo(new Syntax(null, List.of()));
        assertThat(Syntax.withoutLayout("a=1\n and  b = ' x ' -- c")).isEqualTo("a = 1 AND b = ' x '");
    }

    @Test
    void acceptsEachLimitAndRefusesOneMore() {
        assertLimit(100, n -> "(".repeat(n) + "a = 1" + ")".repeat(n));
        assertLimit(100, n -> "NOT ".repeat(n) + "a = 1");
        assertLimit(250_000, n -> "a IN (1" + ",1".repeat(n - 1) + ")");
        assertLimit(4 * 1024 * 1024, n -> "a = 1" + " ".repeat(n - 5));
    }

    @Test
    void keepsLongChainsFlat() {
        assertThat(((Term.Or) Syntax.parse("a = 1" + " OR a = 1".repeat(19_999)).root()).terms())
                .hasSize(20_000);
    }

    private static void assertLimit(int limit, IntFunction<String> text) {
        assertThat(Syntax.parse(text.apply(limit)).problems()).isEmpty();
        assertThat(Syntax.parse(text.apply(limit + 1)).problems())
                .extracting(Problem::kind)
                .containsExactly(Problem.Kind.LIMIT_EXCEEDED);
    }
}
