package dev.cobtab.format.text;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;

/** Prints exact decimals. The digits come four at a time from a table, and no branch depends on their number or sign. */
final class DecimalPrinter extends ColumnPrinter {
    private static final long ZEROS = '0' * Bytes.EACH;
    private static final long EIGHT_DIGITS = 100_000_000L;
    private static final int MOST_FAST_SCALE = 6;

    /** The four digits of each number below 10,000, a byte each with the first lowest. Its size spares a bounds check. */
    private static final int[] FOUR_DIGITS = new int[1 << 14];

    static {
        for (int high = 0; high < 100; high++) {
            FOUR_DIGITS[high] = (high / 10 | high % 10 << 8) << 16;
        }
        for (int number = 100; number < 10_000; number++) {
            FOUR_DIGITS[number] = FOUR_DIGITS[number / 100] >>> 16 | FOUR_DIGITS[number % 100];
        }
    }

    DecimalPrinter(char separator, String nullText) {
        super(separator, nullText);
    }

    @Override
    long width(Vector column, int rows) {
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
        int scale = decimals.type().scale();
        boolean tuned = scale >= 0 && scale <= MOST_FAST_SCALE;
        for (int slot = 0; slot < slots.count; slot++) {
            if (tuned) {
                int stop = decimals.nextNull(slots.first + slot, slots.first + slots.count) - slots.first;
                slot = printRun(decimals.values(), slots, slot, stop, scale);
            }
            if (slot < slots.count) {
                slots.ends[slot] = printAny(decimals, slots.first + slot, slots.bytes, slots.ends[slot]);
            }
        }
    }

    /** Each loop is cheaper than the next, and hands over at the first value that it cannot take. Returns that slot. */
    private int printRun(long[] values, Slots slots, int from, int to, int scale) {
        int slot = scale == 0 ? printCounts(values, slots, from, to) : from;
        slot = slot < to ? printShort(values, slots, slot, to, scale) : slot;
        return slot < to ? printLong(values, slots, slot, to, scale) : slot;
    }

    /** Whole numbers from 0 to 9,999,999, as keys mostly are: the digits and the separator are one store. */
    private int printCounts(long[] values, Slots slots, int from, int to) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        long punctuation = ZEROS >>> 8 | (long) separator << 56;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            if ((value | 9_999_999 - value) < 0) {
                return slot;
            }
            long digits = eightDigits((int) value) >>> 8;
            // Leading zeros are the low zero bytes; a bit in the units' byte keeps that digit.
            int skipped = Long.numberOfTrailingZeros(digits | 1L << 48) & 56;
            int at = ends[slot];
            Bytes.store(out, at, (digits | punctuation) >>> skipped);
            ends[slot] = at + 8 - (skipped >> 3);
        }
        return to;
    }

    private int printShort(long[] values, Slots slots, int from, int to, int scale) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        int units = 8 * (7 - scale);
        long punctuation = punctuation(scale);
        int tail = scale == 0 ? 1 : scale + 2;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            long size = Math.abs(value);
            if ((size | EIGHT_DIGITS - 1 - size) < 0) {
                return slot;
            }
            int at = ends[slot];
            out[at] = '-';
            at += (int) (value >>> 63);
            long digits = eightDigits((int) size);
            int skipped = Long.numberOfTrailingZeros(digits | 1L << units) & 56;
            Bytes.store(out, at, (digits | ZEROS) >>> skipped);
            at += ((units - skipped) >> 3) + 1;
            Bytes.store(out, at, (digits >>> units & ~0xFFL) | punctuation);
            ends[slot] = at + tail;
        }
        return to;
    }

    private int printLong(long[] values, Slots slots, int from, int to, int scale) {
        byte[] out = slots.bytes;
        int[] ends = slots.ends;
        int first = slots.first;
        int units = 8 * (7 - scale);
        long punctuation = punctuation(scale);
        int tail = scale == 0 ? 1 : scale + 2;
        for (int slot = from; slot < to; slot++) {
            long value = values[first + slot];
            long size = Math.abs(value);
            if ((size | EIGHT_DIGITS * EIGHT_DIGITS - 1 - size) < 0) {
                return slot;
            }
            int at = ends[slot];
            out[at] = '-';
            at += (int) (value >>> 63);
            long upper = size / EIGHT_DIGITS;
            long high = eightDigits((int) upper);
            int highSkipped = Long.numberOfTrailingZeros(high) & ~7;
            Bytes.store(out, at, (high | ZEROS) >>> highSkipped);
            at += 8 - (highSkipped >> 3);
            long low = eightDigits((int) (size - upper * EIGHT_DIGITS));
            // The low word loses its leading zeros only if the high word had no digits at all.
            int skipped = Long.numberOfTrailingZeros(low | 1L << units) & 56 & -(highSkipped >> 6);
            Bytes.store(out, at, (low | ZEROS) >>> skipped);
            at += ((units - skipped) >> 3) + 1;
            Bytes.store(out, at, (low >>> units & ~0xFFL) | punctuation);
            ends[slot] = at + tail;
        }
        return to;
    }

    /** What follows the units: the point, a zero for each place, and the separator. */
    private long punctuation(int scale) {
        return scale == 0
                ? separator
                : '.' | (ZEROS & Bytes.lowBytes(scale)) << 8 | (long) separator << (8 * (scale + 1));
    }

    private static long eightDigits(int number) {
        int high = (int) ((number * 109_951_163L) >>> 40);
        return FOUR_DIGITS[high & 0x3FFF] | (long) FOUR_DIGITS[number - high * 10_000 & 0x3FFF] << 32;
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
            out[at] = '-';
            at = printDigits(Math.abs(value), decimals.scale(row), out, at + (int) (value >>> 63));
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
