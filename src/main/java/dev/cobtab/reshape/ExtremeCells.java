package dev.cobtab.reshape;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.List;

/** Min and max. Only the last row settles whether plain text is all numbers, so until then both answers are kept. */
final class ExtremeCells implements Cells {
    private final Measure measure;
    private final NumberStyle style;
    private final KeptCells asStored;
    private final KeptCells asNumbers;
    private final Vector heldValue;
    private final Vector heldNumber = ColumnType.NUMBER.newVector();
    private final DecimalVector number = (DecimalVector) ColumnType.NUMBER.newVector();

    ExtremeCells(Measure measure, NumberStyle style, Slots.Meter meter) {
        this.measure = measure;
        this.style = style;
        asStored = new KeptCells(measure.aggregate, meter);
        asNumbers = new KeptCells(measure.aggregate, meter);
        heldValue = measure.stored.type().newVector();
    }

    @Override
    public boolean add(int slot, Vector values, int row) {
        if (values.isNull(row)) {
            return true;
        }
        offer(asStored, slot, values, row, heldValue);
        if (measure.mayBeNumbers && values instanceof TextVector text && text.lengths()[row] > 0) {
            number.reset(1);
            Decimals.parse(text.bytes(), text.starts()[row], text.lengths()[row], number, 0, style);
            offer(asNumbers, slot, number, 0, heldNumber);
        }
        return true;
    }

    private void offer(KeptCells best, int slot, Vector values, int row, Vector held) {
        held.reset(1);
        best.emit(slot, held, 0);
        if (held.isNull(0) || values.compare(row, held, 0) * (measure.aggregate == Aggregate.MIN ? -1L : 1L) > 0) {
            best.keep(slot, values, row);
        }
    }

    @Override
    public void emit(int slot, Vector out, int row) {
        (measure.mayBeNumbers ? asNumbers : asStored).emit(slot, out, row);
    }

    @Override
    public int touch(int slot) {
        return asStored.touch(slot) + asNumbers.touch(slot);
    }

    @Override
    public List<Slots> slots() {
        return List.of(asStored.slots().get(0), asNumbers.slots().get(0));
    }
}
