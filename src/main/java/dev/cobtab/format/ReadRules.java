package dev.cobtab.format;

import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;

/**
 * How stored tables are read back.
 *
 * @param batchBytes the size at which a batch is full, though it always has room for one row
 * @param asWritten whether to refuse what cobtab would not have written, and another program might read in another way
 */
public record ReadRules(int batchBytes, boolean asWritten) {
    private static final int MOST_ROWS = 4096;
    private static final int LARGEST_BATCH = 1 << 20;
    private static final int ALL_BATCHES = 8 << 20;
    /** A vector's arrays take about this much for each row. */
    private static final int CELL_BYTES = 12;
    /** The guess for text of no declared size. */
    private static final int ANY_TEXT_BYTES = 256;

    /** For so many tables that are read side by side. */
    public static ReadRules sharedBy(int tables, boolean asWritten) {
        return new ReadRules(Math.min(LARGEST_BATCH, ALL_BATCHES / Math.max(1, tables)), asWritten);
    }

    public static long bytesOf(Batch rows) {
        long bytes = (long) CELL_BYTES * rows.rows() * rows.width();
        for (int i = 0; i < rows.width(); i++) {
            if (rows.column(i) instanceof TextVector text) {
                bytes += text.used();
            }
        }
        return bytes;
    }

    public boolean isFull(Batch rows) {
        return rows.rows() >= MOST_ROWS || bytesOf(rows) >= batchBytes;
    }

    /** The rows in a batch, for a reader that has to know before it sees them. */
    public int rowsOf(Schema table) {
        return (int) Math.max(1, Math.min(MOST_ROWS, batchBytes / rowBytes(table)));
    }

    /** What a row takes if its texts are as long as they are declared. */
    public static long rowBytes(Schema table) {
        long bytes = 0;
        for (Column column : table.columns()) {
            bytes += CELL_BYTES;
            if (column.type().kind() == ColumnType.Kind.TEXT) {
                bytes += column.type().size() > 0 ? column.type().size() : ANY_TEXT_BYTES;
            }
        }
        return bytes;
    }
}
