package dev.cobtab.table.sort;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Schema;
import org.jspecify.annotations.Nullable;

/** A table's rows in the order of its first column, a whole number, however many there are. Ties keep their order. */
public final class SortedRows implements AutoCloseable {
    private static final int ROWS = 4096;

    private final EntrySorter sorter;
    private final ByteRun entry = new ByteRun();
    private final Batch batch;
    private String file = "";

    /** @param sharers how many tables are sorted at once */
    public SortedRows(Schema schema, int sharers) {
        sorter = new EntrySorter(2 * EntrySorter.defaultBudget() / sharers);
        batch = new Batch(schema);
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

    /** The next rows, or null at the end. */
    public @Nullable Batch next() {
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
        return batch.rows() == 0 ? null : batch;
    }

    @Override
    public void close() {
        sorter.close();
    }
}
