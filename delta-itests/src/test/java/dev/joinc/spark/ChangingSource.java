package dev.joinc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A schema on PostgreSQL with one table of every type and a view of it, which change at random. */
final class ChangingSource implements AutoCloseable {
    static final String TABLE = "\"/BIC/ZFOO\"";

    /** The types of the first columns in Spark. */
    static final String TYPES =
            "string,int,date,decimal(13,2),decimal(38,10),timestamp_ntz,timestamp,double,float,boolean,binary,bigint,string";

    private static final String ROWS = """
            SELECT '100'::varchar(3) "MANDT", n "ID", (date '1500-01-01' + (random() * 300000)::int) "Posting Date",
                   (random() * 1e6 - 5e5)::numeric(13, 2) "/BIC/AMOUNT", (random() * 1e27)::numeric(38, 10) "a.b",
                   timestamp '2020-03-29 02:30:00.000001' + n * interval '1 s' "TS", timestamptz '2020-10-25 00:30+00' + n * interval '1 min' "TZ",
                   CASE WHEN n %% 7 = 0 THEN 'NaN' ELSE random() END::float8 "F", random()::float4 "R", random() < 0.5 "B",
                   decode(md5(random()::text), 'hex') "X", n * 10000000000 "L", nullif('größe ' || n %% 5, 'größe 0')::varchar(20) "`${it's}`"
            FROM generate_series(%s, %s) n""";

    private final String schema = "joinc_" + UUID.randomUUID().toString().replace("-", "");
    private final Random random = new Random(Long.getLong("joinc.seed", 1));
    private final String url;
    private final Connection connection;
    private int lastId;
    private String extra;

    ChangingSource(int rows) throws SQLException {
        String server = System.getenv("JOINC_POSTGRES_URL");
        assumeTrue(server != null, "set JOINC_POSTGRES_URL to run the tests that need PostgreSQL");
        url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
        connection = DriverManager.getConnection(url);
        lastId = rows;
        execute("CREATE SCHEMA " + schema + "; CREATE TABLE " + TABLE + " AS " + ROWS.formatted(1, rows));
        execute("ALTER TABLE " + TABLE + " ADD PRIMARY KEY (\"MANDT\", \"ID\"); ANALYZE " + TABLE
                + "; CREATE VIEW v AS TABLE " + TABLE);
    }

    String url() {
        return url;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Updates, deletes and inserts some rows. Every third step also adds a column, changes its type or drops it. */
    void change(int step) throws SQLException {
        String update = List.of(
                        "\"Posting Date\" = \"Posting Date\" + 1",
                        "\"/BIC/AMOUNT\" = NULL",
                        "\"TS\" = \"TS\" + interval '1 microsecond'",
                        "\"B\" = NOT \"B\"",
                        "\"ID\" = -\"ID\"")
                .get(random.nextInt(5));
        execute("UPDATE " + TABLE + " SET " + update + " WHERE \"ID\" % 23 = " + random.nextInt(23));
        execute("DELETE FROM " + TABLE + " WHERE \"ID\" % 37 = " + random.nextInt(37));
        execute("INSERT INTO " + TABLE + " " + ROWS.formatted(lastId + 1, lastId += 1 + random.nextInt(20)));
        if (step % 3 == 0) {
            String alteration = extra == null
                    ? "ADD extra int DEFAULT 7"
                    : extra.equals("int") ? "ALTER extra TYPE text" : "DROP extra";
            extra = extra == null ? "int" : extra.equals("int") ? "string" : null;
            execute("DROP VIEW v; ALTER TABLE " + TABLE + " " + alteration + "; CREATE VIEW v AS TABLE " + TABLE);
        }
    }

    /** Compares rows of Spark's with the table's, value by value, as the driver alone gives those. */
    void assertEqualTo(Dataset<Row> actual) throws SQLException {
        var names = new ArrayList<String>();
        var expected = new HashSet<List<Object>>();
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.executeQuery("TABLE " + TABLE);
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                names.add(rows.getMetaData().getColumnName(i));
            }
            while (rows.next()) {
                var row = new ArrayList<>();
                for (String name : names) {
                    row.add(comparable(
                            switch (name) {
                                case "Posting Date" -> rows.getObject(name, LocalDate.class);
                                case "TS" -> rows.getObject(name, LocalDateTime.class);
                                case "TZ" ->
                                    rows.getObject(name, OffsetDateTime.class).toInstant();
                                default -> rows.getObject(name);
                            }));
                }
                expected.add(row);
            }
        }
        List<List<Object>> found = actual.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> comparable(row.get(i)))
                        .toList())
                .toList();
        assertThat(actual.columns()).containsExactlyElementsOf(names);
        assertThat(Stream.of(actual.schema().fields())
                        .map(field -> field.dataType().simpleString())
                        .collect(Collectors.joining(",")))
                .isEqualTo(TYPES + (extra == null ? "" : "," + extra));
        assertThat(found)
                .hasSameSizeAs(expected)
                .filteredOn(row -> !expected.remove(row))
                .isEmpty();
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }

    private static Object comparable(Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }
}
