package dev.cobtab.reshape;

import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Vector;
import java.util.List;

/** One pivoted column's aggregate so far, for each group that has a slot. */
sealed interface Cells permits KeptCells, ExtremeCells, SumCells, ListCells {
    static Cells of(Measure measure, String separator, NumberStyle style, Slots.Meter meter) {
        return switch (measure.aggregate) {
            case ONLY, FIRST, LAST -> new KeptCells(measure.aggregate, meter);
            case MIN, MAX -> new ExtremeCells(measure, style, meter);
            case SUM, AVG, COUNT -> new SumCells(measure.aggregate, meter);
            case CONCAT, NEW_ROW -> new ListCells(measure.aggregate, separator, meter);
        };
    }

    /** Takes a value, or returns false if the cell can have no more. */
    boolean add(int slot, Vector values, int row);

    /** Sets the group's next row. Only new-row has more than one value; the others repeat theirs. */
    void emit(int slot, Vector out, int row);

    /** The rows that the group needs for this column. */
    default long rows(int slot) {
        return 1;
    }

    /** Reads something of a slot, only to bring it into the processor's cache. */
    int touch(int slot);

    /** Where all that it knows of a group is. */
    List<Slots> slots();
}
