package dev.joinc.extractor;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A database or file failure, in the user's terms. It never has a cause, because a driver's exception may hold a
 * password.
 */
public final class ExtractorFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final FailureCode code;
    private final @Nullable String databaseCode;
    private final @Nullable String table;

    /** The message is ready to be shown. */
    public ExtractorFailure(FailureCode code, String message) {
        this(code, message, null);
    }

    /** A failure that a database has reported with a code. */
    public ExtractorFailure(FailureCode code, String message, @Nullable String databaseCode) {
        this(code, message, databaseCode, null);
    }

    private ExtractorFailure(FailureCode code, String message, @Nullable String databaseCode, @Nullable String table) {
        super(message);
        this.table = table;
        this.code = code;
        this.databaseCode = databaseCode;
    }

    /** What kind of failure it is. */
    public FailureCode code() {
        return code;
    }

    /** The same failure under another code. */
    public ExtractorFailure as(FailureCode other) {
        return new ExtractorFailure(other, String.valueOf(getMessage()), databaseCode, table);
    }

    /** The same failure as that of an output, unless it is known to be another's. */
    public ExtractorFailure in(String output) {
        return table == null ? new ExtractorFailure(code, String.valueOf(getMessage()), databaseCode, output) : this;
    }

    /** The output that was being read or written, if any was. */
    public Optional<String> table() {
        return Optional.ofNullable(table);
    }

    /** The SQL state and the vendor's code, if a database reported it. Unlike the message, they name nobody. */
    public Optional<String> databaseCode() {
        return Optional.ofNullable(databaseCode);
    }

    /** Restates a file error. */
    public static ExtractorFailure of(String doing, IOException error) {
        return new ExtractorFailure(FailureCode.FILE_ERROR, doing + " failed: " + describe(error));
    }

    /** The file of an error, if it names one, and what is wrong with it. */
    public static String describe(IOException error) {
        String reason = error instanceof FileSystemException onFile ? onFile.getReason() : error.getMessage();
        if (reason == null) {
            reason = error instanceof NoSuchFileException
                    ? "it does not exist"
                    : error instanceof AccessDeniedException
                            ? "permission is denied"
                            : error instanceof FileAlreadyExistsException
                                    ? "a file is in the way"
                                    : "the file system refused";
        }
        String file =
                error instanceof FileSystemException onFile && onFile.getFile() != null ? onFile.getFile() + ": " : "";
        return file + reason + ".";
    }
}
