package dev.joinc.extractor.jdbc;

import dev.joinc.dialects.JdbcDialect;
import dev.joinc.dialects.JdbcDialect.Cause;
import dev.joinc.dialects.JdbcDialect.Explanation;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Restates database errors with what was being done, the likely cause and the next step. */
record Failures(JdbcDialect server, Secrets secrets) {
    private static final int LONGEST_QUOTE = 400;

    /**
     * An error about data can quote a value, so it is withheld where values are confidential.
     *
     * @param otherwise the end of the sentence where no cause is known, or null
     */
    ExtractorFailure restate(String doing, SQLException error, boolean confidential, @Nullable String otherwise) {
        Explanation meaning = meaning(error);
        Cause cause = meaning == null ? null : meaning.cause();
        String said = secrets.hideIn(String.valueOf(error.getMessage()))
                .lines()
                .findFirst()
                .orElse("");
        String code = "SQL state " + error.getSQLState() + ", code " + error.getErrorCode();
        if (confidential && (cause == null || cause == Cause.DATA)) {
            said = "(withheld, because it may quote a pseudonymized value; " + code + ")";
        }
        String advice = meaning != null && meaning.advice() != null
                ? meaning.advice()
                : cause == null || (cause == Cause.DATA && otherwise != null) ? otherwise : usual(cause).words;
        String quote = said.length() > LONGEST_QUOTE ? said.substring(0, LONGEST_QUOTE) + "..." : said;
        return new ExtractorFailure(
                cause == null ? FailureCode.DATABASE_ERROR : usual(cause).code,
                doing + " failed" + (advice == null ? "." : ": " + advice) + " The database said: " + quote,
                code);
    }

    @Nullable
    Cause cause(SQLException error) {
        Explanation meaning = meaning(error);
        return meaning == null ? null : meaning.cause();
    }

    /** The failure for a cause that joinc has found by itself. The start is that of a sentence. */
    static ExtractorFailure of(String start, Cause cause) {
        return new ExtractorFailure(usual(cause).code, start + ": " + usual(cause).words);
    }

    private record Usual(FailureCode code, String words) {}

    private static Usual usual(Cause cause) {
        return switch (cause) {
            case LOGIN ->
                new Usual(FailureCode.LOGIN_REFUSED, "the login was refused. Check the user and the password.");
            case CONNECTION ->
                new Usual(
                        FailureCode.CONNECTION_LOST,
                        "the connection could not be made, or was lost. Check the URL, the network and the server.");
            case PERMISSION ->
                new Usual(
                        FailureCode.PERMISSION_DENIED,
                        "this user may not read it. Ask for SELECT on the table and its parents.");
            case ROW_SECURITY ->
                new Usual(
                        FailureCode.HIDDEN_ROWS,
                        "row-level security may hide rows from this user. Use a login that sees all rows or, if the visible ones are meant, pass --visible-rows.");
            case MISSING_OBJECT ->
                new Usual(FailureCode.MISSING_OBJECT, "a table or column is gone, or this user may not see it.");
            case DATA ->
                new Usual(FailureCode.BAD_DATA, "a stored value could not be converted, probably inside a view.");
            case COLLATION ->
                new Usual(
                        FailureCode.BAD_DATA,
                        "two columns with different collations are compared. Join through a view that gives them the same one.");
            case SNAPSHOT ->
                new Usual(
                        FailureCode.SNAPSHOT_LOST,
                        "the data changed too much while it was being read. Run it at a quieter hour, or have the server keep old rows for longer.");
            case DEADLOCK ->
                new Usual(FailureCode.DEADLOCK, "the server ended it to resolve a deadlock. Run it again.");
            case DDL ->
                new Usual(
                        FailureCode.TABLE_ALTERED,
                        "a table was altered, truncated or rebuilt during the run or just before it. Run it again.");
            case RESOURCES ->
                new Usual(
                        FailureCode.SERVER_RESOURCES,
                        "the server ran out of memory or space. Narrow the extraction, or shorten its lists.");
            case LIMIT ->
                new Usual(
                        FailureCode.WRONG_SETTING,
                        "it passed the server's limit on a statement's time or cost. Have the limit raised for this login, or narrow the extraction.");
            case SETTING ->
                new Usual(FailureCode.WRONG_SETTING, "a setting of the server or the driver is in the way.");
        };
    }

    private @Nullable Explanation meaning(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        Explanation known = server.meaning(error.getErrorCode(), state, String.valueOf(error.getMessage()));
        if (known != null || state.length() < 2) {
            return known;
        }
        return switch (state.substring(0, 2)) {
            case "28" -> Cause.LOGIN.usual();
            case "08" -> Cause.CONNECTION.usual();
            case "22" -> Cause.DATA.usual();
            case "53", "54" -> Cause.RESOURCES.usual();
            default -> null;
        };
    }
}
