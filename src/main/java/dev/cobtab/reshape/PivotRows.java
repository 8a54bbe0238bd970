package dev.cobtab.reshape;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.ValueBytes;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns entries, which arrive group by group, into output rows. After the key, which only a group's first entry has, an
 * entry holds the row's line or number, and then each of its values after the index of its column.
 */
final class PivotRows {
    private final Schema schema;
    private final int groupColumns;
    private final Cell[] cells;
    private final String placePrefix;
    private final ByteRun key = new ByteRun();
    private boolean open;

    /** @param placePrefix what goes before a line or row number in a message */
    PivotRows(Schema schema, List<Cell> cells, String placePrefix) {
        this.schema = schema;
        this.cells = cells.toArray(new Cell[0]);
        this.placePrefix = placePrefix;
        groupColumns = schema.columns().size() - cells.size();
    }

    void add(byte[] entry, int from, int length, boolean startsGroup, Batch out) {
        int at = from;
        if (startsGroup) {
            finishGroup(out);
            at = ValueBytes.end(entry, from);
            key.write(entry, from + 4, at - from - 4);
            open = true;
        }
        long place = Bytes.load(entry, at);
        for (at += 8; at < from + length; at = ValueBytes.end(entry, at + 4)) {
            int cell = ValueBytes.intAt(entry, at);
            if (!cells[cell].add(entry, at + 4)) {
                throw Diagnostic.of(describeGroup() + " has a second value for "
                                + schema.columns().get(groupColumns + cell).name())
                        .at(placePrefix + Words.number(place))
                        .help(
                                "say what to do with repeats: --aggregate first, last, min, max, sum, avg, count, concat or new-row")
                        .inputFault();
            }
        }
    }

    void finishGroup(Batch out) {
        long rows = open ? 1 : 0;
        for (Cell cell : cells) {
            rows = open ? Math.max(rows, cell.rows()) : 0;
        }
        for (; rows > 0; rows--) {
            int row = addKeyRow(out);
            for (int i = 0; i < cells.length; i++) {
                try {
                    cells[i].emit(out.column(groupColumns + i), row);
                } catch (BadValue tooLarge) {
                    throw Diagnostic.of(schema.columns().get(groupColumns + i).name() + " of " + describeGroup() + ": "
                                    + tooLarge.reason())
                            .help("give the column a wider type")
                            .inputFault();
                }
            }
        }
        for (Cell cell : cells) {
            cell.clear();
        }
        key.setLength(0);
        open = false;
    }

    private int addKeyRow(Batch out) {
        int row = out.addRow();
        for (int column = 0, at = 0; column < groupColumns; column++, at = ValueBytes.end(key.bytes(), at)) {
            ValueBytes.read(key.bytes(), at, out.column(column), row);
        }
        return row;
    }

    private String describeGroup() {
        Batch group = new Batch(schema);
        addKeyRow(group);
        return IntStream.range(0, groupColumns)
                .mapToObj(column -> group.column(column).isNull(0)
                        ? "null"
                        : group.column(column).text(0))
                .collect(joining(", ", "the group (", ")"));
    }
}
