package dev.cobtab.reshape;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ValueBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** What some input rows have for the pivoted columns: for each row, a list of columns and values. */
final class RowValues {
    /** Holds the values that had to be converted for one template's columns. */
    private static final class Store {
        final Vector vector;
        int count;

        Store(Vector vector) {
            this.vector = vector;
        }
    }

    private final List<Store> stores = new ArrayList<>();
    private final List<Store> inUse = new ArrayList<>();

    // For each value: its pivoted column, and where it is.
    private int[] columns = new int[1];
    private Vector[] vectors = new Vector[1];
    private int[] indexes = new int[1];
    private int count;

    private int[] firstOfRow = new int[2];
    private boolean[] rejected = new boolean[2];
    private int rows;
    private IntToLongFunction places = row -> 0;

    /** The cells of every column that these rows know. */
    Cells[] cells = {};

    RowValues(List<Measure> templates) {
        templates.forEach(
                template -> stores.add(new Store(template.stored.type().newVector())));
    }

    /** @param placeOfRow gives a row's line, or its number */
    void start(int mostRows, IntToLongFunction placeOfRow) {
        if (firstOfRow.length <= mostRows) {
            firstOfRow = new int[2 * mostRows];
            rejected = new boolean[2 * mostRows];
        }
        for (int i = inUse.size() - 1; i >= 0; i--) {
            Store store = inUse.remove(i);
            store.vector.reset(0);
            store.count = 0;
        }
        places = placeOfRow;
        count = 0;
        rows = 0;
    }

    void add(int column, Vector vector, int index) {
        if (count == columns.length) {
            columns = Arrays.copyOf(columns, 2 * count);
            vectors = Arrays.copyOf(vectors, 2 * count);
            indexes = Arrays.copyOf(indexes, 2 * count);
        }
        columns[count] = column;
        vectors[count] = vector;
        indexes[count++] = index;
    }

    /** Adds a value that the caller then sets, at {@link #lastIndex} of the vector that this returns. */
    Vector addUnset(int column, Measure measure) {
        Store store = stores.get(measure.template);
        if (store.count == 0) {
            inUse.add(store);
        }
        store.vector.reserve(store.count + 1);
        add(column, store.vector, store.count++);
        return store.vector;
    }

    int lastIndex() {
        return indexes[count - 1];
    }

    void removeLast() {
        count--;
    }

    void endRow(boolean isRejected) {
        rejected[rows] = isRejected;
        firstOfRow[++rows] = count;
    }

    int rows() {
        return rows;
    }

    boolean isRejected(int row) {
        return rejected[row];
    }

    long place(int row) {
        return places.applyAsLong(row);
    }

    /** Returns the first column whose cell refuses its value, or -1. */
    int addToCells(int row, int slot) {
        for (int i = firstOfRow[row]; i < firstOfRow[row + 1]; i++) {
            if (!cells[columns[i]].add(slot, vectors[i], indexes[i])) {
                return columns[i];
            }
        }
        return -1;
    }

    /** Reads something of each cell that a row will go to. */
    int touchCells(int row, int slot) {
        int read = 0;
        for (int i = firstOfRow[row]; i < firstOfRow[row + 1]; i++) {
            read += cells[columns[i]].touch(slot);
        }
        return read;
    }

    /** Writes a row's place, and then each value after the index of its column. */
    void write(int row, ByteRun out) {
        out.writeLong(place(row));
        for (int i = firstOfRow[row]; i < firstOfRow[row + 1]; i++) {
            out.writeInt(columns[i]);
            ValueBytes.write(vectors[i], indexes[i], out);
        }
    }

    /** Becomes the one row that {@link #write} wrote. */
    void read(byte[] entry, int from, int to, PivotColumns pivoted) {
        long place = Bytes.load(entry, from);
        start(1, row -> place);
        for (int at = from + 8; at < to; at = ValueBytes.end(entry, at + 4)) {
            int column = ValueBytes.intAt(entry, at);
            Vector value = addUnset(column, pivoted.measures.get(column));
            ValueBytes.read(entry, at + 4, value, lastIndex());
        }
        endRow(false);
        cells = pivoted.cells();
    }
}
