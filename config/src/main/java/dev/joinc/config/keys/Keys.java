package dev.joinc.config.keys;

import dev.joinc.compiler.Parameter;
import dev.joinc.config.keys.Shape.Keyed;
import java.util.List;
import java.util.stream.Stream;

/** The table of all keys. The first key of a table, a join, a date or a parameter is the one that it needs. */
public final class Keys {
    private static final Shape TEXT = text();
    private static final Shape FLAG = text("true", "false");
    private static final Shape EXPRESSION = new Shape.Expression();
    private static final Shape COLUMNS = new Shape.Items(TEXT);

    private static final Key TEXT_DATES = new Key(
            "textDates",
            text("yyyymmdd", "yyyy-mm-dd"),
            "The format in which text columns hold dates. For SAP it is `yyyymmdd`.");
    private static final Key ALLOW_STALE =
            new Key("allowStale", FLAG, "Reads the table although the application no longer keeps all of it current.");
    private static final Key VIEW_PARAMETERS = new Key(
            "viewParameters", new Shape.Named(TEXT), "The values of the input parameters of a HANA calculation view.");

    /** The keys of {@code creationDate}. */
    public static final Keyed CREATION_DATE = keyed(
            new Key("column", TEXT, "The column that holds the date on which a row was created."),
            new Key("from", EXPRESSION, "The first day to read, such as `2024-01-01` or `CURRENT_DATE - 730`."),
            new Key("to", EXPRESSION, "The last day to read."));

    /** The keys of {@code changeDate}. */
    public static final Keyed CHANGE_DATE = keyed(
            new Key("column", TEXT, "The date or counter that every update of a row sets."),
            new Key(
                    "lookBack",
                    text("1d", "12h", "30m", "0"),
                    "How far a quick delta load goes back before the latest change that it has seen: a time such as `1d`, or a plain number on a counter."));

    /** The keys of one join. */
    public static final Keyed JOIN = keyed(
            new Key("parent", TEXT, "The table to join. A row is kept only if it has a matching row there."),
            new Key(
                    "child",
                    TEXT,
                    "The table that this join starts from: the extracted table or an earlier parent. Without it, the join starts from the previous parent."),
            new Key("as", TEXT, "Another name for the parent. It lets a table be joined to itself."),
            new Key("condition", EXPRESSION, "The columns that must be equal, as in `EKPO.EBELN = EKKO.EBELN`."),
            new Key("match", EXPRESSION, "Any filter that relates the child and the parent, in place of `condition`."),
            new Key("usePrimaryKey", FLAG, "Joins on the columns of the parent's key, in place of `condition`."),
            new Key("primaryKey", COLUMNS, "The parent's key in this join. It overrides the catalog."),
            new Key("filter", EXPRESSION, "What the parent's row must satisfy."),
            new Key("acrossClients", FLAG, "Says that the join is meant to pair rows of different clients."),
            ALLOW_STALE,
            new Key("exclude", FLAG, "Keeps the rows that have no such parent, instead of those that have one."),
            new Key(
                    "deltaOnly",
                    FLAG,
                    "Makes the join filter nothing. It then only tells a quick delta load what to read."),
            new Key(
                    "deltaFilter",
                    EXPRESSION,
                    "A quick delta load also reads the rows whose parent passes this filter."),
            new Key("changeDate", CHANGE_DATE, "A quick delta load also reads the rows whose parent has changed."),
            VIEW_PARAMETERS);

    /** The keys of one table. */
    public static final Keyed TABLE = keyed(
            new Key("table", TEXT, "The table, view or synonym to extract."),
            new Key("schema", TEXT, "The schema of this table and its parents, if it is not that of the file."),
            new Key("target", TEXT, "The name of the output, if it is not the table's name."),
            new Key("columns", COLUMNS, "The columns to write. Without it, all columns are written."),
            new Key("excludeColumns", COLUMNS, "The columns to leave out, in place of `columns`."),
            new Key("primaryKey", COLUMNS, "The columns that identify a row. It overrides the catalog."),
            new Key("pseudonymize", COLUMNS, "The columns to write as keyed hashes."),
            new Key(
                    "types",
                    new Shape.Named(text(
                            "TEXT",
                            "BOOLEAN",
                            "INTEGER",
                            "BIGINT",
                            "DECIMAL(18,2)",
                            "REAL",
                            "DOUBLE",
                            "DATE",
                            "DATE or NULL",
                            "TIMESTAMP",
                            "TIMESTAMPTZ",
                            "BINARY")),
                    "The types of columns in Parquet files. With `or NULL` after a type, a value that does not fit it becomes NULL."),
            new Key(
                    "keepDeleted",
                    FLAG,
                    "Keeps the rows that leave the source or the selection, and marks them in a last column, `_deleted_at`."),
            new Key("filter", EXPRESSION, "What every extracted row must satisfy."),
            new Key("deltaFilter", EXPRESSION, "Selects the rows that a delta load reads again under `--quick`."),
            new Key("creationDate", CREATION_DATE, "Keeps the rows that were created in a range of days."),
            new Key("changeDate", CHANGE_DATE, "The column by which a delta load finds updated rows under `--quick`."),
            new Key("watch", COLUMNS, "Further columns in which an update shows, for a delta load under `--quick`."),
            new Key(
                    "keyScan",
                    FLAG,
                    "With `false`, a delta load reads only what the delta conditions select, and so misses deletes and other updates."),
            TEXT_DATES,
            ALLOW_STALE,
            new Key("limit", TEXT, "The most rows to read."),
            VIEW_PARAMETERS,
            new Key(
                    "joins",
                    new Shape.Items(JOIN),
                    "The joins that filter this table. They never add a column or repeat a row."));

    /** The keys of one parameter. */
    public static final Keyed PARAMETER = keyed(
            new Key(
                    "type",
                    new Shape.Text(Stream.of(Parameter.Type.values())
                            .flatMap(type -> Stream.of(Parameter.of(type), Parameter.listOf(type)))
                            .map(Parameter::typeName)
                            .toList()),
                    "One of `string`, `int`, `float` and `date`, or a list such as `list<string>`."),
            new Key("value", TEXT, "The value, unless `--param` or `--params` gives another."),
            new Key("from", TEXT, "Takes the value from extracted rows: `max(T.C)`, `min(T.C)` or `list(T.C)`."));

    /** The keys of a whole file. */
    public static final Keyed FILE = keyed(
            new Key("schema", TEXT, "The schema of the tables. Without it, the connection's current schema is used."),
            new Key(
                    "catalog",
                    TEXT,
                    "The catalog file for editors, `validate` and `compile`, as a path from this file's folder."),
            TEXT_DATES,
            new Key("parameters", new Shape.Named(PARAMETER), "Named values, which a filter uses as `<%=name%>`."),
            new Key("tables", new Shape.Items(TABLE), "The tables to extract."));

    private Keys() {}

    private static Shape text(String... usual) {
        return new Shape.Text(List.of(usual));
    }

    private static Keyed keyed(Key... keys) {
        return new Keyed(List.of(keys));
    }
}
