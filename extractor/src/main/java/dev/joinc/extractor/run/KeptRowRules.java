package dev.joinc.extractor.run;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.Code;
import dev.joinc.compiler.ColumnType;
import dev.joinc.compiler.plan.Expression;
import dev.joinc.config.Finding;
import dev.joinc.config.OutputType;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.cells.StoredType;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.Header;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.extractor.store.index.Layout;
import dev.joinc.grammar.Excerpt;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether the rows that a folder holds can be carried into a table's new files. Once an output keeps deleted rows,
 * any of its rows may exist nowhere else.
 *
 * @param layout that of the new files
 */
record KeptRowRules(Run run, TablePlan table, @Nullable TableState state, Layout layout) {
    /** The end of a message that refuses a run. */
    static String orDrop(String output) {
        return ", or pass --drop-kept " + Excerpt.printable(output) + " to lose the rows that only this folder has.";
    }

    /** Whether the user has asked to lose them. */
    boolean areDropped() {
        return run.options().dropKept().contains(table.name());
    }

    /** Whether no run may lose them. */
    boolean areProtected() {
        return state != null && state.keptRows() != null && !areDropped();
    }

    /** Whether the rows that the source no longer has go into the new files. */
    boolean areCarried() {
        return table.keepsDeleted()
                && state != null
                && state.keyIndex() != null
                && !areDropped()
                && obstacle(state).isEmpty();
    }

    /** Refuses a load that would lose them. */
    Optional<Finding> refusal(OutputFolder folder) throws ExtractorFailure {
        String name = Excerpt.of(table.name());
        Optional<String> message = areProtected()
                ? obstacle(requireNonNull(state))
                        .map(reason -> name + " keeps deleted rows, and they cannot be carried over, because " + reason
                                + ". Undo that")
                : Optional.empty();
        try {
            if (!areDropped()
                    && !table.declarations(table.written()).containsKey(Header.DELETED_AT)
                    && folder.hasUnknownKeptRows(table.name(), layout.header().format())) {
                message = Optional.of("The file of " + name + " has the column `" + Header.DELETED_AT
                        + "`, and the folder's state does not know that. Restore the state that belongs to it");
            }
        } catch (IOException error) {
            throw ExtractorFailure.of("Looking into the file of " + name, error);
        }
        return message.map(text -> table.finding("table", Code.KEPT_ROWS, text + orDrop(table.name())));
    }

    /** The type in the source that a held column had. */
    ColumnType earlierType(String column) {
        String declaration = requireNonNull(requireNonNull(state).columns().get(column));
        return table.written().stream()
                .filter(each -> each.name().equals(column)
                        && declaration.equals(table.declarations(List.of(each)).get(column)))
                .map(Expression.Column::type)
                .findFirst()
                .orElseGet(() -> ColumnType.parse(declaration));
    }

    /** The type of a column in some files. A CSV file holds what the source has, as text does. */
    static OutputType typeIn(Header header, String column) {
        return header.types().isEmpty()
                ? OutputType.TEXT
                : header.types().get(header.names().indexOf(column));
    }

    private Optional<String> obstacle(TableState held) {
        if (!table.keepsDeleted()) {
            return Objects.equals(held.keptRows(), 0L)
                    ? Optional.empty()
                    : Optional.of("its table no longer has `keepDeleted`");
        } else if (!FolderRules.isOutputOf(run, table, held)) {
            return Optional.of("--replace puts another table or file in its place");
        } else if (!Set.copyOf(held.key()).equals(Set.copyOf(layout.key()))) {
            return Optional.of("its key has changed");
        }
        Header before = held.header();
        return before.names().stream()
                .filter(column -> !column.equals(Header.DELETED_AT))
                .flatMap(column -> obstacle(held, before, column).stream())
                .findFirst();
    }

    private Optional<String> obstacle(TableState held, Header before, String column) {
        String name = Excerpt.of(column);
        if (!layout.header().names().contains(column)) {
            // A column that the user has not taken out may only have been renamed, or have lost its grant.
            boolean meant = !table.entry().extraction().columns().isEmpty()
                    || requireNonNull(table.plan().described()).columns().has(column);
            return meant
                    ? Optional.empty()
                    : Optional.of("the source no longer shows " + name
                            + ". If its values may go, list the other columns under `columns`");
        } else if (held.pseudonymized().contains(column)) {
            return !table.pseudonymized().contains(column)
                    ? Optional.of("they hold " + name + " only as pseudonyms")
                    : Optional.of("their pseudonyms were made with another key")
                            .filter(unused ->
                                    !Objects.equals(held.pseudonymKey(), FolderRules.pseudonymKeyCheck(run, table)));
        }
        ColumnType source = earlierType(column);
        OutputType wanted = typeIn(layout.header(), column);
        if (source.isText()
                && wanted.equals(OutputType.TEXT)
                && !typeIn(before, column).equals(OutputType.TEXT)) {
            return Optional.of("they hold " + name + " as " + typeIn(before, column) + ", and no longer as its text");
        }
        return wanted.equals(typeIn(before, column)) || StoredType.of(wanted).takes(source)
                ? Optional.empty()
                : Optional.of("their values of " + name + " cannot be written as " + wanted);
    }
}
