package dev.joinc.extractor.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.values.Values;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into keyed SHA-256 hashes (HMAC). Values that a join finds equal get the same hash. One thread uses it
 * at a time.
 */
public final class Pseudonyms {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    /** Pseudonyms under a secret key. */
    public Pseudonyms(String key) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, impossible);
        }
    }

    /** Tells one key from another without revealing it. */
    public String keyCheck() {
        return hash("\0joinc key check");
    }

    /**
     * The hash of a cell's text, without what its column's type adds: padding, trailing zeros, midnight, a zone. NULL
     * and blanks stay as they are, because their hash would look like one more person.
     */
    public @Nullable String of(@Nullable String text, ColumnType type) {
        if (text == null || text.chars().allMatch(character -> character == ' ')) {
            return text;
        } else if (type.isPadded()) {
            return hash(text.replaceFirst("(?<! ) ++\\z", ""));
        } else if (type.isNumber() && text.contains(".")) {
            return hash(new BigDecimal(text).stripTrailingZeros().toPlainString());
        } else if (type.isDate() && text.contains("T")) {
            boolean zoned = type.kind() == ColumnType.Kind.ZONED;
            return hash(Values.print(zoned ? Values.inUtc(OffsetDateTime.parse(text)) : LocalDateTime.parse(text)));
        }
        return hash(text);
    }

    private String hash(String value) {
        return HexFormat.of().formatHex(mac.doFinal(value.getBytes(UTF_8)));
    }
}
