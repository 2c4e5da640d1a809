package dev.joinc.extractor;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV on a thread of its own, so that one batch is written while the next is waited for. */
final class CsvOutput implements AutoCloseable {
    private static final int CHARACTERS_PER_BATCH = 1 << 20;
    private static final int WEIGHT_OF_A_CELL = 16;

    private final CsvWriter csv;
    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
    private List<@Nullable String[]> batch = new ArrayList<>();
    private long characters;

    CsvOutput(OutputStream stream) {
        this.csv = CsvWriter.builder()
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(1 << 16)
                .build(stream);
    }

    /** Takes a row, in which null is NULL. The failure of an earlier write shows here. */
    void write(@Nullable String[] row) throws IOException {
        batch.add(row);
        for (String cell : row) {
            characters += WEIGHT_OF_A_CELL + (cell == null ? 0 : cell.length());
        }
        if (characters >= CHARACTERS_PER_BATCH) {
            handOver();
        }
    }

    /** Returns when every row has reached the stream. */
    void finish() throws IOException {
        handOver();
        await();
        csv.flush();
    }

    @Override
    public void close() {
        writer.shutdown();
    }

    private void handOver() throws IOException {
        await();
        List<@Nullable String[]> rows = batch;
        writing = CompletableFuture.runAsync(() -> rows.forEach(csv::writeRecord), writer);
        batch = new ArrayList<>(rows.size());
        characters = 0;
    }

    private void await() throws IOException {
        try {
            writing.join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof UncheckedIOException unchecked) {
                throw requireNonNull(unchecked.getCause());
            }
            throw failed;
        }
    }
}
