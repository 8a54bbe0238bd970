package dev.cobtab.format.text;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.Decimals;

/**
 * Prints the decimals of one scale, with a separator after each, from words of eight digits: a byte each, with the
 * first lowest. No branch depends on their number or sign. Each routine returns where its text ends, and may store
 * eight bytes past that.
 *
 * @param units the place of the units' byte in the last word, in bits
 * @param punctuation what follows the units: the point, a zero for each place, and the separator
 * @param tail the length of that
 */
public record NumberForm(int units, long punctuation, int tail) {
    public static final long ZEROS = '0' * Bytes.EACH;
    public static final long EIGHT_DIGITS = 100_000_000L;
    public static final long SIXTEEN_DIGITS = EIGHT_DIGITS * EIGHT_DIGITS;

    private static final int MOST_SCALE = 6;

    /** The four digits of each number below 10,000. Its size spares a bounds check. */
    private static final int[] FOUR_DIGITS = new int[1 << 14];

    static {
        for (int high = 0; high < 100; high++) {
            FOUR_DIGITS[high] = (high / 10 | high % 10 << 8) << 16;
        }
        for (int number = 100; number < 10_000; number++) {
            FOUR_DIGITS[number] = FOUR_DIGITS[number / 100] >>> 16 | FOUR_DIGITS[number % 100];
        }
    }

    public static boolean takes(int scale) {
        return scale >= 0 && scale <= MOST_SCALE;
    }

    public static NumberForm of(int scale, byte separator) {
        if (scale == 0) {
            return new NumberForm(56, separator, 1);
        }
        long punctuation = '.' | (ZEROS & Bytes.lowBytes(scale)) << 8 | (long) separator << (8 * (scale + 1));
        return new NumberForm(8 * (7 - scale), punctuation, scale + 2);
    }

    public static int fourDigits(int number) {
        return FOUR_DIGITS[number & 0x3FFF];
    }

    public static long eightDigits(int number) {
        int high = Decimals.firstFour(number);
        return fourDigits(high) | (long) fourDigits(number - high * 10_000) << 32;
    }

    public static int putSign(long value, byte[] out, int at) {
        out[at] = '-';
        return at + (int) (value >>> 63);
    }

    /** A whole number of up to seven digits: they and the separator are one store. */
    public int putCount(long digits, byte[] out, int at) {
        // Leading zeros are the low zero bytes; a bit in the units' byte keeps that digit.
        int skipped = Long.numberOfTrailingZeros(digits >>> 8 | 1L << 48) & 56;
        Bytes.store(out, at, ((digits | ZEROS) >>> 8 | punctuation << 56) >>> skipped);
        return at + 8 - (skipped >> 3);
    }

    public int putShort(long digits, byte[] out, int at) {
        return putLast(digits, Long.numberOfTrailingZeros(digits | 1L << units) & 56, out, at);
    }

    public int putLong(long high, long low, byte[] out, int at) {
        int highSkipped = Long.numberOfTrailingZeros(high) & ~7;
        Bytes.store(out, at, (high | ZEROS) >>> highSkipped);
        // The low word loses its leading zeros only if the high word had no digits at all.
        int skipped = Long.numberOfTrailingZeros(low | 1L << units) & 56 & -(highSkipped >> 6);
        return putLast(low, skipped, out, at + 8 - (highSkipped >> 3));
    }

    /** A number from 0 up to {@link #SIXTEEN_DIGITS}. */
    public int putLong(long size, byte[] out, int at) {
        long upper = size / EIGHT_DIGITS;
        return putLong(eightDigits((int) upper), eightDigits((int) (size - upper * EIGHT_DIGITS)), out, at);
    }

    private int putLast(long digits, int skipped, byte[] out, int at) {
        Bytes.store(out, at, (digits | ZEROS) >>> skipped);
        at += ((units - skipped) >> 3) + 1;
        Bytes.store(out, at, (digits >>> units & ~0xFFL) | punctuation);
        return at + tail;
    }
}
