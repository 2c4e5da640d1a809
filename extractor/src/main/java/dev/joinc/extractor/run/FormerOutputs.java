package dev.joinc.extractor.run;

import dev.joinc.compiler.Code;
import dev.joinc.config.ExtractionFile;
import dev.joinc.config.Finding;
import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.folder.OutputFolder;
import dev.joinc.extractor.store.folder.TableState;
import dev.joinc.grammar.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The outputs in a folder that their file no longer writes, because a table was removed or has another {@code target}. */
record FormerOutputs(Run run, OutputFolder folder) {
    /**
     * Tells of each. One that shows in the clear what a table now hides stops the run, unless it may be removed.
     *
     * @throws InvalidInput if it may not
     */
    void check() throws InvalidInput {
        var findings = new ArrayList<Finding>();
        for (TableState output : former().stream().filter(folder::hasFilesOf).toList()) {
            String name = Excerpt.of(output.name());
            TablePlan hiding = run.tables().stream()
                    .filter(table -> showsHidden(output, table))
                    .findFirst()
                    .orElse(null);
            String clear =
                    name + " in this folder holds the same table, and shows in the clear what is pseudonymized here.";
            if (hiding != null
                    && output.keptRows() != null
                    && !run.options().dropKept().contains(output.name())) {
                findings.add(hiding.finding(
                        "pseudonymize",
                        Code.KEPT_ROWS,
                        clear + " It keeps deleted rows. Give the table that `target` again"
                                + KeptRowRules.orDrop(output.name())));
            } else if (hiding != null && !run.options().replace()) {
                findings.add(hiding.finding(
                        "pseudonymize",
                        Code.CLEAR_COPY,
                        clear + " Remove its files, or pass --replace to have them removed."));
            } else if (hiding == null && output.owner() != null) {
                run.note("Its file no longer writes " + name
                        + ", so that stays in the folder as it was. Remove it if it is not needed.");
            }
        }
        InvalidInput.ifAnyError(findings);
    }

    /** Removes those that show what some tables hide. Their indexes go too, which hold keys and hashes of the clear rows. */
    void removeClearCopies(List<TablePlan> published) throws ExtractorFailure {
        for (TableState output : former()) {
            if (published.stream().anyMatch(table -> showsHidden(output, table))) {
                folder.remove(output);
            }
        }
    }

    /** The outputs from which a parameter may take values. A table's former name would hide its present output. */
    List<TableState> providers() {
        return folder.outputs().stream()
                .filter(output -> !isFormer(output)
                        || written()
                                .noneMatch(table -> table.extraction().table().equalsIgnoreCase(output.table())))
                .toList();
    }

    private List<TableState> former() {
        return folder.outputs().stream().filter(this::isFormer).toList();
    }

    private boolean isFormer(TableState output) {
        TableState.Owner owner = output.owner();
        return written().noneMatch(table -> table.name().equals(output.name()))
                && (owner == null || run.files().stream().anyMatch(file -> FolderRules.owns(file, owner)));
    }

    private Stream<ExtractionFile.Table> written() {
        return run.files().stream().flatMap(file -> file.tables().stream());
    }

    private boolean showsHidden(TableState output, TablePlan table) {
        return output.schema().equals(run.schemaOf(table))
                && output.table().equals(table.table())
                && table.pseudonymized().stream()
                        .anyMatch(column -> output.columns().containsKey(column)
                                && !output.pseudonymized().contains(column));
    }
}
