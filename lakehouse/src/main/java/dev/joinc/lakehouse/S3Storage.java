package dev.joinc.lakehouse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A prefix in an S3 bucket. The client finds its credentials, region and endpoint as all of AWS's tools do. */
final class S3Storage implements Storage {
    private static final String SETTINGS =
            "AWS_REGION, and AWS_PROFILE or AWS_ACCESS_KEY_ID with AWS_SECRET_ACCESS_KEY";

    private final S3Client client;
    private final String bucket;
    private final String root;

    S3Storage(String bucket, String root, Function<String, @Nullable String> environment) throws IOException {
        // Few of the stores that imitate S3 have a host name for each bucket.
        boolean imitated =
                environment.apply("AWS_ENDPOINT_URL") != null || environment.apply("AWS_ENDPOINT_URL_S3") != null;
        this.bucket = bucket;
        this.root = root;
        this.client = call(() -> S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .forcePathStyle(imitated)
                .build());
    }

    @Override
    public List<Entry> list(String prefix) throws IOException {
        return call(() ->
                client
                        .listObjectsV2Paginator(
                                request -> request.bucket(bucket).prefix(root + prefix))
                        .contents()
                        .stream()
                        .map(object ->
                                new Entry(object.key().substring(root.length()), object.size(), object.lastModified()))
                        .toList());
    }

    @Override
    public List<String> folders() throws IOException {
        return call(() ->
                client
                        .listObjectsV2Paginator(
                                request -> request.bucket(bucket).prefix(root).delimiter("/"))
                        .commonPrefixes()
                        .stream()
                        .map(folder -> folder.prefix()
                                .substring(root.length(), folder.prefix().length() - 1))
                        .toList());
    }

    @Override
    public Optional<byte[]> read(String key) throws IOException {
        return call(() -> {
            try {
                return Optional.of(client.getObjectAsBytes(
                                request -> request.bucket(bucket).key(root + key))
                        .asByteArray());
            } catch (NoSuchKeyException absent) {
                return Optional.empty();
            }
        });
    }

    @Override
    public void upload(String key, Path file) throws IOException {
        call(() -> client.putObject(request -> request.bucket(bucket).key(root + key), file));
    }

    @Override
    public void write(String key, byte[] content, boolean overwrite) throws IOException {
        call(() -> client.putObject(
                request -> request.bucket(bucket).key(root + key).ifNoneMatch(overwrite ? null : "*"),
                RequestBody.fromBytes(content)));
    }

    @Override
    public void delete(String key) throws IOException {
        call(() -> client.deleteObject(request -> request.bucket(bucket).key(root + key)));
    }

    @Override
    public void close() {
        client.close();
    }

    private static <T> T call(Supplier<T> request) throws StorageFailure {
        try {
            return request.get();
        } catch (AwsServiceException refused) {
            throw StorageFailure.ofAnswer(
                    refused.statusCode(),
                    refused.awsErrorDetails() == null
                            ? null
                            : refused.awsErrorDetails().errorCode(),
                    SETTINGS);
        } catch (RuntimeException unanswered) {
            throw StorageFailure.ofClient(unanswered, SETTINGS);
        }
    }
}
