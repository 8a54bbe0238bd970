package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;

/** Prints doubles, dates and times, none of which needs escaping. */
final class PlainPrinter extends ColumnPrinter {
    private final boolean quoted;

    PlainPrinter(char separator, String nullText, boolean quoted) {
        super(separator, nullText);
        this.quoted = quoted;
    }

    @Override
    long width(Vector column, int rows) {
        return TimeVector.LONGEST + 6;
    }

    @Override
    void print(Vector column, Slots slots) {
        byte[] out = slots.bytes;
        int quote = quoted ? 1 : 0;
        for (int slot = 0, row = slots.first; slot < slots.count; slot++, row++) {
            int at = slots.ends[slot];
            if (column.isNull(row)) {
                slots.ends[slot] = printNull(out, at);
                continue;
            }
            out[at] = '"';
            at += quote;
            if (column instanceof TimeVector times) {
                at = times.print(row, out, at);
            } else {
                byte[] text = column.text(row).getBytes(US_ASCII);
                System.arraycopy(text, 0, out, at, text.length);
                at += text.length;
            }
            out[at] = '"';
            out[at + quote] = separator;
            slots.ends[slot] = at + quote + 1;
        }
    }
}
