package dev.joinc.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table in the benchmarks' schema with a key of three texts, and the extraction file that reads all of it. */
record Table(BenchmarkSchema schema, String name, int rows, Path file) {
    static final Path FOLDER = Path.of("benchmarks/target/loads");

    /** SAP's tables are mostly short codes, with some texts, amounts and dates, and many blanks. */
    private static final List<String> FILLERS = List.of(
            "lpad((n * %1$d %% 9973)::text, 4, '0')::varchar(4)",
            "' '::varchar(1)",
            "(n %% 10007 * 0.01 * %1$d)::numeric(13, 2)",
            "''::varchar(10)",
            "lpad((n %% 99991 + %1$d)::text, 10, '0')::varchar(10)",
            "chr(65 + (n + %1$d) %% 26)::varchar(1)",
            "'00000000'::varchar(8)",
            "('Item ' || n %% 5003)::varchar(40)");

    /** A table with a text date, an amount, and further columns. */
    static Table wide(BenchmarkSchema schema, String name, int rows, int columns) throws SQLException, IOException {
        String more = IntStream.range(5, columns)
                .mapToObj(i -> ", " + FILLERS.get(i % FILLERS.size()).formatted(i) + " c" + i)
                .collect(Collectors.joining());
        String date =
                "to_char(date '2015-01-01' + (n * 3000::bigint / " + rows + ")::int, 'YYYYMMDD')::varchar(8) aedat";
        return create(schema, name, rows, date + ", (n % 1000)::numeric(13, 2) netwr" + more);
    }

    /** A table of seven columns, with a text, two numbers and a timestamp. */
    static Table narrow(BenchmarkSchema schema, String name, int rows) throws SQLException, IOException {
        String columns = """
                ('Material ' || 45000000000 + n)::varchar(40) txz01, (n % 9973 * 12.34)::numeric(13, 2) netwr,
                n % 100 menge, timestamp '2020-01-01' + n * interval '3 s' changed""";
        return create(schema, name, rows, columns);
    }

    /** A table of 30 columns whose values repeat in no order, some of them far more often than others, as SAP's codes do. */
    static Table coded(BenchmarkSchema schema, String name, int rows) throws SQLException, IOException {
        List<String> columns = List.of(
                "lpad((1000 + %s(12))::text, 4, '0')::varchar(4)",
                "(ARRAY['', 'X', 'L'])[1 + %s(3)]::varchar(1)",
                "lpad((100000 + 37 * %s(5000))::text, 18, '0')::varchar(18)",
                "(ARRAY['EUR', 'USD', 'GBP', 'CHF', 'JPY'])[1 + %s(5)]::varchar(5)",
                "to_char(date '2024-12-31' - %s(1500), 'YYYYMMDD')::varchar(8)",
                "(%s(20000) * 1.25)::numeric(13, 2)",
                "lpad((700000 + %s(800))::text, 10, '0')::varchar(10)",
                "('Material ' || left(md5(%s(2000)::text), 14))::varchar(40)",
                "''::varchar(10)");
        schema.execute(
                "SELECT setseed(0.5); CREATE FUNCTION draw(n int) RETURNS int LANGUAGE sql AS 'SELECT floor(n * random() ^ 3)::int'");
        return create(
                schema,
                name,
                rows,
                IntStream.range(0, 27)
                        .mapToObj(i -> columns.get(i % columns.size()).formatted("draw") + " c" + i)
                        .collect(Collectors.joining(", ")));
    }

    /** The same rows through a view, which can be split only by its key. */
    Table view() throws SQLException, IOException {
        String view = name + "_view";
        schema.execute("CREATE VIEW " + view + " AS TABLE " + name);
        return new Table(schema, view, rows, write(view, ", primaryKey: [mandt, ebeln, ebelp]"));
    }

    /** A joinc command on it, with an output folder of this name. */
    String[] command(String command, String url, String folder, String... more) {
        String out = FOLDER.resolve(folder).toString();
        return Stream.concat(
                        Stream.of("./joinc", command, file.toString(), "--url", url, "--out", out), Stream.of(more))
                .toArray(String[]::new);
    }

    /** Removes what earlier commands have written, so that no timed one has to. */
    static boolean clear(String folder) throws IOException, InterruptedException {
        Race.execute("rm", "-rf", FOLDER.resolve(folder).toString());
        Race.execute("sync");
        return true;
    }

    private static Table create(BenchmarkSchema schema, String name, int rows, String columns)
            throws SQLException, IOException {
        schema.execute("""
                CREATE TABLE %1$s AS SELECT '100'::varchar(3) mandt, (4500000000 + n / 5)::varchar(10) ebeln,
                  lpad((10 + n %% 5 * 10)::text, 5, '0')::varchar(5) ebelp, %3$s FROM generate_series(0, %2$d - 1) n;
                ALTER TABLE %1$s ADD PRIMARY KEY (mandt, ebeln, ebelp)""".formatted(name, rows, columns));
        schema.execute("VACUUM ANALYZE " + name);
        return new Table(schema, name, rows, write(name, ""));
    }

    private static Path write(String name, String settings) throws IOException {
        return Files.writeString(
                Files.createDirectories(FOLDER).resolve(name + ".yaml"), "tables: [{table: " + name + settings + "}]");
    }
}
