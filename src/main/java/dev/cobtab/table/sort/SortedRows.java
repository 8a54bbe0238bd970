package dev.cobtab.table.sort;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;

/** A table's rows in the order of its first column, a whole number, however many there are. Ties keep their order. */
public final class SortedRows implements AutoCloseable {
    private static final int ROWS = 4096;

    private final EntrySorter sorter;
    private final ByteRun entry = new ByteRun();

    private String file = "";

    /** @param sharers how many tables are sorted at once */
    public SortedRows(int sharers) {
        sorter = new EntrySorter(2 * EntrySorter.defaultBudget() / sharers);
    }

    public void add(Batch rows) {
        file = rows.file();
        for (int row = 0; row < rows.rows(); row++) {
            entry.setLength(0);
            entry.writeLong(rows.number(row));
            entry.writeLong(rows.line(row));
            for (int column = 0; column < rows.width(); column++) {
                ValueBytes.write(rows.column(column), row, entry);
            }
            sorter.add(((DecimalVector) rows.column(0)).values()[row], entry.bytes(), 0, entry.length());
        }
    }

    /** Fills a batch with the next rows, or empties it and returns false. */
    public boolean fill(Batch batch) {
        batch.reset(0);
        while (batch.rows() < ROWS && sorter.next()) {
            int row = batch.addRow();
            batch.setOrigin(
                    row, file, Bytes.load(sorter.bytes, sorter.from), Bytes.load(sorter.bytes, sorter.from + 8));
            for (int column = 0, at = sorter.from + 16;
                    column < batch.width();
                    column++, at = ValueBytes.end(sorter.bytes, at)) {
                ValueBytes.read(sorter.bytes, at, batch.column(column), row);
            }
        }
        return batch.rows() > 0;
    }

    @Override
    public void close() {
        sorter.close();
    }
}
