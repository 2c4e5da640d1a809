package dev.joinc.extractor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.values.Values;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.InvalidInput;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Turns values into keyed SHA-256 hashes (HMAC). Values that a join finds equal get the same hash. */
final class Pseudonyms {
    private static final String ALGORITHM = "HmacSHA256";

    private final @Nullable Mac mac;

    private Pseudonyms(@Nullable Mac mac) {
        this.mac = mac;
    }

    /** Refuses a job that needs a key and has none. */
    static Pseudonyms of(Job job) throws InvalidInput {
        String key = job.options.pseudonymKey();
        List<ExtractionFile.Table> needing = job.tables.stream()
                .filter(table -> !table.extraction().pseudonymized().isEmpty())
                .toList();
        if (needing.isEmpty()) {
            return new Pseudonyms(null);
        } else if (key == null || key.isBlank()) {
            throw new InvalidInput(List.of(job.finding(
                    needing.get(0),
                    "pseudonymize",
                    Code.MISSING_PSEUDONYM_KEY,
                    "Pseudonyms need a secret key. Set the environment variable " + Options.KEY_VARIABLE
                            + ", and keep it the same for every run.")));
        }
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
            return new Pseudonyms(mac);
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, impossible);
        }
    }

    /** The hash of a cell's text, without what its column's type adds: padding, trailing zeros, midnight, a zone. */
    String hash(String text, ColumnType type) {
        String value = text;
        if (type.isPadded()) {
            value = text.replaceFirst("(?<! ) ++\\z", "");
        } else if (type.isNumber() && text.contains(".")) {
            value = new BigDecimal(text).stripTrailingZeros().toPlainString();
        } else if (type.isDate() && !text.endsWith("infinity")) {
            boolean zoned = type.kind() == ColumnType.Kind.ZONED;
            value = text.contains("T")
                    ? Values.print(zoned ? Values.inUtc(OffsetDateTime.parse(text)) : LocalDateTime.parse(text))
                    : text;
        }
        return hash(value);
    }

    /** Tells one key from another without revealing it. */
    String keyCheck() {
        return hash("\0joinc key check");
    }

    private String hash(String value) {
        return HexFormat.of().formatHex(requireNonNull(mac).doFinal(value.getBytes(UTF_8)));
    }
}
