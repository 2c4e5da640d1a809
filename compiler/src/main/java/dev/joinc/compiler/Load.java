package dev.joinc.compiler;

/** Which of an extraction's conditions apply. */
public enum Load {
    /** The joins, the creation date range and the filter. */
    FULL,
    /** Those of a full load, the change date and the delta filter. */
    DELTA
}
