package dev.joinc.spark;

import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.cells.Conversion;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings the first cells of a table's rows to their types.
 *
 * @param confidential whether a message must not quote a value
 */
record RowFitter(String table, List<Conversion> columns, boolean confidential) implements Serializable {
    byte @Nullable [] fit(Cells row, int column) {
        try {
            return columns.get(column).fit(row.get(column));
        } catch (Conversion.Unfit unfit) {
            throw new SourceFailure(new ExtractorFailure(FailureCode.UNFIT_VALUE, unfit.explain(table, confidential)));
        }
    }
}
