package dev.cobtab.format;
import dev.cobtab.table.TextVector;
import static java.nio.charset.StandardCharsets.UTF_8;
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

    static int longest(TextVector text, int rows) {
        int[] lengths = text.lengths();
        int longest = 0;
        for (int row = 0; row < rows; row++) {
            longest = Math.max(longest, lengths[row]);
        }
        return longest;
    }
}
