package dev.cobtab.reshape;

import static java.util.stream.Collectors.joining;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Schema;
import dev.cobtab.table.sort.ValueBytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns groups into output rows, one after another. The group in hand takes further values in slot 0. */
final class PivotRows {
    private final Schema schema;
    private final int groupColumns;
    private final Cells[] cells;
    private final Slots[] slots;
    private final boolean mayRepeat;
    private final String placePrefix;
    private final ByteRun key = new ByteRun();
    private boolean open;
    private int slot;

    /** @param placePrefix what goes before a line or row number in a message */
    PivotRows(PivotColumns columns, String placePrefix) {
        schema = columns.schema();
        groupColumns = columns.group.length;
        cells = Arrays.copyOf(columns.cells(), columns.measures.size());
        slots = Arrays.stream(cells).map(Cells::slots).flatMap(List::stream).toArray(Slots[]::new);
        mayRepeat = columns.measures.stream().anyMatch(measure -> measure.aggregate == Aggregate.NEW_ROW);
        this.placePrefix = placePrefix;
    }

    /** @param gathered the slot of what the group has already, or 0 if it has nothing */
    void startGroup(byte[] bytes, int from, int length, int gathered, Batch out) {
        finishGroup(out);
        key.write(bytes, from, length);
        slot = gathered;
        open = true;
    }

    void add(RowValues values, int row) {
        if (slot != 0) {
            for (Slots each : slots) {
                each.moveToFirst(slot);
            }
            slot = 0;
        }
        int refusing = values.addToCells(row, 0);
        if (refusing >= 0) {
            throw refusal(refusing, values.place(row));
        }
    }

    /** Why a column took no more values for the group in hand. */
    CobtabException refusal(int column, long place) {
        if (cells[column] instanceof ListCells) {
            return Limit.TEXT_CHARACTERS.exceeded().at(Place.NOWHERE).inputFault();
        }
        return Diagnostic.of(describeGroup() + " has a second value for "
                        + schema.columns().get(groupColumns + column).name())
                .at(placePrefix + Words.number(place))
                .help(
                        "say what to do with repeats: --aggregate first, last, min, max, sum, avg, count, concat or new-row")
                .inputFault();
    }

    void finishGroup(Batch out) {
        if (!open) {
            return;
        }
        long rows = 1;
        for (int i = 0; mayRepeat && i < cells.length; i++) {
            rows = Math.max(rows, cells[i].rows(slot));
        }
        for (; rows > 0; rows--) {
            emitRow(out);
        }
        for (int i = 0; slot == 0 && i < slots.length; i++) {
            slots[i].clearFirst();
        }
        key.setLength(0);
        open = false;
    }

    private void emitRow(Batch out) {
        int row = addKeyRow(out);
        for (int i = 0; i < cells.length; i++) {
            try {
                cells[i].emit(slot, out.column(groupColumns + i), row);
            } catch (BadValue tooLarge) {
                throw Diagnostic.of(schema.columns().get(groupColumns + i).name() + " of " + describeGroup() + ": "
                                + tooLarge.reason())
                        .help("give the column a wider type")
                        .inputFault();
            }
        }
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
