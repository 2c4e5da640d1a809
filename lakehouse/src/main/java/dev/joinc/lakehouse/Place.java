package dev.joinc.lakehouse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Delta tables lie, and how to get there.
 *
 * @param address what the user typed, without a slash at its end
 */
record Place(String address, Opener opener) {
    /** A question mark would start a signature, which belongs in the environment. */
    private static final String PREFIX = "((?:/(?!\\.\\.?(?:/|$))[^/?\\\\\\p{Cntrl}]+)*+)";

    private static final Pattern S3 = Pattern.compile("(?i:s3)://([a-z0-9][a-z0-9.-]+[a-z0-9])" + PREFIX);
    private static final Pattern AZURE =
            Pattern.compile("(?i:abfss)://([a-z0-9-]+)@([a-z0-9]+)\\.dfs\\.core\\.windows\\.net" + PREFIX);

    /** Connects to a place. */
    @FunctionalInterface
    interface Opener {
        Storage open() throws IOException;
    }

    /** A wrong address is not repeated in the message, because a key may have been typed into it. */
    static Place parse(String typed, Function<String, @Nullable String> environment) {
        String address = typed.replaceFirst("(?<=[^/])/++$", "");
        Matcher s3 = S3.matcher(address);
        Matcher azure = AZURE.matcher(address);
        if (s3.matches()) {
            return new Place(address, () -> new S3Storage(s3.group(1), asPrefix(s3.group(2)), environment));
        } else if (azure.matches()) {
            return new Place(
                    address,
                    () -> new AzureStorage(azure.group(2), azure.group(1), asPrefix(azure.group(3)), environment));
        } else if (typed.isBlank() || typed.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*|~(/.*)?")) {
            throw new IllegalArgumentException(
                    "A place is a path, s3://bucket/prefix or abfss://container@account.dfs.core.windows.net/prefix."
                            + " It holds no credentials, and $HOME in the place of ~.");
        }
        Path root = Path.of(address);
        return new Place(address, () -> new LocalStorage(root));
    }

    private static String asPrefix(String path) {
        return path.isEmpty() ? "" : path.substring(1) + "/";
    }
}
