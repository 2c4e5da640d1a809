package dev.joinc.spark;

import dev.joinc.config.ExtractionFile;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Login;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the driver and each executor need to read. It holds the secrets, so its text form shows nothing.
 *
 * @param confidential whether messages must not quote a stored value
 */
record Access(
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String pseudonymKey,
        @Nullable String sapClient,
        @Nullable Integer fetchSize,
        boolean noSnapshot,
        boolean confidential)
        implements Serializable {
    /** Any column may hold the values of one that the file pseudonymizes. */
    Access forFile(ExtractionFile file) {
        boolean hides = file.tables().stream()
                .anyMatch(table -> !table.extraction().pseudonymized().isEmpty());
        return new Access(url, user, password, pseudonymKey, sapClient, fetchSize, noSnapshot, hides);
    }

    Database connect() throws ExtractorFailure {
        Database database = new Login(url, user, List.of()).connect(password, null);
        try {
            if (confidential) {
                database.keepValuesOutOfErrors();
            }
            if (noSnapshot) {
                database.avoidSnapshots();
            }
            if (sapClient != null) {
                database.setSapClient(sapClient);
            }
            return database;
        } catch (ExtractorFailure | IllegalArgumentException failure) {
            database.close();
            throw failure;
        }
    }

    @Override
    public String toString() {
        return "Access";
    }
}
