package dev.joinc.extractor.run;

import dev.joinc.compiler.Catalog;
import dev.joinc.config.InvalidInput;
import dev.joinc.config.NamedCatalogs;
import dev.joinc.extractor.plan.TablePlan;
import dev.joinc.extractor.store.folder.TableState;
import java.util.LinkedHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what the catalog files say of a run's tables. The folder keeps that, because publishing asks no database. */
record CatalogDescriptions(Run run, NamedCatalogs catalogs) {
    /** Null if there is nothing to keep. */
    TableState.@Nullable Descriptions of(TablePlan table) {
        Catalog.Table described = find(table).orElse(null);
        if (described == null) {
            return null;
        }
        var columns = new LinkedHashMap<String, String>();
        table.written()
                .forEach(column -> described
                        .columns()
                        .find(column.name())
                        .map(found -> found.facts().description())
                        .filter(text -> !text.isEmpty())
                        .ifPresent(text -> columns.put(column.name(), text)));
        String own = described.facts().description();
        return own.isEmpty() && columns.isEmpty() ? null : new TableState.Descriptions(own, columns);
    }

    private Optional<Catalog.Table> find(TablePlan table) {
        try {
            return catalogs.of(table.file())
                    .flatMap(catalog -> catalog.schemas()
                            .find(run.schemaOf(table))
                            .or(() -> catalog.schemas().all().stream().findFirst()))
                    .flatMap(schema -> schema.tables().find(table.table()));
        } catch (InvalidInput unreadable) {
            run.note(unreadable.findings().get(0).message() + " So its tables get no descriptions.");
            return Optional.empty();
        }
    }
}
