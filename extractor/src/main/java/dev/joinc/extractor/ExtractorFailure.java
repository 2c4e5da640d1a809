package dev.joinc.extractor;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/**
 * A database or file failure, in the user's terms. It never has a cause, because a driver's exception may hold a
 * password.
 */
public final class ExtractorFailure extends Exception {
    private static final long serialVersionUID = 1;

    /** The message is ready to be shown. */
    public ExtractorFailure(String message) {
        super(message);
    }

    /** Restates a file error. */
    public static ExtractorFailure of(String doing, IOException error) {
        return new ExtractorFailure(doing + " failed: " + describe(error));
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
