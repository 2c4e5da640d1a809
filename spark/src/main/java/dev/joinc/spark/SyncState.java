package dev.joinc.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.joinc.compiler.Load;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.run.DeltaRules;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a Spark table's property says of its rows. The property and the rows change in two commits, so the state is written
 * first. Each stamp is salted with the epoch, and rows that a failure has left behind then match no stamp of the new one.
 *
 * @param table the source table, with its schema
 * @param definition a hash of all that decides how a row is written
 * @param epoch a random text, which changes with each whole read
 * @param distrusted the methods whose stamps have missed a change since the last full load
 */
record SyncState(
        int version,
        String source,
        String table,
        TableState.Owner owner,
        List<String> pseudonymized,
        @Nullable String pseudonymKey,
        String definition,
        String epoch,
        TableState.@Nullable Stamping stamping,
        List<String> distrusted) {
    static final String PROPERTY = "joinc.sync";

    private static final int VERSION = 1;
    private static final Gson JSON = new Gson();

    static SyncState of(
            DeltaRules rules, String epoch, TableState.@Nullable Stamping stamping, List<String> distrusted) {
        TablePlan table = rules.table();
        return new SyncState(
                VERSION,
                rules.run().snapshot().source(),
                rules.run().schemaOf(table) + "." + table.table(),
                rules.owner(),
                table.pseudonymized(),
                rules.pseudonymKeyCheck(),
                rules.definition(),
                epoch,
                stamping,
                distrusted);
    }

    /** Nothing for a text that this version of joinc cannot have written. */
    static Optional<SyncState> parse(String property) {
        try {
            return Optional.ofNullable(
                            JSON.fromJson(new String(HexFormat.of().parseHex(property), UTF_8), SyncState.class))
                    .filter(state -> state.version == VERSION);
        } catch (IllegalArgumentException | JsonParseException edited) {
            return Optional.empty();
        }
    }

    /** Spark hides a property that holds a word such as "password", as a column's name may. So this is JSON in hexadecimal. */
    String text() {
        return HexFormat.of().formatHex(JSON.toJson(this).getBytes(UTF_8));
    }

    /** Why a table with this state must not be loaded by some rules, as the end of a sentence. */
    Optional<String> obstacle(DeltaRules rules, Load load) {
        SyncState now = of(rules, epoch, stamping, distrusted);
        List<String> hidden = now.pseudonymized.stream()
                .filter(column -> !pseudonymized.contains(column))
                .toList();
        if (!now.table.equals(table) || !now.owner.continues(owner)) {
            return Optional.of("it holds " + Excerpt.of(table) + " for " + Excerpt.printable(owner.file())
                    + ". Give this table a `target` of its own, or drop that one");
        } else if (!hidden.isEmpty()) {
            return Optional.of("its history would keep the clear values of " + Excerpt.of(hidden.get(0))
                    + ". Drop the table with its files first");
        } else if (load == Load.DELTA && !rules.run().snapshot().isOf(source)) {
            return Optional.of("it was loaded from the database \"" + Excerpt.printable(source)
                    + "\". Check the URL, or pass --load full to change the source");
        } else if (load == Load.DELTA && now.pseudonymKey != null && !now.pseudonymKey.equals(pseudonymKey)) {
            return Optional.of(
                    "it was written with another pseudonym key. Use that key, or pass --load full for all tables that have pseudonyms");
        }
        return Optional.empty();
    }
}
