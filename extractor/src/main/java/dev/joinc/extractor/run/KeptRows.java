package dev.joinc.extractor.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.format.DateFormat;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.cells.CellWriter;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.Conversion;
import dev.joinc.extractor.cells.ValueText;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.read.Pseudonyms;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.folder.Scratch;
import dev.joinc.extractor.store.folder.StagedTable;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.extractor.store.index.RowHashes;
import dev.joinc.extractor.store.index.TableWriter;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that have left the source, under {@code keepDeleted}. They join the rows that were read, with a mark, so
 * to the rest of a load a deletion is one more update.
 */
record KeptRows(KeptRowRules rules, StagedTable files) {
    /** Makes a held cell one of the new files. */
    @FunctionalInterface
    private interface Carrier {
        byte @Nullable [] of(byte[] cell) throws Conversion.Unfit;
    }

    /** Turns the rows that a delta has found gone into changed ones. */
    DeltaRead.Result mark(DeltaRead.Result read) throws IOException {
        if (!rules.table().keepsDeleted() || read.gone().isEmpty()) {
            return read;
        }
        IndexedRows held = read.rows().held().rows();
        add(held, read.gone(), read.fresh());
        return new DeltaRead.Result(
                scratch().compare(held, read.fresh().rows(), RowHashes.Identity.KEY), new BitSet(), read.fresh());
    }

    /** Fails if a whole read would replace rows that cannot be read, and may exist nowhere else. */
    void requireIntact() throws IOException, ExtractorFailure {
        if (rules.areProtected() && !files.held().isFileIntact()) {
            throw new ExtractorFailure(
                    FailureCode.UNUSABLE_FOLDER,
                    Excerpt.of(rules.table().name())
                            + " keeps deleted rows, and its file was changed or removed. Restore the file"
                            + KeptRowRules.orDrop(rules.table().name()));
        }
    }

    /** Adds the held rows whose keys are not among all those of the source. */
    void carryOver(TableWriter all) throws IOException, ExtractorFailure {
        if (!rules.table().keepsDeleted()) {
            return;
        }
        IndexedRows fresh = all.rows();
        requireUnique(fresh);
        if (rules.areCarried() && files.held().isFileIntact()) {
            IndexedRows held = files.held().rows();
            add(
                    held,
                    scratch()
                            .compare(keysOf(held), fresh, RowHashes.Identity.KEY)
                            .held()
                            .with(Mark.UNMATCHED),
                    all);
        }
    }

    /** The held keys as the new files would have them. */
    private IndexedRows keysOf(IndexedRows held) throws IOException, ExtractorFailure {
        Header key = rules.layout().header().select(rules.layout().key());
        Header before = held.header().select(held.key());
        if (before.equals(key)) {
            return held;
        }
        IndexedRows converted = scratch().index(Layout.of(key, key.names()), false, writer -> {
            CellWriter carrying = carrying(before, key, writer);
            try (IndexedRows.Cursor row = held.cursor(held.all())) {
                while (row.next()) {
                    carrying.write(row.key());
                }
            }
        });
        requireUnique(converted);
        return converted;
    }

    private void add(IndexedRows held, BitSet positions, TableWriter to) throws IOException {
        Header header = rules.layout().header();
        int mark = header.names().size() - 1;
        String now = ValueText.of(rules.run().started().atOffset(ZoneOffset.UTC));
        var newlyDeleted = new AtomicLong();
        IndexedRows marked = scratch().index(Layout.of(header, rules.layout().key()), true, writer -> {
            CellWriter carrying = carrying(held.header(), header, cells -> {
                if (cells.get(mark) == null) {
                    cells.setText(mark, now);
                    newlyDeleted.incrementAndGet();
                }
                writer.write(cells);
            });
            try (IndexedRows.Cursor row = held.cursor(positions)) {
                while (row.next()) {
                    carrying.write(row.cells());
                }
            }
        });
        to.copy(marked, marked.all());
        files.markedAsDeleted(newlyDeleted.get());
    }

    /** A writer of held rows. A column that they lack is NULL. */
    private CellWriter carrying(Header from, Header to, CellWriter writer) {
        int[] positions = to.names().stream()
                .mapToInt(column -> column.equals(Header.DELETED_AT) && from.marksDeleted() != to.marksDeleted()
                        ? -1
                        : from.names().indexOf(column))
                .toArray();
        List<Carrier> carriers = IntStream.range(0, positions.length)
                .mapToObj(i -> positions[i] < 0
                        ? (Carrier) cell -> null
                        : carrier(from, to.names().get(i)))
                .toList();
        int[] key =
                rules.layout().key().stream().mapToInt(from.names()::indexOf).toArray();
        return held -> {
            var row = new Cells(positions.length);
            try {
                for (int i = 0; i < positions.length; i++) {
                    byte[] cell = positions[i] < 0 ? null : held.get(positions[i]);
                    row.set(i, cell == null ? null : carriers.get(i).of(cell));
                }
            } catch (Conversion.Unfit unfit) {
                throw unfit.inRow(
                        rules.layout().key(),
                        IntStream.of(key).mapToObj(held::text).toList());
            }
            writer.write(row);
        };
    }

    private Carrier carrier(Header from, String column) {
        TablePlan table = rules.table();
        OutputType before = KeptRowRules.typeIn(from, column);
        OutputType wanted = KeptRowRules.typeIn(rules.layout().header(), column);
        if (table.pseudonymized().contains(column)
                && !requireNonNull(rules.state()).pseudonymized().contains(column)) {
            var pseudonyms = new Pseudonyms(requireNonNull(rules.run().options().pseudonymKey()));
            ColumnType source = rules.earlierType(column);
            return cell -> requireNonNull(pseudonyms.of(new String(cell, UTF_8), source))
                    .getBytes(UTF_8);
        } else if (column.equals(Header.DELETED_AT) || wanted.equals(before) || wanted.equals(OutputType.TEXT)) {
            return cell -> cell;
        }
        Conversion live =
                rules.layout().conversions().get(rules.layout().header().names().indexOf(column));
        boolean asRead =
                before.equals(OutputType.TEXT) && rules.earlierType(column).equals(live.source());
        // A value of another type is read as any text is, so that nothing is taken for granted about its form.
        DateFormat textDates =
                before.equals(OutputType.TEXT) ? table.plan().textDatesOf(rules.earlierType(column)) : null;
        return asRead
                ? live::fit
                : new Conversion(column, ColumnType.text(ColumnType.UNSTATED, false), wanted, textDates, live.orNull())
                        ::fit;
    }

    private void requireUnique(IndexedRows rows) throws IOException, ExtractorFailure {
        if (!scratch().repeated(rows).isEmpty()) {
            throw new ExtractorFailure(
                    FailureCode.REPEATED_KEY,
                    Excerpt.of(rules.table().name())
                            + " keeps deleted rows, and two of its rows have the same key. Check its `primaryKey` and `types`.");
        }
    }

    private Scratch scratch() {
        return files.held().scratch();
    }
}
