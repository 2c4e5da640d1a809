package dev.joinc.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The application of the cluster test. It runs Sync after each random change, and compares the tables with the source. */
public final class SyncHistory {
    private SyncHistory() {}

    public static void main(String[] arguments) throws Exception {
        SparkSession spark = SparkSession.builder().getOrCreate();
        while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
            Thread.sleep(100);
        }
        Path file = Files.writeString(
                Path.of("f.yaml"), "tables: [{table: /BIC/ZFOO, target: t}, {table: v, primaryKey: [MANDT, ID]}]");
        try (var source = new ChangingSource(4000)) {
            for (int step = 1; step <= 5; step++) {
                Sync.main(new String[] {
                    file.toString(), "--url", source.url(), "--into", "default", "--rows-per-partition", "500"
                });
                source.assertEqualTo(spark.table("t").drop("_joinc_stamp"));
                source.assertEqualTo(spark.table("v").drop("_joinc_stamp"));
                source.change(step);
            }
        } finally {
            spark.stop();
        }
    }
}
