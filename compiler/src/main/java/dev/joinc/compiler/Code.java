package dev.joinc.compiler;

import java.util.Locale;

/** The kinds of diagnostic. Their ids are stable. */
public enum Code {
    CHAINED_EQUALS,
    SCHEMA_IN_NAME,
    SPACE_AROUND_DOT,
    UNQUALIFIED_COLUMN,
    SAME_TABLE_BOTH_SIDES,
    UNKNOWN_TABLE,
    STALE_TABLE,
    EMPTY_CONDITION,
    MISSING_FORMAT,
    INVALID_FORMAT,
    UNSUPPORTED_OPERATOR,
    LITERAL_IN_JOIN,
    SELF_JOIN,
    UNRELATED_MATCH,
    SYNTAX,
    UNKNOWN_FUNCTION,
    SUBQUERY,
    UNKNOWN_SCHEMA,
    UNKNOWN_COLUMN,
    AMBIGUOUS_NAME,
    INVALID_NAME,
    DUPLICATE_COLUMN,
    MISSING_KEY,
    KEY_MISMATCH,
    INCOMPATIBLE_TYPES,
    INVALID_DATE,
    DATE_AGAINST_TEXT,
    NEEDS_CATALOG,
    NULL_COMPARISON,
    UNKNOWN_PARAMETER,
    MISSING_PARAMETER,
    INVALID_VALUE,
    LIMIT_EXCEEDED,
    INVALID_YAML,
    UNKNOWN_KEY,
    DUPLICATE_KEY,
    MISSING_FIELD,
    INVALID_CATALOG,
    DUPLICATE_TARGET,
    PSEUDONYMIZED_CURSOR,
    CURSOR_IN_FILTER,
    CIRCULAR_PARAMETER,
    MISSING_PSEUDONYM_KEY,
    UNSUPPORTED_SETTING,
    NOTHING_CONVERTS,
    CHANGED_SOURCE,
    CHANGED_PSEUDONYM_KEY,
    SHRINKING_TABLE,
    KEPT_ROWS,
    CLEAR_COPY,
    WEAK_PSEUDONYM_KEY,
    NO_ROWS,
    UNPADDED_VALUE,
    MIXED_CLIENTS,
    PACKED_TABLE,
    REPLACED_TABLE,
    STALE_COLUMN,
    MIXED_QUOTING(Severity.WARNING),
    NAME_CASE(Severity.WARNING),
    ASSUMED_TYPE(Severity.WARNING),
    EMPTY_LIST(Severity.WARNING),
    DATE_AS_TEXT(Severity.WARNING),
    NEVER_NULL(Severity.WARNING),
    POSSIBLE_DIVISION(Severity.WARNING),
    UNCONVERTED_VALUES(Severity.WARNING),
    QUOTED_PLACEHOLDER(Severity.WARNING),
    NEVER_TRUE(Severity.WARNING),
    ALWAYS_TRUE(Severity.WARNING),
    FOREIGN_WILDCARD(Severity.WARNING),
    BLANK_IS_NOT_NULL(Severity.WARNING),
    UNSET_DATE(Severity.WARNING),
    UNPADDED_BOUND(Severity.WARNING),
    LOWER_CASE(Severity.WARNING),
    UNLISTED_VALUE(Severity.WARNING),
    UNRELATED_CLIENTS(Severity.WARNING),
    CLEAR_TWIN(Severity.WARNING),
    WRITES_STALE_COLUMNS(Severity.WARNING),
    PARTIAL_KEY(Severity.ADVICE),
    CAST_ON_KEY(Severity.ADVICE),
    REDUNDANT_JOIN(Severity.ADVICE),
    WIDE_TABLE(Severity.ADVICE),
    MIXED_AND_OR(Severity.ADVICE),
    DELTA_WITHOUT_KEY(Severity.ADVICE),
    CALCULATION_VIEW_COLUMNS(Severity.ADVICE);

    private final Severity severity;

    Code() {
        this(Severity.ERROR);
    }

    Code(Severity severity) {
        this.severity = severity;
    }

    /** The severity of every diagnostic of this kind. */
    public Severity severity() {
        return severity;
    }

    /** The name that reports use, such as {@code chained-equals}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
