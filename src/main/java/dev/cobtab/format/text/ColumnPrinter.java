package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;

/** Prints one column into a strip's slots, with a separator after each value. */
abstract class ColumnPrinter {
    final byte separator;
    final byte[] nullText;

    ColumnPrinter(char separator, String nullText) {
        this.separator = (byte) separator;
        this.nullText = nullText.getBytes(UTF_8);
    }

    /** The most bytes that any of the batch's values can take. */
    abstract long width(Vector column, int rows);

    abstract void print(Vector column, Slots slots);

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
