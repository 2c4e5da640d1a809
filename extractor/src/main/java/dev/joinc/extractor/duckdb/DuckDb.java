package dev.joinc.extractor.duckdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** Starts DuckDB, and writes the texts and paths of its SQL. */
public final class DuckDb {
    /** A process has loaded its library long before this. */
    private static final Duration LIBRARY_IN_USE = Duration.ofSeconds(10);

    static {
        removeUnpackedLibraries();
    }

    private DuckDb() {}

    /** A database in memory that keeps the order of rows, downloads nothing and writes no files of its own. */
    public static Connection open() throws IOException {
        var settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", "");
        settings.setProperty("threads", "1");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            return new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException | LinkageError missing) {
            throw new IOException("Parquet is read with DuckDB, whose native library does not exist for this system, or"
                    + " cannot be loaded from " + System.getProperty("java.io.tmpdir")
                    + ". Set java.io.tmpdir to a folder that allows programs");
        }
    }

    /** A text as a literal. */
    public static String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The call of a function that reads exactly one file. Its path is no pattern, and its folders add no columns. */
    public static String read(String function, Path file, String... options) {
        return function + "(" + text(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"))
                + ", hive_partitioning = false" + (options.length == 0 ? "" : ", " + String.join(", ", options)) + ")";
    }

    /** Each process unpacks 60 MB, and one that is killed leaves them behind. One that still runs no longer needs its file. */
    private static void removeUnpackedLibraries() {
        File[] libraries = new File(System.getProperty("java.io.tmpdir"))
                .listFiles((folder, name) -> name.matches("libduckdb_java[0-9]+\\.so"));
        for (File library : libraries == null ? new File[0] : libraries) {
            if (library.lastModified() < System.currentTimeMillis() - LIBRARY_IN_USE.toMillis()) {
                library.delete();
            }
        }
    }
}
