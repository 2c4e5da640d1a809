package dev.joinc.spark;

import dev.joinc.extractor.cells.Cells;
import dev.joinc.extractor.jdbc.Snapshot;
import dev.joinc.extractor.plan.ReadUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;

/** Gives the rows of one range to the data source. */
final class RangeReader implements PartitionReader<InternalRow> {
    private final RowFitter fitter;
    private final InternalRow row;
    private final CellStream stream;

    RangeReader(Access access, Snapshot.Entry snapshot, ReadUnit unit, RowFitter fitter) {
        this.fitter = fitter;
        this.row = new SpecificInternalRow(SparkTypes.schema(fitter.columns()));
        this.stream = new CellStream(access, snapshot, unit);
    }

    @Override
    public boolean next() {
        if (!stream.hasNext()) {
            return false;
        }
        Cells cells = stream.next();
        for (int i = 0; i < row.numFields(); i++) {
            SparkTypes.set(row, i, fitter.fit(cells, i), fitter.columns().get(i));
        }
        return true;
    }

    @Override
    public InternalRow get() {
        return row;
    }

    @Override
    public void close() {
        stream.close();
    }
}
