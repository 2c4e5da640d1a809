package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.compiler.plan.KeySample;
import dev.joinc.compiler.plan.Plan;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.jdbc.Database;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.Queries;
import dev.joinc.extractor.read.Splitter;
import dev.joinc.extractor.store.folder.SavedWork;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides into how many ranges a table is cut. Many let readers end together and a failure lose little. But only a range
 * of positions is sure to cost the server no more than its share. One of a key or with a join may cost it a scan.
 */
final class TableSplit {
    /** A large table's ranges are this many times the smallest. */
    private static final int USUAL_SIZE = 8;

    private static final int RANGES_PER_READER = 4;
    private static final int FEWEST_READERS_TO_PLAN_FOR = 2;

    /** What a value takes on the wire beside its text, and the text of one whose type does not say. */
    private static final int BYTES_PER_CELL = 4;

    private static final int USUAL_WIDTH = 20;
    private static final int GREATEST_WIDTH = 200;

    private final Run run;
    private final Plan plan;
    private final Snapshot.Size size;
    private final Splitter splitter;
    private final boolean safe;
    private Splitter.Sample sample;

    TableSplit(Run run, Queries queries) {
        this.run = run;
        this.plan = queries.table().plan();
        this.size = run.snapshot().sizeOf(plan.source().schema(), plan.source().table());
        this.splitter = new Splitter(queries, size);
        // Without a key scan, nothing would bring a row that one range missed while another moved the cursor past it.
        this.safe = run.readers().isConsistent()
                || queries.table().entry().extraction().keyScan();
        this.sample = splitter.none();
    }

    /** About how many rows there are, or null. */
    @Nullable
    Long rows() {
        return sample.rows();
    }

    /** Whether the database must be asked before some values can be read. One reader gains only if it can resume. */
    boolean needsSample(boolean resumable) {
        return safe && sample.keys() == null && (run.readers().most() > 1 || (resumable && isIndexed()));
    }

    /** Takes the sample, and returns itself. */
    TableSplit sample(Database connection, List<Expression> values) throws ExtractorFailure {
        sample = splitter.sample(connection, run.readers().isConsistent(), Math.max(1, smallest() / widthOf(values)));
        return this;
    }

    /** The ranges in which to read some values. */
    SavedWork.Ranges ranges(List<Expression> values) {
        int readers = run.readers().most();
        long bytes = Objects.requireNonNullElse(sample.rows(), 0L) * widthOf(values);
        long few = (long) RANGES_PER_READER * Math.max(readers, FEWEST_READERS_TO_PLAN_FOR);
        long wanted = sample.position() != null && plan.joins().isEmpty()
                ? Math.max(few, bytes / (USUAL_SIZE * run.options().bytesPerRange()))
                : few;
        int count = (int) Math.max(1, Math.min(Math.min(wanted, KeySample.MOST_RANGES), bytes / smallest()));
        boolean tapering = readers > 1 && count >= few;
        return new SavedWork.Ranges(
                sample.position(),
                sample.boundaries(tapering || count < readers ? count : count - count % readers, tapering),
                Set.of());
    }

    List<Condition> conditions(SavedWork.Ranges ranges) {
        return splitter.ranges(ranges.position(), ranges.boundaries());
    }

    private long smallest() {
        return run.options().bytesPerRange()
                * (run.readers().most() == 1 ? USUAL_SIZE : isIndexed() ? 1 : RANGES_PER_READER);
    }

    private boolean isIndexed() {
        List<String> key = plan.key().stream().map(Expression.Column::name).toList();
        return (size.positionColumn() != null && run.readers().isConsistent())
                || (!key.isEmpty()
                        && key.equals(requireNonNull(plan.described()).primaryKey()));
    }

    /** About how many bytes a row of these values takes, by their types. */
    private static long widthOf(List<Expression> values) {
        return values.stream()
                .mapToLong(value -> BYTES_PER_CELL
                        + (value.type().size() > 0 ? Math.min(value.type().size(), GREATEST_WIDTH) : USUAL_WIDTH))
                .sum();
    }
}
