package dev.joinc.extractor.cells;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.DiagnosticException;
import dev.joinc.config.OutputType;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one output type: which values it takes, the one text that each has in it, and the number or the bytes that
 * Parquet and Spark hold for that text. No rule rounds or cuts a value. One that would throws a runtime exception.
 */
public sealed interface StoredType extends Serializable
        permits StoredType.Bytes, StoredType.Truth, ExactNumberType, FloatType, DateType {
    /** The bytes of a decimal that has too many digits for a {@code long}. */
    int LONG_DECIMAL_BYTES = 16;

    /** How values are held, in Parquet's words. */
    enum Storage {
        BOOLEAN,
        INT32,
        INT64,
        FLOAT,
        DOUBLE,
        FIXED_LEN_BYTE_ARRAY,
        BINARY;

        /** Whether they are held as numbers, and not as bytes. */
        public boolean isNumber() {
            return this != BINARY && this != FIXED_LEN_BYTE_ARRAY;
        }
    }

    /** The rules of a type. */
    static StoredType of(OutputType type) {
        return switch (type.kind()) {
            case TEXT, BINARY -> new Bytes(type.kind() == OutputType.Kind.TEXT);
            case BOOLEAN -> new Truth();
            case INTEGER, BIGINT, DECIMAL -> new ExactNumberType(type);
            case REAL, DOUBLE -> new FloatType(type.kind() == OutputType.Kind.REAL);
            case DATE, TIMESTAMP, TIMESTAMPTZ -> new DateType(type.kind());
        };
    }

    /** How its values are held. */
    Storage storage();

    /** Whether any value of a source's type could fit. */
    default boolean takes(ColumnType source) {
        return source.isText() || source.isNumber();
    }

    /** Whether a text needs no conversion. Nearly every value of a column that keeps its type passes here. */
    boolean fitsAsItIs(byte[] text, ColumnType source);

    /** The text that a value has in this type, or null if it stands for none. */
    default @Nullable String convert(String text, Conversion column) throws DiagnosticException {
        return text;
    }

    /** The number for a text that has been converted, if the storage is a number. */
    default long number(byte[] text) {
        throw new IllegalStateException(this + " is held as bytes.");
    }

    /** The text for such a number. */
    default String text(long number) {
        throw new IllegalStateException(this + " is held as bytes.");
    }

    /** The bytes for a text that has been converted, if the storage is no number. */
    default byte[] bytes(byte[] text) {
        return text;
    }

    /** Text, which holds any value, or binary values, whose text is hexadecimal. */
    record Bytes(boolean isText) implements StoredType {
        @Override
        public Storage storage() {
            return Storage.BINARY;
        }

        @Override
        public boolean takes(ColumnType source) {
            return isText || source.kind() == ColumnType.Kind.BINARY;
        }

        @Override
        public boolean fitsAsItIs(byte[] text, ColumnType source) {
            return true;
        }

        @Override
        public byte[] bytes(byte[] text) {
            return isText ? text : HexFormat.of().parseHex(new String(text, ISO_8859_1));
        }
    }

    /** True and false, which are held as 1 and 0. */
    record Truth() implements StoredType {
        @Override
        public Storage storage() {
            return Storage.BOOLEAN;
        }

        @Override
        public boolean takes(ColumnType source) {
            return source.isText() || source.isNumber() || source.kind() == ColumnType.Kind.BOOLEAN;
        }

        @Override
        public boolean fitsAsItIs(byte[] text, ColumnType source) {
            return source.kind() == ColumnType.Kind.BOOLEAN;
        }

        @Override
        public String convert(String text, Conversion column) {
            if (text.matches("(?i)true|false")) {
                return text.toLowerCase(Locale.ROOT);
            }
            int number = ExactNumberType.parse(text, column.source()).intValueExact();
            Conversion.require(number == 0 || number == 1);
            return text(number);
        }

        @Override
        public long number(byte[] text) {
            return text[0] == 't' ? 1 : 0;
        }

        @Override
        public String text(long number) {
            return String.valueOf(number != 0);
        }
    }
}
