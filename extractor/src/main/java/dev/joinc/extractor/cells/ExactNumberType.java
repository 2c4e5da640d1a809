package dev.joinc.extractor.cells;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joinc.compiler.ColumnType;
import dev.joinc.config.OutputType;
import java.math.BigDecimal;
import java.util.Arrays;

/** Whole numbers and decimals, which are held as their digits without the point. */
record ExactNumberType(OutputType type) implements StoredType {
    private static final int DIGITS_IN_AN_INT = 9;
    private static final int DIGITS_IN_A_LONG = 18;

    static BigDecimal parse(String text, ColumnType source) {
        BigDecimal number = ValueText.number(text, source);
        if (number == null) {
            throw new NumberFormatException();
        }
        return number.stripTrailingZeros();
    }

    @Override
    public Storage storage() {
        return digits() > DIGITS_IN_A_LONG
                ? Storage.FIXED_LEN_BYTE_ARRAY
                : digits() > DIGITS_IN_AN_INT ? Storage.INT64 : Storage.INT32;
    }

    @Override
    public boolean fitsAsItIs(byte[] text, ColumnType source) {
        int point = type.scale() == 0 ? text.length : text.length - type.scale() - 1;
        boolean scaled = type.scale() == 0
                ? source.kind() == ColumnType.Kind.INTEGER && text[point - 1] <= '9'
                : source.kind() == ColumnType.Kind.DECIMAL && point > 0 && text[point] == '.';
        return scaled && point - (text[0] == '-' ? 1 : 0) <= digits() - type.scale();
    }

    @Override
    public String convert(String text, Conversion column) {
        BigDecimal number = parse(text, column.source());
        if (type.kind() != OutputType.Kind.DECIMAL) {
            return String.valueOf(storage() == Storage.INT32 ? number.intValueExact() : number.longValueExact());
        }
        int wholeDigits = number.signum() == 0 ? 0 : number.precision() - number.scale();
        Conversion.require(number.scale() <= type.scale() && wholeDigits <= type.precision() - type.scale());
        return number.setScale(type.scale()).toPlainString();
    }

    /** The least {@code long} overflows here, and comes out right when its sign is put back. */
    @Override
    public long number(byte[] text) {
        long digits = 0;
        for (byte character : text) {
            digits = character >= '0' ? digits * 10 + (character - '0') : digits;
        }
        return text[0] == '-' ? -digits : digits;
    }

    @Override
    public String text(long number) {
        return BigDecimal.valueOf(number, type.scale()).toPlainString();
    }

    @Override
    public byte[] bytes(byte[] text) {
        byte[] shortest =
                new BigDecimal(new String(text, ISO_8859_1)).unscaledValue().toByteArray();
        byte[] padded = new byte[LONG_DECIMAL_BYTES];
        Arrays.fill(padded, (byte) (shortest[0] >> 7));
        System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
        return padded;
    }

    /** Every number of so many digits fits. */
    private int digits() {
        return type.kind() == OutputType.Kind.DECIMAL
                ? type.precision()
                : type.kind() == OutputType.Kind.INTEGER ? DIGITS_IN_AN_INT : DIGITS_IN_A_LONG;
    }
}
