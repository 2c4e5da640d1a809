package dev.joinc.extractor;

import java.util.Locale;

/** The kinds of failure. Their ids are stable. The last five occur only in a {@link Report}. */
public enum FailureCode {
    /** The connection could not be made, or was lost. */
    CONNECTION_LOST,
    /** The server no longer has the rows of the run's snapshot. */
    SNAPSHOT_LOST,
    DEADLOCK,
    TABLE_ALTERED,
    LOGIN_REFUSED,
    PERMISSION_DENIED,
    /** Rows may be hidden from the login, or it cannot find out whether they are. */
    HIDDEN_ROWS,
    /** The login would get masks in the place of a column's values. */
    MASKED_VALUES,
    MISSING_OBJECT,
    /** The server could not compute a value. */
    BAD_DATA,
    /** The server refused a statement that held a checksum. The run goes on without that, so no job ends so. */
    CHECKSUM_REFUSED,
    /** The driver could not give a value. */
    UNREADABLE_VALUE,
    /** A value has no exact form in its column's output type. */
    UNFIT_VALUE,
    /** A table that keeps deleted rows has a key that is not unique. */
    REPEATED_KEY,
    SERVER_RESOURCES,
    /** A setting of the database, the login or the driver is in the way, or the URL is wrong. */
    WRONG_SETTING,
    /** Any other error of the database. */
    DATABASE_ERROR,
    /** The work was cancelled, or took longer than its timeout. */
    STOPPED,
    FOLDER_IN_USE,
    /** The folder's state or files cannot be built on. */
    UNUSABLE_FOLDER,
    FILE_ERROR,
    /** Another writer has changed a table at the place of publishing meanwhile. */
    PLACE_IN_USE,
    /** What lies at the place of publishing is not this folder's to replace. */
    UNUSABLE_PLACE,
    /** Any other error of an object store. */
    STORAGE_ERROR,
    /** A file or an option has a mistake, or the run would break a rule of its folder. */
    INVALID_INPUT,
    /** A table differs from its source. */
    DIFFERENT_ROWS,
    /** The run is still going on, or was killed. */
    UNFINISHED,
    OUT_OF_MEMORY,
    /** joinc or a driver has a fault. */
    INTERNAL_ERROR;

    /** The name that reports use, such as {@code connection-lost}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether the run's connections can go on in a new snapshot. */
    public boolean needsNewSnapshot() {
        return this == SNAPSHOT_LOST || this == CHECKSUM_REFUSED;
    }

    /** Whether the same run may succeed a little later, with nothing mended. */
    public boolean isRetryable() {
        return this == CONNECTION_LOST
                || this == SNAPSHOT_LOST
                || this == DEADLOCK
                || this == TABLE_ALTERED
                || this == FOLDER_IN_USE
                || this == PLACE_IN_USE
                || this == UNFINISHED;
    }
}
