package dev.joinc.lakehouse;

import dev.joinc.extractor.folder.Folder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a part's object. It has the version that adds the object, so that no later version can use that name. Once
 * a version is written, any object of it that the table does not need can therefore be removed, whoever else is publishing.
 *
 * @param content the hash of the part, and how many equal parts come before it
 */
record PartName(String content, long version) {
    private static final Pattern NAME = Pattern.compile("part-([0-9a-f]{64}-[0-9]+)-v([0-9]{1,18})\\.parquet");

    /** Nothing for a file that another engine has written. */
    static Optional<PartName> parse(String key) {
        Matcher name = NAME.matcher(key);
        return name.matches()
                ? Optional.of(new PartName(name.group(1), Long.parseLong(name.group(2))))
                : Optional.empty();
    }

    /** Some parts by their contents, without the empty ones. A table without a key can have two equal parts. */
    static Map<String, Folder.Part> byContent(List<Folder.Part> parts) throws IOException {
        var named = new LinkedHashMap<String, Folder.Part>();
        var seen = new HashMap<String, Integer>();
        for (Folder.Part part : parts) {
            if (part.rows() > 0) {
                String hash = hash(part.file());
                named.put(hash + "-" + (seen.merge(hash, 1, Integer::sum) - 1), part);
            }
        }
        return named;
    }

    String key() {
        return "part-" + content + "-v" + version + ".parquet";
    }

    private static String hash(Path file) throws IOException {
        try (var content = new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            content.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(content.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java platform has SHA-256", impossible);
        }
    }
}
