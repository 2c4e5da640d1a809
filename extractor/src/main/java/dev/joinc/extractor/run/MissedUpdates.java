package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.plan.ReadUnit;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.folder.HeldTable;
import dev.joinc.extractor.store.folder.Scratch;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.store.index.TableWriter;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds the updates that a quick delta load would miss, because the file's settings do not show them. */
record MissedUpdates(TableSource source, HeldTable table) {
    /** The columns of those among some changes; none if the table has no such settings, or the held rows cannot tell. */
    List<String> columns(Comparison found) throws IOException, ExtractorFailure {
        TablePlan plan = source.table();
        if (!plan.hasDeltaSettings()) {
            return List.of();
        }
        TableState state = requireNonNull(table.state());
        IndexedRows held = found.held().rows();
        IndexedRows fresh = found.fresh().rows();
        BitSet before = unwatched(found.held());
        BitSet after = unwatched(found.fresh());
        if (after.isEmpty()
                || state.keyIndex() == null
                || !state.keyIndex().watched().equals(plan.declarations(plan.watched()))
                || !held.header().equals(fresh.header())
                || !state.pseudonymized().equals(plan.pseudonymized())
                || !Objects.equals(state.textDates(), plan.textDates())
                || table.damage().isPresent()) {
            return List.of();
        }
        if (plan.plan().hasDeltaCondition()) {
            Projection keys = Projection.ofKeys(plan, held.header().format(), Stamp.NONE);
            Optional<ReadUnit> recent = Strategy.changedRows(source.queries(), keys, state);
            if (recent.isEmpty()) {
                // Without a cursor, a quick load reads the table whole.
                return List.of();
            }
            Scratch scratch = table.scratch();
            TableWriter selected = scratch.start(keys.layout(), false);
            source.apart().read(recent.get(), keys, selected);
            before.and(scratch.compare(held, selected.rows(), RowHashes.Identity.KEY)
                    .held()
                    .with(Mark.UNMATCHED));
            after.and(scratch.compare(fresh, selected.rows(), RowHashes.Identity.KEY)
                    .held()
                    .with(Mark.UNMATCHED));
        }
        return found.changedColumns(before, after);
    }

    private static BitSet unwatched(Comparison.Side side) {
        BitSet positions = side.with(Mark.CHANGED);
        positions.andNot(side.with(Mark.WATCHED));
        return positions;
    }
}
