package dev.cobtab.table;

import java.util.Arrays;

/** A run of rows of one table, as one vector for each column. Its maker reuses it for the next run. */
public final class Batch {
    private final Vector[] columns;
    private int rows;

    /** The file that the rows came straight from, and each row's number and line there; empty for any other rows. */
    private String file = "";

    private long[] numbers = {};
    private long[] lines = {};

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
        file = other.file;
        numbers = other.numbers;
        lines = other.lines;
    }

    public String file() {
        return file;
    }

    /** Whether each row is one record of a file, so that {@link #number} and {@link #line} are known. */
    public boolean hasOrigins() {
        return !file.isEmpty();
    }

    public long number(int row) {
        return numbers[row];
    }

    public long line(int row) {
        return lines[row];
    }

    public void setOrigin(int row, String fileName, long number, long line) {
        if (row >= numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * row + 16);
            lines = Arrays.copyOf(lines, 2 * row + 16);
        }
        file = fileName;
        numbers[row] = number;
        lines[row] = line;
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
        for (int row = from; row < to && source.hasOrigins(); row++) {
            setOrigin(rows + row - from, source.file, source.numbers[row], source.lines[row]);
        }
        rows += to - from;
    }
}
