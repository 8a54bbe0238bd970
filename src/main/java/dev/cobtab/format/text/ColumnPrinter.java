package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;

/** Prints one column into a strip's slots, with a separator after each value. */
public abstract class ColumnPrinter {
    final byte separator;
    final byte[] nullText;

    ColumnPrinter(char separator, String nullText) {
        this.separator = (byte) separator;
        this.nullText = nullText.getBytes(UTF_8);
    }

    /** The most bytes that any of the batch's values can take. */
    public abstract long width(Vector column, int rows);

    void print(Vector column, Slots slots) {
        for (int slot = 0; slot < slots.count; slot++) {
            slots.ends[slot] = putValue(column, slots.first + slot, slots.bytes, slots.ends[slot]);
        }
    }

    /** Prints any one value and its separator, and returns their end. It may store eight bytes past that. */
    public abstract int putValue(Vector column, int row, byte[] out, int at);

    /**
     * Whether any text is printed as its characters would each be alone, in quotes if it is empty or one of them would
     * be, and a space needs no more care than a letter.
     */
    public boolean spellsByCharacter() {
        return false;
    }

    public boolean quotesAll() {
        return false;
    }

    public final byte separator() {
        return separator;
    }

    public final int nullLength() {
        return nullText.length;
    }

    final int printNull(byte[] out, int at) {
        for (byte b : nullText) {
            out[at++] = b;
        }
        out[at] = separator;
        return at + 1;
    }

    /** A bound on the bytes of any row's text. A short declared size is a good enough one, and costs no pass. */
    static int longest(TextVector text, int rows) {
        int declared = text.type().size();
        if (declared > 0 && declared <= 16) {
            return 4 * declared;
        }
        int[] lengths = text.lengths();
        int bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= lengths[row];
        }
        return bits;
    }
}
