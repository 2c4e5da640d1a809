package dev.joinc.extractor.store.index;

import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.store.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** The new files of a table with their key indexes. Several threads can write into them at once. */
public interface TableWriter extends Closeable {
    /** Takes the rows of one thread. They count only once it is finished. */
    interface Rows extends CellWriter, Closeable {
        /** Hands over the last rows. */
        void finish() throws IOException;

        /** Tells once all the rows so far are in files that a later run could read. That may be after further rows. */
        void whenSaved(Saved listener) throws IOException;

        /** Saves what can be saved after the source has failed. */
        default void salvage() throws IOException {}
    }

    /** Hears how far a table's files can be read. They may grow beyond that. */
    @FunctionalInterface
    interface Saved {
        void upTo(List<DataFile> files) throws IOException;
    }

    /** Starts on some of the rows. */
    Rows open();

    /** Takes over rows with their entries. No value is converted on the way, so none can change. */
    void copy(IndexedRows from, BitSet positions) throws IOException;

    /** The rows so far, ready to be read. */
    IndexedRows rows() throws IOException;

    /** Puts the files on the disk. */
    List<DataFile> finish() throws IOException;
}
