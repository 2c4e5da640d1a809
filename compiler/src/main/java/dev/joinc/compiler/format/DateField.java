package dev.joinc.compiler.format;

/** What an element of a date format stands for. */
public enum DateField {
    YEAR(0),
    /** Two digits, for 1950 to 2049. */
    SHORT_YEAR(0),
    MONTH(1),
    MONTH_NAME(1),
    DAY(2),
    HOUR(3),
    HOUR_12(3),
    MINUTE(4),
    SECOND(5),
    FRACTION(6),
    /** AM or PM. */
    MERIDIEM(-1),
    SEPARATOR(-1);

    private final int rank;

    DateField(int rank) {
        this.rank = rank;
    }

    /** The unit's place, from 0 for the year down to the fraction; negative for what is no unit of time. */
    int rank() {
        return rank;
    }
}
