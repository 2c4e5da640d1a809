package dev.joinc.compiler.check;

import dev.joinc.compiler.Catalog;
import dev.joinc.compiler.plan.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of the chain, with what is known of it.
 *
 * @param described its entry in the catalog, or null if there is none
 * @param key its primary key in the catalog's spelling; empty if it has none or that is not known
 */
record ChainTable(Source source, Catalog.@Nullable Table described, List<String> key) {
    String name() {
        return source.table();
    }

    boolean isSameTableAs(ChainTable other) {
        return described == null ? name().equalsIgnoreCase(other.name()) : name().equals(other.name());
    }

    boolean hasColumn(String column) {
        return described != null && described.columns().find(column).isPresent();
    }

    boolean hasInKey(String column) {
        return key.stream().anyMatch(column::equalsIgnoreCase);
    }
}
