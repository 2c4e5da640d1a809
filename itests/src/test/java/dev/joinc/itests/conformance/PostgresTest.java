package dev.joinc.itests.conformance;

import dev.joinc.Dialect;
import dev.joinc.itests.Scratch;
import java.sql.SQLException;

class PostgresTest extends ConformanceSuite {
    private Scratch scratch;

    @Override
    protected Engine open() throws SQLException {
        scratch = Scratch.postgres();
        return new ServerEngine(Dialect.POSTGRES, scratch.url(), null, null);
    }

    @Override
    protected void release() throws SQLException {
        scratch.close();
    }
}
