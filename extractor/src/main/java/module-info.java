/** Runs extraction files. */
@SuppressWarnings("module") // The lakehouse is built after this module.
module dev.joinc.extractor {
    requires com.google.gson;
    requires de.siegmar.fastcsv;
    requires com.dynatrace.hash4j;
    requires transitive dev.joinc.config;
    requires transitive dev.joinc.dialects;
    requires transitive java.sql;

    exports dev.joinc.extractor;
    exports dev.joinc.extractor.folder;
    exports dev.joinc.extractor.jdbc;
    exports dev.joinc.extractor.rows;
    exports dev.joinc.extractor.duckdb to
            dev.joinc.lakehouse;

    opens dev.joinc.extractor.store to
            com.google.gson;
    opens dev.joinc.extractor.store.folder to
            com.google.gson;
}
