package dev.joinc.dialects.postgres;

import dev.joinc.dialects.Server;
import java.util.List;

final class PostgresServer implements Server {
    @Override
    public String urlPrefix() {
        return "jdbc:postgresql:";
    }

    @Override
    public List<String> beginReading() {
        return List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    }

    @Override
    public String unenforcedKeysQuery() {
        return """
                SELECT k.conname FROM pg_catalog.pg_constraint k
                JOIN pg_catalog.pg_class t ON t.oid = k.conrelid
                JOIN pg_catalog.pg_namespace s ON s.oid = t.relnamespace
                WHERE s.nspname = ? AND t.relname = ? AND k.contype = 'f' AND NOT k.convalidated""";
    }

    @Override
    public boolean fetchesLargeValuesWhole() {
        return true;
    }

    /** The driver insists on the ISO date style. */
    @Override
    public boolean printsValuesExactly() {
        return true;
    }

    @Override
    public String cancelMethod() {
        return "cancelQuery";
    }
}
