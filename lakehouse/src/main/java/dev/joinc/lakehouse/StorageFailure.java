package dev.joinc.lakehouse;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure of an object store. It has no cause, and no text of the client's, because those may quote a signature. */
final class StorageFailure extends IOException {
    private static final long serialVersionUID = 1;

    private final FailureCode code;

    /** The reason is the end of a sentence, and what to do. */
    StorageFailure(FailureCode code, String reason) {
        super(reason);
        this.code = code;
    }

    /** Explains a store's answer, by its HTTP status and its own name for the error. */
    static StorageFailure ofAnswer(int status, @Nullable String name, String settings) {
        String answer = " (" + status + (name != null && name.matches("\\w{1,64}") ? " " + name : "") + "). ";
        if (status == 401 || status == 403 || "ExpiredToken".equals(name)) {
            return new StorageFailure(
                    FailureCode.LOGIN_REFUSED,
                    "the credentials were refused" + answer + "Check " + settings
                            + ", and that they may list, read, write and delete there.");
        } else if (status == 404) {
            return new StorageFailure(
                    FailureCode.MISSING_OBJECT,
                    "the bucket or container does not exist" + answer + "Check its name, or create it.");
        }
        return new StorageFailure(
                FailureCode.STORAGE_ERROR, "the store has answered with an error" + answer + "Check " + settings + ".");
    }

    /** Whether the store is at fault, and not the rights or what it holds. */
    boolean mayPass() {
        return code == FailureCode.CONNECTION_LOST || code == FailureCode.STORAGE_ERROR;
    }

    /** Explains a call that got no answer. */
    static StorageFailure ofClient(RuntimeException error, String settings) {
        return cause(error, IOException.class).isPresent()
                        || cause(error, TimeoutException.class).isPresent()
                ? new StorageFailure(
                        FailureCode.CONNECTION_LOST,
                        "the connection could not be made, or was lost. Check the address and the network.")
                : new StorageFailure(
                        FailureCode.WRONG_SETTING, "the client found no usable settings. Check " + settings + ".");
    }

    static ExtractorFailure restate(String doing, IOException error) {
        return error instanceof StorageFailure known
                ? new ExtractorFailure(known.code, doing + " failed: " + known.getMessage())
                : ExtractorFailure.of(doing, error);
    }

    /** The first exception of a kind among one and its causes. */
    static <T> Optional<T> cause(Throwable error, Class<? extends T> kind) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .filter(kind::isInstance)
                .<T>map(kind::cast)
                .findFirst();
    }
}
