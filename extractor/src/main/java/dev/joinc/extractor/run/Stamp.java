package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.plan.Expression;
import dev.joinc.extractor.store.folder.TableState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an exact delta load compares for each key, because no update of the written values can leave it as it was.
 *
 * @param values what a statement selects for it
 * @param stamping null if the table has no stamp
 * @param lack why it has none, as the end of a sentence
 */
public record Stamp(List<Expression> values, TableState.@Nullable Stamping stamping, String lack) {
    static final String VERSION = "row version";
    static final String CHECKSUM = "checksum";

    /** For a statement that takes no stamp. */
    public static final Stamp NONE = none("it has no stamp");

    static Stamp none(String reason) {
        return new Stamp(List.of(), null, reason);
    }

    public boolean isChecksum() {
        return stamping != null && stamping.method().equals(CHECKSUM);
    }

    /** Doubts that stamps which were made earlier can be compared with this one. */
    public void requireLike(TableState.@Nullable Stamping before) throws Doubt {
        if (stamping == null) {
            throw new Doubt(lack);
        } else if (before == null || !before.method().equals(stamping.method())) {
            throw new Doubt("its last load took no " + stamping.method() + "s");
        }
        Doubt.raiseIf(
                !before.agreesWith(stamping),
                isChecksum()
                        ? "its checksum is computed in another way now"
                        : "the server was restarted or restored, or the table was altered or replaced, so its row versions prove nothing");
    }

    /** What a spot check says if it fails. */
    public Doubt missedAChange() {
        String method = requireNonNull(stamping).method();
        return new Doubt("a spot check found a row that has changed while its " + method
                + " has not. Until its next full load, joinc does without that " + method);
    }
}
