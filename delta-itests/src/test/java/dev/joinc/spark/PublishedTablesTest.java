package dev.joinc.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Spark reads what the packaged command has published. Each client gets an endpoint on loopback and made-up keys. */
@Timeout(600)
class PublishedTablesTest {
    private static final String AZURE_KEY =
            "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";
    private static final String NAME = "/%2FBIC%2FZFOO";

    @TempDir
    Path folder;

    private final SparkSession spark = DeltaSpark.local();
    private final Map<String, String> environment = new HashMap<>();
    private final String bucket = "joinc-" + UUID.randomUUID();

    @Test
    void onDisk() throws Exception {
        try (var source = new ChangingSource(500)) {
            playHistory(source, folder + "/lake", folder + "/lake", 11);
            // The checkpoint must stand for these.
            for (int version = 0; version < 10; version++) {
                Files.delete(Path.of(folder + "/lake" + NAME, "_delta_log/%020d.json".formatted(version)));
            }
            DeltaLog.clearCache();
            source.assertEqualTo(read(folder + "/lake"));
        }
    }

    @Test
    void onS3() throws Exception {
        String endpoint = endpoint("S3");
        environment.putAll(Map.of(
                "AWS_ENDPOINT_URL", endpoint,
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "dummy-key-id",
                "AWS_SECRET_ACCESS_KEY", "dummy-secret-key",
                "AWS_EC2_METADATA_DISABLED", "true"));
        Map.of(
                        "endpoint", endpoint,
                        "endpoint.region", "us-east-1",
                        "access.key", "dummy-key-id",
                        "secret.key", "dummy-secret-key",
                        "path.style.access", "true",
                        "aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
                .forEach((name, value) ->
                        spark.sparkContext().hadoopConfiguration().set("fs.s3a." + name, value));
        try (var source = new ChangingSource(500);
                S3Client client = S3Client.builder()
                        .httpClientBuilder(ApacheHttpClient.builder())
                        .endpointOverride(URI.create(endpoint))
                        .region(Region.US_EAST_1)
                        .credentialsProvider(StaticCredentialsProvider.create(
                                AwsBasicCredentials.create("dummy-key-id", "dummy-secret-key")))
                        .build()) {
            client.createBucket(request -> request.bucket(bucket));
            playHistory(source, "s3://" + bucket + "/lake", "s3a://" + bucket + "/lake", 4);
        }
    }

    @Test
    void onAzure() throws Exception {
        environment.put(
                "AZURE_STORAGE_CONNECTION_STRING",
                "DefaultEndpointsProtocol=http;AccountName=devstoreaccount1;AccountKey=" + AZURE_KEY + ";BlobEndpoint="
                        + endpoint("AZURE") + "/devstoreaccount1");
        var hadoop = spark.sparkContext().hadoopConfiguration();
        hadoop.set("fs.azure.storage.emulator.account.name", "devstoreaccount1");
        var container = new org.apache.hadoop.fs.Path("wasb://" + bucket + "@devstoreaccount1/lake");
        container.getFileSystem(hadoop).mkdirs(container);
        try (var source = new ChangingSource(500)) {
            playHistory(
                    source,
                    "abfss://" + bucket + "@devstoreaccount1.dfs.core.windows.net/lake",
                    container.toString(),
                    4);
        }
    }

    @Test
    void whatAnotherEngineHasDoneToATableIsUndone() throws Exception {
        String lake = folder + "/lake";
        String table = "delta.`" + lake + NAME + "`";
        try (var source = new ChangingSource(500)) {
            playHistory(source, lake, lake, 2);
            spark.sql("ALTER TABLE " + table
                    + " SET TBLPROPERTIES (delta.checkpointInterval = 1, delta.enableDeletionVectors = true)");
            spark.sql("DELETE FROM " + table + " WHERE ID = 100");
            assertThat(joinc("publish", folder + "/out", "--to", lake)).contains("1 file uploaded");
            source.assertEqualTo(read(lake));

            spark.sql("OPTIMIZE " + table);
            assertThat(read(lake).inputFiles()).hasSize(1);
            source.change(1);
            load(source, lake, "pseudonymize: ['`${it''s}`']");

            assertThat(read(lake).toJSON().collectAsList()).noneMatch(row -> row.contains("größe"));
            try (Stream<Path> files = Files.walk(Path.of(lake))) {
                Map<Boolean, List<Path>> inLog = files.filter(Files::isRegularFile)
                        .collect(Collectors.partitioningBy(
                                file -> file.toString().contains("_delta_log")));
                assertThat(inLog.get(false)).hasSameSizeAs(read(lake).inputFiles());
                for (Path file : inLog.get(true)) {
                    assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain("größe");
                }
            }
        }
    }

    @Test
    void aFirstTimestampRaisesTheProtocolAndDescriptionsShow() throws Exception {
        String lake = folder + "/lake";
        Files.writeString(
                folder.resolve("catalog.yaml"),
                "tables: {/BIC/ZFOO: {description: Postings, columns: {ID: INT}, facts: {ID: {description: The number}}}}");
        try (var source = new ChangingSource(5)) {
            load(source, lake, "excludeColumns: [TS]");
            load(source, lake, "");

            source.assertEqualTo(read(lake));
            assertThat(read(lake).schema().apply("ID").getComment().get()).isEqualTo("The number");
            assertThat(spark.sql("DESCRIBE DETAIL delta.`" + lake + NAME + "`")
                            .select("description", "minReaderVersion")
                            .first()
                            .mkString(" "))
                    .isEqualTo("Postings 3");
        }
    }

    private void playHistory(ChangingSource source, String place, String inSpark, int steps) throws Exception {
        for (int step = 1; step <= steps; step++) {
            assertThat(load(source, place, "")).contains("version " + (step - 1) + " in");
            source.assertEqualTo(read(inSpark));
            if (step < steps) {
                source.change(step);
            }
        }
    }

    private Dataset<Row> read(String place) {
        return spark.read().format("delta").load(place + NAME);
    }

    private String load(ChangingSource source, String place, String settings) throws Exception {
        Path file = Files.writeString(
                folder.resolve("f.yaml"),
                (Files.exists(folder.resolve("catalog.yaml")) ? "catalog: catalog.yaml\n" : "")
                        + "tables:\n  - table: /BIC/ZFOO\n    " + settings);
        return joinc(
                "run",
                file.toString(),
                "--url",
                source.url(),
                "--out",
                folder + "/out",
                "--load",
                "delta",
                "--publish",
                place);
    }

    private String joinc(String... arguments) throws Exception {
        var builder = new ProcessBuilder(
                Stream.concat(Stream.of("../cli/target/program/joinc/bin/joinc"), Stream.of(arguments))
                        .toList());
        builder.environment().putAll(environment);
        builder.environment().put("JOINC_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        Process process = builder.redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }

    private static String endpoint(String kind) {
        String variable = "JOINC_" + kind + "_ENDPOINT";
        assumeTrue(System.getenv(variable) != null, "set " + variable + " to run the tests that need this emulator");
        return System.getenv(variable);
    }
}
