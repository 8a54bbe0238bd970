package dev.cobtab.format.text;

import static dev.cobtab.format.text.NumberForm.EIGHT_DIGITS;
import static dev.cobtab.format.text.NumberForm.SIXTEEN_DIGITS;
import static dev.cobtab.format.text.NumberForm.ZEROS;
import static dev.cobtab.format.text.NumberForm.eightDigits;
import static dev.cobtab.format.text.NumberForm.putSign;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** Prints exact decimals. The digits come four at a time from a table. */
final class DecimalPrinter extends ColumnPrinter {
    /** Null if the column's scale varies, or is too large for one. */
    private final @Nullable NumberForm form;

    private final boolean whole;

    DecimalPrinter(char separator, String nullText, int scale) {
        super(separator, nullText);
        form = NumberForm.takes(scale) ? NumberForm.of(scale, this.separator) : null;
        whole = scale == 0;
    }

    @Override
    public long width(Vector column, int rows) {
        DecimalVector decimals = (DecimalVector) column;
        if (decimals.type().hasFixedScale()) {
            return decimals.type().size() + 4L;
        }
        int longest = Limit.DIGITS.most() + 4;
        for (int row = 0; decimals.mayHaveWide() && row < rows; row++) {
            longest = decimals.values()[row] == DecimalVector.WIDE
                    ? Math.max(longest, decimals.wide().lengths()[row])
                    : longest;
        }
        return longest;
    }

    @Override
    void print(Vector column, Slots slots) {
        DecimalVector decimals = (DecimalVector) column;
        for (int slot = 0; slot < slots.count; slot++) {
            if (form != null) {
                int stop = decimals.nextNull(slots.first + slot, slots.first + slots.count) - slots.first;
                slot = printRun(form, decimals.values(), slots, slot, stop);
            }
            if (slot < slots.count) {
                slots.ends[slot] = putValue(decimals, slots.first + slot, slots.bytes, slots.ends[slot]);
            }
        }
    }

    /** Each loop is cheaper than the next, and hands over at the first value that it cannot take. Returns that slot. */
    private int printRun(NumberForm form, long[] values, Slots slots, int from, int to) {
        int slot = whole ? printCounts(form, values, slots, from, to) : from;
        slot = slot < to ? printShort(form, values, slots, slot, to) : slot;
        return slot < to ? printLong(form, values, slots, slot, to) : slot;
    }

    /** Whole numbers from 0 to 9,999,999, as keys mostly are. */
    private static int printCounts(NumberForm form, long[] values, Slots slots, int from, int to) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            if ((value | 9_999_999 - value) < 0) {
                return slot;
            }
            ends[slot] = form.putCount(eightDigits((int) value), out, ends[slot]);
        }
        return to;
    }

    private static int printShort(NumberForm form, long[] values, Slots slots, int from, int to) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            long size = Math.abs(value);
            if ((size | EIGHT_DIGITS - 1 - size) < 0) {
                return slot;
            }
            ends[slot] = form.putShort(eightDigits((int) size), out, putSign(value, out, ends[slot]));
        }
        return to;
    }

    private static int printLong(NumberForm form, long[] values, Slots slots, int from, int to) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            if (!isLong(value)) {
                return slot;
            }
            ends[slot] = form.putLong(Math.abs(value), out, putSign(value, out, ends[slot]));
        }
        return to;
    }

    private static boolean isLong(long value) {
        long size = Math.abs(value);
        return (size | SIXTEEN_DIGITS - 1 - size) >= 0;
    }

    @Override
    public int putValue(Vector column, int row, byte[] out, int at) {
        DecimalVector decimals = (DecimalVector) column;
        long value = decimals.values()[row];
        int scale = decimals.scale(row);
        if (!NumberForm.takes(scale) || !isLong(value) || decimals.isNull(row)) {
            return printAny(decimals, row, out, at);
        }
        NumberForm own = form != null ? form : NumberForm.of(scale, separator);
        return own.putLong(Math.abs(value), out, putSign(value, out, at));
    }

    private int printAny(DecimalVector decimals, int row, byte[] out, int at) {
        if (decimals.isNull(row)) {
            return printNull(out, at);
        }
        long value = decimals.values()[row];
        if (value == DecimalVector.WIDE) {
            TextVector wide = decimals.wide();
            System.arraycopy(wide.bytes(), wide.starts()[row], out, at, wide.lengths()[row]);
            at += wide.lengths()[row];
        } else {
            at = printDigits(Math.abs(value), decimals.scale(row), out, putSign(value, out, at));
        }
        out[at] = separator;
        return at + 1;
    }

    private static int printDigits(long size, int scale, byte[] out, int at) {
        int digits = ((64 - Long.numberOfLeadingZeros(size)) * 1233) >>> 12;
        digits += digits <= DecimalVector.LONG_DIGITS && size >= Decimals.power(digits) ? 1 : 0;
        int end = at + Math.max(digits, scale + 1);
        for (int rest = end - at, word = (rest - 1) >> 3; word >= 0; word--) {
            long part = digitGroup(size, word);
            int count = rest - 8 * word;
            Bytes.store(out, end - rest, (eightDigits((int) part) | ZEROS) >>> (8 * (8 - count)));
            rest -= count;
        }
        if (scale == 0) {
            return end;
        }
        System.arraycopy(out, end - scale, out, end - scale + 1, scale);
        out[end - scale] = '.';
        return end + 1;
    }

    /** One group of eight digits of a number, counted from its right. A long has three at most. */
    private static long digitGroup(long size, int word) {
        return switch (word) {
            case 0 -> size % EIGHT_DIGITS;
            case 1 -> size / EIGHT_DIGITS % EIGHT_DIGITS;
            case 2 -> size / (EIGHT_DIGITS * EIGHT_DIGITS);
            default -> 0;
        };
    }
}
