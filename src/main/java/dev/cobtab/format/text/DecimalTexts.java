package dev.cobtab.format.text;

import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TextVector;

/** Spells a column of exact numbers as a CSV file does, for a target that stores them as text. */
public final class DecimalTexts {
    private DecimalTexts() {}

    /** @param out has just been reset for so many rows */
    public static void spell(DecimalVector numbers, int rows, TextVector out) {
        DecimalPrinter printer = new DecimalPrinter(',', "", numbers.type().scale());
        Slots slots = Slots.OF_THREAD.get();
        long width = printer.width(numbers, rows) + 5;
        for (int row = 0; row < rows; row += slots.count) {
            slots.start(row, rows - row, width);
            printer.print(numbers, slots);
            for (int slot = 0; slot < slots.count; slot++) {
                if (numbers.isNull(row + slot)) {
                    out.setNull(row + slot);
                } else {
                    int start = slots.startOf(slot);
                    // The last byte is the separator.
                    out.set(row + slot, slots.bytes, start, slots.ends[slot] - start - 1);
                }
            }
        }
    }
}
