package dev.joinc.extractor;

import dev.joinc.config.Finding;

/** Hears what a job has to say while it runs. By default it is ignored. */
public interface Listener {
    /** A warning about the file or its data. */
    default void warning(Finding finding) {}

    /** Something that the person who runs the job should know. */
    default void note(String message) {}

    /** A table's rows so far, every so often and first with none. */
    default void progress(String table, long rows) {}
}
