package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Report;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.rows.FileFormat;
import dev.joinc.extractor.store.folder.HeldTable;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Comparison;
import dev.joinc.extractor.store.index.Comparison.Mark;
import dev.joinc.extractor.store.index.IndexedRows;
import dev.joinc.extractor.store.index.TableWriter;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * How a table's files differ from the source.
 *
 * @param rows the source's rows
 * @param unwatched the columns whose updates a quick delta load would miss
 */
public record FolderCheck(String name, long rows, long missing, long extra, long different, List<String> unwatched) {
    /** Reads a run's tables whole, and compares them with the folder's files as they are now. */
    public static List<FolderCheck> of(Attempts attempts, OutputFolder folder) throws InvalidInput, ExtractorFailure {
        List<FolderCheck> tables = attempts.repeat(() -> {
            try (Run run = attempts.start(attempts.outcomes().remaining())) {
                FolderRules.enter(run, folder).checkPseudonymKey(run.tables(), Set.of());
                return new Schedule<>(run, attempts, new ParameterValues(run, folder), source -> of(source, folder))
                        .read(table -> false);
            }
        });
        tables.forEach(table -> table.addTo(attempts));
        return tables;
    }

    private void addTo(Attempts attempts) {
        var figures = new Report.Compared(rows, missing, extra, different);
        if (missing + extra + different == 0) {
            attempts.outcomes().add(new Report.Table(name, Report.Status.OK, figures, null));
        } else {
            var failure = new Report.Failure(
                    FailureCode.DIFFERENT_ROWS, Excerpt.of(name) + " differs from its source.", null);
            attempts.outcomes().add(new Report.Table(name, Report.Status.FAILED, figures, failure));
            attempts.fail(failure);
        }
    }

    private static FolderCheck of(TableSource source, OutputFolder folder) throws ExtractorFailure {
        String name = source.table().name();
        try (HeldTable held = folder.held(name)) {
            return of(source, held, folder.formatOf(name));
        } catch (IOException error) {
            throw ExtractorFailure.of("Verifying " + Excerpt.of(name), error);
        }
    }

    private static FolderCheck of(TableSource source, HeldTable held, FileFormat format)
            throws IOException, ExtractorFailure {
        TablePlan table = source.table();
        Projection what = Projection.ofRows(table, format, Stamp.NONE);
        TableWriter copy = held.scratch().start(what.layout(), table.hasDeltaSettings());
        source.all(what, copy);
        IndexedRows fresh = copy.rows();
        if (!held.exists()) {
            return new FolderCheck(table.name(), fresh.count(), fresh.count(), 0, 0, List.of());
        }
        TableState.Index index = requireNonNull(held.state()).keyIndex();
        boolean indexed = index != null
                && index.key().equals(fresh.key())
                && held.damage().isEmpty();
        Comparison rows = held.compareLive(fresh, indexed);
        return new FolderCheck(
                table.name(),
                fresh.count(),
                rows.fresh().surplus(),
                rows.held().surplus(),
                rows.fresh().with(Mark.CHANGED).cardinality(),
                indexed ? new MissedUpdates(source, held).columns(rows) : List.of());
    }
}
