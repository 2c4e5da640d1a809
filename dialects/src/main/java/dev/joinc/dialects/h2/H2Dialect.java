package dev.joinc.dialects.h2;

import dev.joinc.compiler.ColumnType;
import dev.joinc.dialects.Conversions;
import dev.joinc.dialects.Server;
import dev.joinc.dialects.Sql;
import dev.joinc.dialects.SqlDialect;
import org.jspecify.annotations.Nullable;

/** H2's names and values. */
public final class H2Dialect extends SqlDialect {
    private final Conversions conversions = new H2Conversions(this);

    @Override
    public String displayName() {
        return "H2";
    }

    @Override
    public Conversions conversions() {
        return conversions;
    }

    @Override
    public Server server() {
        return new H2Server();
    }

    @Override
    public @Nullable String nameProblem(String name) {
        return name.length() > 256 ? "it is longer than 256 characters" : null;
    }

    @Override
    public int fractionDigits() {
        return 9;
    }

    /** In a list of literals, unlike anywhere else, H2 lets a CHAR column's padding count. */
    @Override
    protected String textLiteral(String text, ColumnType type) {
        return Sql.string(type.isPadded() ? text + " ".repeat(Math.max(0, type.size() - text.length())) : text);
    }

    @Override
    protected String dateLiteral(Object date, ColumnType type) {
        return Sql.standardDate(date);
    }

    @Override
    protected Marker marker(Object value, ColumnType type) {
        return new Marker("?", value);
    }

    @Override
    protected int mostBinds() {
        return 32_000;
    }
}
