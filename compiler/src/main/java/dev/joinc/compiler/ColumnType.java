package dev.joinc.compiler;

import dev.joinc.grammar.Excerpt;
import java.io.Serializable;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column's type.
 *
 * @param name the vendor's name for it, in upper case and without sizes
 * @param size the length of a text or the precision of a number, or {@link #UNSTATED}
 * @param collation the name of a text's collation, where it is not the database's
 * @param scale the digits after the point of a number or a second, or {@link #UNSTATED}
 */
public record ColumnType(
        Kind kind,
        String name,
        int size,
        int scale,
        Set<Trait> traits,
        @Nullable String collation) implements Serializable {
    /** A size or scale that the type does not fix. */
    public static final int UNSTATED = -1;

    /** The type of a column that no catalog describes. */
    public static final ColumnType UNKNOWN = of(Kind.UNKNOWN, "unknown");

    /** The type of a {@link DatabaseRules#rowVersionColumn()}. */
    public static final ColumnType ROW_VERSION = of(Kind.OTHER, "row version").with(Trait.PSEUDOCOLUMN);

    /** The type of the pseudocolumn that says where a row is stored. */
    public static final ColumnType ROW_POSITION = of(Kind.OTHER, "row position").with(Trait.PSEUDOCOLUMN);

    /** The type of a length, or of a part of a date. */
    public static final ColumnType INTEGER = new ColumnType(Kind.INTEGER, "INTEGER", UNSTATED, 0);

    /** The type of a calculated binary float. */
    public static final ColumnType DOUBLE = of(Kind.FLOAT, "DOUBLE");

    /** What the compiler makes of a type. */
    public enum Kind {
        TEXT,
        /** Text that the database cannot compare with {@code =}. */
        LARGE_TEXT,
        INTEGER,
        DECIMAL,
        /** A binary floating-point number. */
        FLOAT,
        /** A day without a time. */
        DATE,
        TIMESTAMP,
        /** An instant: a timestamp with a zone. */
        ZONED,
        BOOLEAN,
        UUID,
        BINARY,
        OTHER,
        UNKNOWN
    }

    /** What sets a type apart from others of its kind. */
    public enum Trait {
        /** Text that is padded with blanks to a fixed length. */
        PADDED,
        /** Text in the national character set. */
        NATIONAL,
        /** Text that holds dates, written {@code yyyymmdd}. */
        TEXT_DATE,
        /** A float of 32 bits. */
        SINGLE_PRECISION,
        /** An integer that stands for a truth value. */
        BIT,
        /** A value that the database can test only for NULL. */
        LARGE,
        /** A number that can be NaN or infinite, or a date that can lie outside the years 1 to 9999. */
        SPECIAL_VALUES,
        /** A timestamp that is also the database's only type for a day. */
        DAY_OR_TIME,
        /** Text that the driver decodes from a code page, of which Java may not know every character. */
        CODE_PAGE,
        /** A large object that may take up room on the server until it is freed. */
        LOCATOR,
        /** A list of binary floats that the driver gives only as an object of its own. */
        VECTOR,
        /** A date whose stored bytes the database has not checked, so that it can be all zeros. */
        UNCHECKED_DATE,
        /** Bytes that the database counts up with every write to a row. */
        WRITE_COUNTER,
        /** The type of a word of the vendor's SQL that is written where a column is, without quotes. */
        PSEUDOCOLUMN
    }

    /** Copies the traits. */
    public ColumnType {
        traits = traits.isEmpty() ? Collections.emptySet() : Collections.unmodifiableSet(EnumSet.copyOf(traits));
    }

    /** A type without traits. */
    public ColumnType(Kind kind, String name, int size, int scale) {
        this(kind, name, size, scale, Set.of(), null);
    }

    /** The type of calculated text. */
    public static ColumnType text(int size, boolean national) {
        return national
                ? new ColumnType(Kind.TEXT, "NVARCHAR", size, UNSTATED, Set.of(Trait.NATIONAL), null)
                : new ColumnType(Kind.TEXT, "VARCHAR", size, UNSTATED);
    }

    /** The type of a calculated exact number. */
    public static ColumnType decimal(int digits, int scale) {
        return new ColumnType(scale == 0 ? Kind.INTEGER : Kind.DECIMAL, "DECIMAL", digits, scale);
    }

    /** The type of a calculated timestamp. */
    public static ColumnType timestamp(int fractionDigits) {
        return new ColumnType(Kind.TIMESTAMP, "TIMESTAMP", UNSTATED, fractionDigits);
    }

    /** A type without sizes. */
    public static ColumnType of(Kind kind, String name) {
        return new ColumnType(kind, name, UNSTATED, UNSTATED);
    }

    /**
     * Reads any vendor's type name, such as {@code NVARCHAR(10)}. A name that is not known gives {@link Kind#OTHER}.
     */
    public static ColumnType parse(String declaration) {
        return TypeNames.parse(declaration);
    }

    /** This type, taken for another kind with another scale. */
    public ColumnType as(Kind otherKind, int otherScale) {
        return new ColumnType(otherKind, name, size, otherScale, traits, collation);
    }

    /** This type with a further trait. */
    public ColumnType with(Trait trait) {
        var more = EnumSet.of(trait);
        more.addAll(traits);
        return new ColumnType(kind, name, size, scale, more, collation);
    }

    /** This type without a trait. */
    public ColumnType without(Trait trait) {
        if (!has(trait)) {
            return this;
        }
        var fewer = new HashSet<>(traits);
        fewer.remove(trait);
        return new ColumnType(kind, name, size, scale, fewer, collation);
    }

    /** Whether it has a trait. */
    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The most digits of an exact number, or {@link #UNSTATED} if the type does not bound them and their scale. */
    public int digits() {
        return (kind == Kind.INTEGER || kind == Kind.DECIMAL) && scale != UNSTATED ? TypeNames.digits(this) : UNSTATED;
    }

    /** Whether values of the two types can be compared without a cast. An unknown type fits any. */
    public boolean isComparableWith(ColumnType other) {
        return isUnknown()
                || other.isUnknown()
                || kind == other.kind
                || (isText() && other.isText())
                || (isNumber() && other.isNumber())
                || (isDate() && other.isDate());
    }

    /** Whether it is text of any length. */
    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.LARGE_TEXT;
    }

    /** Whether it is an exact or floating-point number. */
    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOAT;
    }

    /** Whether it is a date, with or without a time or zone. */
    public boolean isDate() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.ZONED;
    }

    /** Whether no catalog describes it. */
    public boolean isUnknown() {
        return kind == Kind.UNKNOWN;
    }

    /** Whether values are padded with blanks to a fixed length. */
    public boolean isPadded() {
        return has(Trait.PADDED);
    }

    /** Whether it is text in the national character set, such as {@code NVARCHAR}. */
    public boolean isNational() {
        return has(Trait.NATIONAL);
    }

    /** Whether it is a 32-bit floating-point number. */
    public boolean isSinglePrecision() {
        return has(Trait.SINGLE_PRECISION);
    }

    /** What it holds, for a message: "text", "a number" and so on. */
    public String description() {
        if (isText()) {
            return "text";
        } else if (isNumber()) {
            return "a number";
        }
        return isDate() ? "a date" : "of type " + Excerpt.of(name);
    }
}
