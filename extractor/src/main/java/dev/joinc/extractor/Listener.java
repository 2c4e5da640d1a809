package dev.joinc.extractor;

import dev.joinc.config.Finding;

/** Hears what a job has to say while it runs. Calls may come from several threads, but never two at once. */
public interface Listener {
    /** A warning about the file or its data. */
    default void warning(Finding finding) {}

    /** Something that the person who runs the job should know. */
    default void note(String message) {}

    /** A table's rows so far, every so often and first with none. */
    default void progress(String table, long rows) {}

    /** About how many rows the reading of a table that has just started will bring, if that is known. */
    default void expect(String table, long rows) {}

    /** Says that the reading of a table has ended. A delta load may start on it again. */
    default void done(String table) {}

    /** Says how a load into a folder or a {@code verify} has ended, before it returns or throws. */
    default void ended(Report report) {}
}
