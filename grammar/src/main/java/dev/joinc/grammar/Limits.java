package dev.joinc.grammar;

/** The sizes past which input is refused. */
public final class Limits {
    /** Characters in one condition or filter. */
    public static final int TEXT_LENGTH = 4 * 1024 * 1024;

    /** Levels of parentheses and {@code NOT}. */
    public static final int DEPTH = 100;

    /** Values in one list. */
    public static final int LIST_VALUES = 250_000;

    /** Joins in one chain. */
    public static final int JOINS = 30;

    /** Diagnostics reported for one text. */
    public static final int DIAGNOSTICS = 100;

    /** Bytes in one file. */
    public static final int FILE_BYTES = 64 * 1024 * 1024;

    private Limits() {}
}
