package dev.cobtab.table;

/** A run of rows of one table, as one vector for each column. Its maker reuses it for the next run. */
public final class Batch {
    private final Vector[] columns;
    private int rows;

    private Origins origins = new Origins();

    public Batch(Schema schema) {
        columns = new Vector[schema.columns().size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = schema.columns().get(i).type().newVector();
        }
    }

    public int rows() {
        return rows;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    public void setRows(int count) {
        rows = count;
    }

    /** Makes a vector that someone else fills into a column of this batch, which saves copying it. */
    public void setColumn(int index, Vector vector) {
        columns[index] = vector;
    }

    /** Becomes the same rows as another batch, with its column {@code i} at {@code positions[i]}. Nothing is copied. */
    public void share(Batch other, int[] positions) {
        for (int i = 0; i < positions.length; i++) {
            columns[positions[i]] = other.columns[i];
        }
        rows = other.rows;
        origins = other.origins;
    }

    public String file() {
        return origins.file;
    }

    /** Whether each row is one record of a file, so that {@link #number} and {@link #line} are known. */
    public boolean hasOrigins() {
        return !origins.file.isEmpty();
    }

    public long number(int row) {
        return origins.number(row);
    }

    public long line(int row) {
        return origins.line(row);
    }

    /** Says where a row came from. The rows after it count on from there, until they are told otherwise. */
    public void setOrigin(int row, String file, long number, long line) {
        origins.file = file;
        origins.set(row, number, line);
    }

    /** For rows that were numbered from the start of a piece of their file. */
    public void shiftOrigins(long rowsBefore, long linesBefore) {
        origins.shift(rowsBefore, linesBefore);
    }

    /** Empties the batch, leaving room for {@code capacity} rows. */
    public void reset(int capacity) {
        rows = 0;
        for (Vector column : columns) {
            column.reset(capacity);
        }
    }

    /** Adds a row whose columns the caller then sets, and returns its index. */
    public int addRow() {
        for (Vector column : columns) {
            column.reserve(rows + 1);
        }
        return rows++;
    }

    public void removeLastRow() {
        rows--;
        for (Vector column : columns) {
            column.unset(rows);
        }
    }

    /** Adds copies of rows {@code from} up to {@code to} of a batch with the same columns. */
    public void append(Batch source, int from, int to) {
        for (int i = 0; i < columns.length; i++) {
            Vector column = columns[i];
            column.reserve(rows + to - from);
            column.copyRun(rows, source.columns[i], from, to);
        }
        if (source.hasOrigins() && from < to) {
            origins.copy(rows, source.origins, from, to);
        }
        rows += to - from;
    }
}
