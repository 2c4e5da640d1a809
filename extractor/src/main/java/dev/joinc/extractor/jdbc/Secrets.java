package dev.joinc.extractor.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joinc.config.InvalidInput;
import dev.joinc.config.yaml.Document;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds secrets, and keeps a connection's password out of messages, whichever vendor's URL carried it. */
public final class Secrets {
    private static final String KEY = "(?i)(?:password|passwd|pwd|secret|token)\\w*\\s*=\\s*";
    private static final List<Pattern> FORMS = Stream.of(
                    KEY + "\\{((?:[^}]|}})*+)",
                    KEY + "([^;]+)",
                    KEY + "([^&]+)",
                    "(?i)^jdbc:oracle:\\w+:[^/@]*/\"?(.+?)\"?@[^@]*$",
                    "(?i)^jdbc:oracle:\\w+:[^/@]*/([^@]+)$",
                    "//[^/:@]*:(.+)@")
            .map(Pattern::compile)
            .toList();

    /** Shorter pieces of a password occur in ordinary words. */
    private static final int SHORTEST_PIECE = 4;

    private final List<String> secrets;

    private Secrets(Collection<String> secrets) {
        this.secrets = secrets.stream()
                .filter(secret -> !secret.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /**
     * The value of an environment variable, or the one line of the file that the variable with {@code _FILE} after its name
     * points to; null if neither is set.
     */
    public static @Nullable String fromEnvironment(String name, Function<String, @Nullable String> variables)
            throws ExtractorFailure {
        String given = variables.apply(name);
        String path = variables.apply(name + "_FILE");
        if (path == null || path.isEmpty()) {
            return given;
        } else if (given != null && !given.isEmpty()) {
            throw new ExtractorFailure(
                    FailureCode.WRONG_SETTING, "Set only one of " + name + " and " + name + "_FILE.");
        }
        List<String> lines;
        try {
            lines = Document.readText(Path.of(path))
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException | InvalidInput | InvalidPathException unreadable) {
            // The path is not shown, because the secret itself may have been put in its place.
            throw new ExtractorFailure(
                    FailureCode.FILE_ERROR, name + "_FILE must be the path of a text file that this user may read.");
        }
        if (lines.size() != 1) {
            throw new ExtractorFailure(
                    FailureCode.WRONG_SETTING,
                    "The file in " + name + "_FILE must hold one line, and has " + lines.size() + ".");
        }
        return lines.get(0);
    }

    /** A message without the passwords that the URLs of a command line hold. */
    public static String hideIn(String message, List<String> arguments) {
        String safe = message;
        for (String argument : arguments) {
            safe = of(argument.replaceFirst("^--[a-z]+=(?=jdbc:)", ""), null).hideIn(safe);
        }
        return safe;
    }

    /** The secrets in a URL, and a password that was given beside it. */
    public static Secrets of(String url, @Nullable String password) {
        var found = new HashSet<String>();
        for (Pattern form : FORMS) {
            form.matcher(url).results().forEach(match -> {
                String secret = match.group(1);
                found.addAll(List.of(secret, secret.replace("}}", "}"), decoded(secret)));
                // A driver that splits the URL in the wrong place echoes part of the password.
                Stream.of(secret.split("[;&@/:?{}]", -1))
                        .filter(piece -> piece.length() >= SHORTEST_PIECE && !piece.contains("="))
                        .forEach(found::add);
            });
        }
        found.add(password == null ? "" : password);
        return new Secrets(found);
    }

    /** The text without them. */
    public String hideIn(String text) {
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, "***");
        }
        return hidden;
    }

    private static String decoded(String secret) {
        try {
            return URLDecoder.decode(secret, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return secret;
        }
    }
}
