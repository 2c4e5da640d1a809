package dev.joinc.extractor.plan;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.Names;
import dev.joinc.compiler.Spelling;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.OutputType;
import dev.joinc.config.OutputType.Kind;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The types that a table's written columns have in Parquet and Spark.
 *
 * @param conversions one for each of those columns, in their order
 * @param keptAsText the columns that are text only because no other type holds all their values, with their own types
 * @param chosen the columns whose types the file has chosen
 */
public record OutputTypes(List<Conversion> conversions, List<String> keptAsText, Set<String> chosen) {
    private static final Pattern FINER_THAN_MICROS = Pattern.compile("\\([7-9]\\)");
    private static final int MOST_NAMED = 10;

    /** Takes each column's type from the file's {@code types} or else from the catalog, and adds what is wrong. */
    static OutputTypes of(ExtractionFile file, ExtractionFile.Table entry, Plan plan, List<Finding> findings) {
        Names<Catalog.Column> described = requireNonNull(plan.described()).columns();
        var typedAs = new HashMap<String, String>();
        for (String typed : entry.types().keySet()) {
            String name = described.find(typed).map(Catalog.Column::name).orElse(null);
            if (name == null) {
                String message = Excerpt.of(plan.source().table()) + " has no column " + Excerpt.of(typed) + "."
                        + Spelling.didYouMean(described.closestTo(typed));
                findings.add(file.atType(entry, typed, Code.UNKNOWN_COLUMN, message));
            } else if (typedAs.put(name, typed) != null) {
                String message = Excerpt.of(name) + " already has a type.";
                findings.add(file.atType(entry, typed, Code.DUPLICATE_COLUMN, message));
            }
        }
        var conversions = new ArrayList<Conversion>();
        var keptAsText = new ArrayList<String>();
        for (Expression.Column column : plan.columns()) {
            String declaration = described.find(column.name()).orElseThrow().declaration();
            boolean hidden = plan.pseudonymized().contains(column);
            String typed = typedAs.get(column.name());
            Optional<OutputType> type = typed != null
                    ? Optional.ofNullable(entry.types().get(typed))
                    : hidden ? Optional.of(OutputType.TEXT) : usual(column.type(), declaration);
            if (type.isEmpty()) {
                keptAsText.add(Excerpt.of(column.name()) + " (" + Excerpt.printable(declaration) + ")");
            }
            var conversion = new Conversion(
                    column.name(),
                    column.type(),
                    type.orElse(OutputType.TEXT),
                    column.type().isText() ? plan.textDatesOf(column.type()) : null,
                    typed != null && entry.nullsUnfit(typed));
            if (typed != null
                    && (hidden
                            ? conversion.type().kind() != Kind.TEXT
                            : !conversion.stored().takes(column.type()))) {
                String message = Excerpt.of(column.name()) + " is "
                        + (hidden ? "pseudonymized" : Excerpt.printable(declaration)) + ", so it cannot be written as "
                        + conversion.type() + ".";
                findings.add(file.atType(entry, typed, Code.INCOMPATIBLE_TYPES, message));
            }
            conversions.add(conversion);
        }
        return new OutputTypes(conversions, keptAsText, typedAs.keySet());
    }

    /** What to tell the user about the columns that are kept as text, if there are any. */
    public Optional<String> note(String table) {
        int unnamed = keptAsText.size() - MOST_NAMED;
        return keptAsText.isEmpty()
                ? Optional.empty()
                : Optional.of("These columns of " + Excerpt.of(table) + " are written as text, because no other type"
                        + " holds all their values: "
                        + keptAsText.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                        + (unnamed > 0 ? " and " + unnamed + " more" : "") + ". Choose their types with `types`.");
    }

    /** The type that holds every ordinary value of a column, if one does. */
    private static Optional<OutputType> usual(ColumnType type, String declaration) {
        boolean micros = !FINER_THAN_MICROS.matcher(declaration).find();
        return switch (type.kind()) {
            case TEXT, LARGE_TEXT, UUID -> Optional.of(OutputType.TEXT);
            case INTEGER, DECIMAL -> exactNumber(type);
            case FLOAT -> Optional.of(OutputType.of(type.isSinglePrecision() ? Kind.REAL : Kind.DOUBLE));
            case DATE -> Optional.of(OutputType.of(Kind.DATE));
            case TIMESTAMP -> micros ? Optional.of(OutputType.of(Kind.TIMESTAMP)) : Optional.empty();
            case ZONED -> micros ? Optional.of(OutputType.of(Kind.TIMESTAMPTZ)) : Optional.empty();
            case BOOLEAN -> Optional.of(OutputType.of(Kind.BOOLEAN));
            case BINARY -> Optional.of(OutputType.of(Kind.BINARY));
            case OTHER, UNKNOWN -> Optional.empty();
        };
    }

    /** A binary integer has digits but no stated size. A scale can be larger than its precision. */
    private static Optional<OutputType> exactNumber(ColumnType type) {
        int digits = type.size() > 0 ? type.size() : type.digits();
        if (type.scale() == ColumnType.UNSTATED || digits == ColumnType.UNSTATED) {
            return Optional.empty();
        } else if (type.kind() == ColumnType.Kind.INTEGER && type.size() == ColumnType.UNSTATED) {
            return Optional.of(OutputType.of(digits <= 10 ? Kind.INTEGER : Kind.BIGINT));
        }
        return OutputType.decimal(Math.max(digits, type.scale()), type.scale());
    }
}
