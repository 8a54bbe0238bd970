package dev.cobtab.mapping.encode;

import dev.cobtab.mapping.plan.Field;
import dev.cobtab.mapping.plan.Region;
import dev.cobtab.table.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the rows that one region took from a window lie in the records that are made of them, in order. */
final class PlacedRows {
    final Region region;
    int count;

    /** For each of them, its record, and its row in the table. */
    int[] record = {};

    int[] row = {};

    /** For each anchor and each of them, a position in the chunk. */
    final int[][] anchors;

    private final RowSupply supply;
    private final @Nullable Vector[] gathered;

    PlacedRows(Region region, RowSupply supply) {
        this.region = region;
        this.supply = supply;
        anchors = new int[region.anchorTables().size() + 1][0];
        gathered = new Vector[region.fields().size()];
    }

    /** Adds so many rows that follow each other in the table, and in the record at a fixed distance. */
    void add(int inRecord, int firstRow, int rows, int start, int size) {
        if (count + rows > row.length) {
            grow(count + count / 2 + rows);
        }
        int[] starts = anchors[0];
        for (int i = 0; i < rows; i++) {
            record[count + i] = inRecord;
            row[count + i] = firstRow + i;
            starts[count + i] = start + i * size;
        }
        count += rows;
    }

    private void grow(int capacity) {
        record = Arrays.copyOf(record, capacity);
        row = Arrays.copyOf(row, capacity);
        Arrays.setAll(anchors, anchor -> Arrays.copyOf(anchors[anchor], capacity));
    }

    int[] starts(Field field) {
        return anchors[field.at().anchor()];
    }

    int at(Field field, int placed) {
        return starts(field)[placed] + field.at().offset();
    }

    /** A field's value for each of these rows, of which there must be some. */
    Vector values(Field field) {
        Vector column = supply.values(region, field);
        // No row is placed twice, so these are then the table's first.
        if (row[count - 1] == count - 1) {
            return column;
        }
        Vector some = gathered[field.index()];
        if (some == null) {
            some = column.type().newVector();
            gathered[field.index()] = some;
        }
        some.gather(column, row, count);
        return some;
    }
}
