package dev.joinc.spark;

import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;

/** Spark with Delta Lake's connector. */
final class DeltaSpark {
    static final Map<String, String> SETTINGS = Map.of(
            "spark.ui.enabled", "false",
            "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.shuffle.partitions", "2",
            "spark.databricks.delta.snapshotPartitions", "1",
            // Compiling code for each query would take longer than these small ones run.
            "spark.sql.codegen.wholeStage", "false");

    private DeltaSpark() {}

    /** One session serves all tests of a process. */
    static SparkSession local() {
        SparkSession.Builder builder = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.warehouse.dir", "target/warehouse-" + UUID.randomUUID());
        SETTINGS.forEach(builder::config);
        return builder.getOrCreate();
    }
}
