package dev.joinc.lakehouse;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.azure.storage.blob.BlobContainerClientBuilder;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.services.s3.S3Client;

/** A new, empty place of each kind. The emulators are those that the environment names, with their made-up keys. */
enum Places {
    DISK,
    S3,
    AZURE;

    static final String S3_SECRET = "dummy-secret-key";

    /** The key that every Azure emulator has. */
    static final String AZURE_KEY =
            "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";

    Place create(Path folder) {
        String name = "joinc-" + UUID.randomUUID();
        Place place = named(name, folder, this == S3 ? S3_SECRET : AZURE_KEY);
        if (this == S3) {
            try (S3Client client = S3Client.create()) {
                client.createBucket(request -> request.bucket(name));
            }
        } else if (this == AZURE) {
            new BlobContainerClientBuilder()
                    .connectionString(connection(AZURE_KEY))
                    .containerName(name)
                    .buildClient()
                    .create();
        }
        return place;
    }

    Place named(String name, Path folder, String secret) {
        if (this == S3) {
            Map.of(
                            "aws.endpointUrlS3",
                            endpoint(),
                            "aws.region",
                            "us-east-1",
                            "aws.accessKeyId",
                            "dummy-key-id",
                            "aws.secretAccessKey",
                            secret,
                            "aws.disableEc2Metadata",
                            "true",
                            "aws.configFile",
                            folder.resolve("none").toString(),
                            "aws.sharedCredentialsFile",
                            folder.resolve("none").toString())
                    .forEach(System::setProperty);
            return Place.parse("s3://" + name + "/a lake/", variable -> null);
        }
        return this == DISK
                ? Place.parse(folder.resolve("a lake").toString(), variable -> null)
                : Place.parse(
                        "abfss://" + name + "@devstoreaccount1.dfs.core.windows.net/a lake",
                        Map.of("AZURE_STORAGE_CONNECTION_STRING", connection(secret))::get);
    }

    private String connection(String key) {
        return "DefaultEndpointsProtocol=http;AccountName=devstoreaccount1;AccountKey=" + key + ";BlobEndpoint="
                + endpoint() + "/devstoreaccount1";
    }

    private String endpoint() {
        String variable = "JOINC_" + this + "_ENDPOINT";
        assumeTrue(System.getenv(variable) != null, "set " + variable + " to run the tests that need this emulator");
        return System.getenv(variable);
    }
}
