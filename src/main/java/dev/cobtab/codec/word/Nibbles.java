package dev.cobtab.codec.word;

import dev.cobtab.table.Decimals;

/** Numbers as decimal digits of four bits each, with the last digit in the lowest. */
public final class Nibbles {
    public static final long EIGHT_DIGITS = 100_000_000;

    /** For each number below 10,000. Its size spares a bounds check. */
    private static final char[] FOUR_DIGITS = new char[1 << 14];

    static {
        for (int number = 0; number < 10_000; number++) {
            FOUR_DIGITS[number] = (char) (FOUR_DIGITS[number / 10] << 4 | number % 10);
        }
    }

    private Nibbles() {}

    /** @param number from 0 to 99,999,999 */
    public static long ofEight(long number) {
        int high = Decimals.firstFour((int) number);
        return (long) FOUR_DIGITS[high & 0x3FFF] << 16 | FOUR_DIGITS[((int) number - high * 10_000) & 0x3FFF];
    }

    /** @param number of up to 16 digits */
    public static long ofSixteen(long number) {
        long high = number / EIGHT_DIGITS;
        return ofEight(high) << 32 | ofEight(number - high * EIGHT_DIGITS);
    }

    /** Gives each of the lowest eight nibbles a byte. Each step moves the upper half of every lane up. */
    public static long spread(long nibbles) {
        long word = nibbles & 0xFFFFFFFFL;
        word = (word | word << 16) & 0x0000FFFF0000FFFFL;
        word = (word | word << 8) & 0x00FF00FF00FF00FFL;
        return (word | word << 4) & 0x0F0F0F0F0F0F0F0FL;
    }
}
