package dev.cobtab.format.text;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;

/** Prints text as RFC 4180 cells. It copies eight bytes at a time, and looks closer only if some may need quotes. */
final class CsvTextPrinter extends ColumnPrinter {
    private static final long QUOTES = '"' * Bytes.EACH;
    private static final long PAST_LINE_ENDS = ('\r' + 1) * Bytes.EACH;

    private final byte delimiter;
    private final boolean excel;

    /** Text that is quoted so as not to read as something else: the null text, or PostgreSQL's end-of-data mark. */
    private final byte[] reserved;

    CsvTextPrinter(char separator, CsvOptions options, boolean onlyColumn) {
        super(separator, options.nullText());
        delimiter = (byte) options.delimiter();
        excel = options.style() == CsvOptions.Style.EXCEL;
        reserved = onlyColumn && nullText.length == 0 ? new byte[] {'\\', '.'} : nullText;
    }

    @Override
    public long width(Vector column, int rows) {
        return 2L * longest((TextVector) column, rows) + 4;
    }

    @Override
    void print(Vector column, Slots slots) {
        TextVector text = (TextVector) column;
        boolean careful = excel || reserved.length > 0;
        for (int slot = 0; slot < slots.count; slot++) {
            slot = careful ? slot : printPlain(text, slots, slot);
            if (slot < slots.count) {
                slots.ends[slot] = putValue(text, slots.first + slot, slots.bytes, slots.ends[slot]);
            }
        }
    }

    /** Returns the first slot whose text is empty or may need quotes. */
    private int printPlain(TextVector text, Slots slots, int firstSlot) {
        byte[] in = text.bytes();
        byte[] out = slots.bytes;
        long delimiters = delimiter * Bytes.EACH;
        for (int slot = firstSlot; slot < slots.count; slot++) {
            int from = text.starts()[slots.first + slot];
            int length = text.lengths()[slots.first + slot];
            if (length == 0) {
                return slot;
            }
            int at = slots.ends[slot];
            int place = length - 1 & ~7;
            long word = Bytes.load(in, from + place);
            Bytes.store(out, at + place, word);
            long suspects = suspects(word, delimiters) << (-8 * length);
            while (place > 0) {
                place -= 8;
                word = Bytes.load(in, from + place);
                Bytes.store(out, at + place, word);
                suspects |= suspects(word, delimiters);
            }
            if ((suspects & Bytes.HIGH_BITS) != 0) {
                return slot;
            }
            out[at + length] = separator;
            slots.ends[slot] = at + length + 1;
        }
        return slots.count;
    }

    /** Sets a high bit if a byte is the delimiter, a quote or below 14: only those borrow in these subtractions. */
    private static long suspects(long word, long delimiters) {
        return ((word ^ delimiters) - Bytes.EACH | (word ^ QUOTES) - Bytes.EACH | word - PAST_LINE_ENDS) & ~word;
    }

    @Override
    public boolean spellsByCharacter() {
        return !excel && reserved.length == 0 && delimiter != ' ';
    }

    @Override
    public int putValue(Vector column, int row, byte[] out, int at) {
        TextVector text = (TextVector) column;
        if (text.isNull(row)) {
            return printNull(out, at);
        }
        byte[] in = text.bytes();
        int from = text.starts()[row];
        int to = from + text.lengths()[row];
        long quotes = 0;
        long breaks = 0;
        for (int i = from; i < to; i += 8) {
            long word = Bytes.load(in, i) & Bytes.lowBytes(to - i);
            quotes |= Bytes.zeroBytes(word ^ QUOTES);
            breaks |= Bytes.zeroBytes(word ^ delimiter * Bytes.EACH)
                    | Bytes.zeroBytes(word ^ '\n' * Bytes.EACH)
                    | Bytes.zeroBytes(word ^ '\r' * Bytes.EACH);
        }
        boolean quoted = (quotes | breaks) != 0
                || from == to
                || (to - from == reserved.length && Arrays.equals(in, from, to, reserved, 0, reserved.length));
        out[at] = '"';
        at += quoted ? 1 : 0;
        if (excel && ExcelText.needsApostrophe(text.text(row))) {
            out[at++] = '\'';
        }
        if (quotes == 0) {
            System.arraycopy(in, from, out, at, to - from);
            at += to - from;
        } else {
            for (int i = from; i < to; i++) {
                out[at] = in[i];
                out[at + 1] = '"';
                at += in[i] == '"' ? 2 : 1;
            }
        }
        out[at] = '"';
        at += quoted ? 1 : 0;
        out[at] = separator;
        return at + 1;
    }
}
