package dev.cobtab.table.sort;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's rows in a temporary file, with their origins. They are all added, and then read once. */
public final class SpilledRows implements AutoCloseable {
    private final SpillFile spill;
    private String file = "";

    /** @param buffer the most bytes to hold in memory */
    public SpilledRows(int buffer) {
        spill = new SpillFile(buffer);
    }

    /** Takes an encoded row and the value of its first column. */
    private interface Sink {
        void add(long key, byte[] entry, int from, int length);
    }

    public void add(Batch rows) {
        encode(rows, spill::add);
    }

    /**
     * Adds rows in the order of their first column, a whole number. Ties keep their order.
     *
     * @param batches gives null at the end
     */
    public void addSorted(Supplier<@Nullable Batch> batches) {
        try (EntrySorter sorter = new EntrySorter(EntrySorter.defaultBudget())) {
            for (Batch rows = batches.get(); rows != null; rows = batches.get()) {
                encode(rows, sorter::add);
            }
            while (sorter.next()) {
                spill.add(sorter.number, sorter.bytes, sorter.from, sorter.length);
            }
        }
    }

    private void encode(Batch rows, Sink sink) {
        file = rows.rows() > 0 ? rows.file() : file;
        ByteRun entry = new ByteRun();
        for (int row = 0; row < rows.rows(); row++) {
            entry.setLength(0);
            entry.writeLong(rows.number(row));
            entry.writeLong(rows.line(row));
            for (int column = 0; column < rows.width(); column++) {
                ValueBytes.write(rows.column(column), row, entry);
            }
            sink.add(((DecimalVector) rows.column(0)).values()[row], entry.bytes(), 0, entry.length());
        }
    }

    /** Fills a batch with the next rows, or empties it and returns false. */
    public boolean fill(Batch batch, Predicate<Batch> isFull) {
        batch.reset(0);
        while (!isFull.test(batch) && spill.next()) {
            byte[] entry = spill.entry.bytes();
            int row = batch.addRow();
            batch.setOrigin(row, file, Bytes.load(entry, 0), Bytes.load(entry, 8));
            for (int column = 0, at = 16; column < batch.width(); column++, at = ValueBytes.end(entry, at)) {
                ValueBytes.read(entry, at, batch.column(column), row);
            }
        }
        return batch.rows() > 0;
    }

    @Override
    public void close() {
        spill.close();
    }
}
