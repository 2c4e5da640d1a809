package dev.joinc.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The key {@code excludeColumns}. */
class ExcludedColumnsTest extends FolderTest {
    @BeforeEach
    void fill() throws SQLException {
        source.execute("CREATE TABLE T (ID INT PRIMARY KEY, SALARY INT); INSERT INTO T VALUES (1, 5), (2, 7)");
    }

    @Test
    void aColumnThatIsLeftOutCanStillFilterAndANewOneIsWritten() throws Exception {
        given("tables: [{table: T, excludeColumns: [salary], filter: SALARY > 6}]");
        run("--load", "delta").expect(0);
        assertThat(out.resolve("T.csv")).hasContent("ID\n2");

        source.execute("ALTER TABLE T ADD CODE CHAR(1) DEFAULT 'a'");
        run("--load", "delta").expect(0);
        assertThat(out.resolve("T.csv")).hasContent("ID,CODE\n2,a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            excludeColumns: [SALERY]                | Did you mean `SALARY`
            excludeColumns: [ID, SALARY]            | leaves no column
            excludeColumns: [SALARY], columns: [ID] | only one of
            excludeColumns: ~                       | names no column
            """)
    void aMistakeWritesNothing(String keys, String message) throws IOException {
        given("tables: [{table: T, " + keys.replace("~", "") + "}]");

        assertThat(run().expect(1).err()).contains(message);
        assertThat(out.resolve("T.csv")).doesNotExist();
    }

    @Test
    void withoutACatalogNoSqlSelectsAllColumns() throws IOException {
        given("tables: [{table: T, excludeColumns: [SALARY]}]");

        Cli.run("validate", file).expect(0);
        assertThat(Cli.run("compile", file, "--dialect", "oracle").expect(1).err())
                .contains("needs-catalog");
    }
}
