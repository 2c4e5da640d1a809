package dev.joinc.cli;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.Severity;
import dev.joinc.config.Finding;
import dev.joinc.config.SourceText;
import dev.joinc.grammar.Span;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Findings as JSON and as SARIF 2.1.0. */
final class FindingJson {
    private FindingJson() {}

    static String plain(boolean valid, List<Finding> findings) {
        return Json.write(Json.object(
                "valid",
                valid,
                "diagnostics",
                findings.stream().map(FindingJson::diagnostic).toList()));
    }

    static String sarif(List<Finding> findings) {
        List<?> rules = findings.stream()
                .map(Finding::code)
                .distinct()
                .map(code -> Json.object("id", code.id(), "defaultConfiguration", Json.object("level", level(code))))
                .toList();
        Object run = Json.object(
                "tool", Json.object("driver", Json.object("name", "joinc", "rules", rules)),
                "columnKind", "unicodeCodePoints",
                "results", findings.stream().map(FindingJson::result).toList());
        return Json.write(Json.object(
                "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs", List.of(run)));
    }

    private static Object diagnostic(Finding finding) {
        Map<String, @Nullable Object> json = Json.object(
                "code",
                finding.code().id(),
                "severity",
                finding.code().severity().id(),
                "message",
                finding.message(),
                "file",
                finding.source().name());
        json.putAll(region(finding, "line", "column"));
        json.put("fix", finding.fix());
        return json;
    }

    private static Object result(Finding finding) {
        Object file = Json.object("uri", uri(finding.source().name()));
        Object region = region(finding, "startLine", "startColumn");
        Map<String, @Nullable Object> result = Json.object(
                "ruleId",
                finding.code().id(),
                "level",
                level(finding.code()),
                "message",
                Json.object("text", finding.message()),
                "locations",
                List.of(Json.object("physicalLocation", Json.object("artifactLocation", file, "region", region))));
        if (finding.fix() != null) {
            Object replacement =
                    Json.object("deletedRegion", region, "insertedContent", Json.object("text", finding.fix()));
            result.put(
                    "fixes",
                    List.of(Json.object(
                            "artifactChanges",
                            List.of(Json.object("artifactLocation", file, "replacements", List.of(replacement))))));
        }
        return result;
    }

    private static Map<String, @Nullable Object> region(Finding finding, String line, String column) {
        SourceText source = finding.source();
        Span span = finding.span();
        return Json.object(
                line,
                source.line(span.start()),
                column,
                source.column(span.start()),
                "endLine",
                source.line(span.end()),
                "endColumn",
                source.column(span.end()));
    }

    private static String level(Code code) {
        return code.severity() == Severity.ADVICE ? "note" : code.severity().id();
    }

    /** Code scanning matches relative paths with the repository, so they stay relative. */
    private static String uri(String name) {
        if (Path.of(name).isAbsolute()) {
            return Path.of(name).toUri().toASCIIString();
        }
        try {
            String path = name.replace(File.separatorChar, '/');
            return new URI(null, null, path.contains(":") ? "./" + path : path, null).toASCIIString();
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException("A path is quoted, not parsed", impossible);
        }
    }
}
