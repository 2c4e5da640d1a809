package dev.joinc.benchmarks;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.SQLUtils;
import dev.joinc.Dialect;
import dev.joinc.Joinc;
import dev.joinc.compiler.Extraction;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import org.apache.calcite.sql.dialect.OracleSqlDialect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Text to a whole Oracle statement. joinc also validates; the peers only parse and print. */
@State(Scope.Benchmark)
public class TextToSql {
    private static final Joinc COMPILER = Joinc.forDialect(Dialect.ORACLE);

    @Param
    public Work work = Work.JOIN;

    private Extraction extraction = work.extraction();
    private String statement = "";

    @Setup
    public void prepare() {
        extraction = work.extraction();
        statement = work.statement();
    }

    @Benchmark
    public String joinc() {
        return COMPILER.compile(extraction).bind(Work.VALUES).sql();
    }

    /** Its fastest way: the parser called directly, with complex parsing off. */
    @Benchmark
    public String jsqlparser() throws ParseException {
        return CCJSqlParserUtil.newParser(statement)
                .withAllowComplexParsing(false)
                .Statement()
                .toString();
    }

    @Benchmark
    public String calcite() throws SqlParseException {
        return SqlParser.create(statement)
                .parseStmt()
                .toSqlString(OracleSqlDialect.DEFAULT)
                .getSql();
    }

    @Benchmark
    public String druid() {
        return SQLUtils.toSQLString(SQLUtils.parseSingleStatement(statement, DbType.oracle), DbType.oracle);
    }
}
