package dev.joinc.lakehouse;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.identity.DefaultAzureCredentialBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.models.ParallelTransferOptions;
import com.azure.storage.blob.options.BlobUploadFromFileOptions;
import com.azure.storage.common.StorageSharedKeyCredential;
import dev.joinc.extractor.FailureCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A prefix in an Azure container, through the blob service, which accounts of both kinds have. */
final class AzureStorage implements Storage {
    private static final String SETTINGS =
            "AZURE_STORAGE_CONNECTION_STRING, AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or your Entra login";

    /** The client gives each request one minute, however large it is. */
    private static final long BYTES_PER_REQUEST = 4 << 20;

    private final BlobContainerClient container;
    private final String root;

    AzureStorage(String account, String name, String root, Function<String, @Nullable String> environment)
            throws IOException {
        this.root = root;
        this.container = call(
                () -> withCredentials(account, environment).containerName(name).buildClient());
        if (!account.equals(container.getAccountName())) {
            throw new StorageFailure(
                    FailureCode.WRONG_SETTING, "AZURE_STORAGE_CONNECTION_STRING is that of another account.");
        }
    }

    @Override
    public List<Entry> list(String prefix) throws IOException {
        return call(() -> container.listBlobs(new ListBlobsOptions().setPrefix(root + prefix), null).stream()
                .map(blob -> new Entry(
                        blob.getName().substring(root.length()),
                        blob.getProperties().getContentLength(),
                        blob.getProperties().getLastModified().toInstant()))
                .toList());
    }

    @Override
    public List<String> folders() throws IOException {
        return call(() -> container.listBlobsByHierarchy(root).stream()
                .map(BlobItem::getName)
                .filter(name -> name.endsWith("/"))
                .map(name -> name.substring(root.length(), name.length() - 1))
                .toList());
    }

    @Override
    public Optional<byte[]> read(String key) throws IOException {
        return call(() -> {
            try {
                return Optional.of(
                        container.getBlobClient(root + key).downloadContent().toBytes());
            } catch (BlobStorageException refused) {
                if (BlobErrorCode.BLOB_NOT_FOUND.equals(refused.getErrorCode())) {
                    return Optional.empty();
                }
                throw refused;
            }
        });
    }

    @Override
    public void upload(String key, Path file) throws IOException {
        var upload = new BlobUploadFromFileOptions(file.toString())
                .setParallelTransferOptions(new ParallelTransferOptions()
                        .setBlockSizeLong(BYTES_PER_REQUEST)
                        .setMaxSingleUploadSizeLong(BYTES_PER_REQUEST));
        call(() -> container.getBlobClient(root + key).uploadFromFileWithResponse(upload, null, Context.NONE));
    }

    @Override
    public void write(String key, byte[] content, boolean overwrite) throws IOException {
        call(() -> container
                .getBlobClient(root + key)
                .getBlockBlobClient()
                .upload(BinaryData.fromBytes(content), overwrite));
    }

    @Override
    public void delete(String key) throws IOException {
        call(() -> container.getBlobClient(root + key).deleteIfExists());
    }

    /** The variables are those of Azure's command line. */
    private static BlobContainerClientBuilder withCredentials(
            String account, Function<String, @Nullable String> environment) {
        Function<String, Optional<String>> variable =
                name -> Optional.ofNullable(environment.apply("AZURE_STORAGE_" + name))
                        .map(String::strip)
                        .filter(value -> !value.isEmpty());
        var builder = new BlobContainerClientBuilder().endpoint("https://" + account + ".blob.core.windows.net");
        return variable.apply("CONNECTION_STRING")
                .map(builder::connectionString)
                .or(() -> variable.apply("KEY")
                        .map(key -> builder.credential(new StorageSharedKeyCredential(account, key))))
                .or(() -> variable.apply("SAS_TOKEN").map(builder::sasToken))
                .orElseGet(() -> builder.credential(new DefaultAzureCredentialBuilder().build()));
    }

    private static <T> T call(Supplier<T> request) throws StorageFailure {
        try {
            return request.get();
        } catch (BlobStorageException refused) {
            throw StorageFailure.ofAnswer(
                    refused.getStatusCode(), Objects.toString(refused.getErrorCode(), null), SETTINGS);
        } catch (RuntimeException unanswered) {
            throw StorageFailure.ofClient(unanswered, SETTINGS);
        }
    }
}
