package dev.cobtab.codec.word;

import dev.cobtab.table.Bytes;
import java.util.List;

/**
 * A packed decimal of up to eight bytes.
 *
 * @param refused the bits that no value has set in {@link #flaws}: those of a spare digit
 * @param signs for each sign nibble, what to multiply by; 0 if it is no sign that the field can have
 */
@SuppressWarnings("ArrayRecordComponent")
public record PackedWords(int length, int digits, long mask, long refused, byte[] signs) implements FieldWords {
    public static PackedWords of(int length, int digits, byte[] signs) {
        return new PackedWords(length, digits, Bytes.lowBytes(length), -1L << (4 * digits), signs);
    }

    /** The digits, and the sign in the lowest nibble. */
    public long word(byte[] data, int at) {
        return Bytes.loadBefore(data, at + length) & mask;
    }

    public long sign(long word) {
        return signs[(int) word & 15];
    }

    /** Zero if all the nibbles are digits that the picture has. */
    public long flaws(long nibbles) {
        return overNine(nibbles) | (nibbles & refused);
    }

    /** A nibble is over 9 when its 8 bit is set together with its 4 or 2 bit. */
    public static long overNine(long nibbles) {
        return nibbles >>> 3 & (nibbles >>> 2 | nibbles >>> 1) & 0x1111111111111111L;
    }

    /** A digit's place is worth 16 where it should be worth 10, so each step takes the excess off all lanes at once. */
    public static long value(long nibbles) {
        nibbles -= (16 - 10) * (nibbles >>> 4 & 0x0F0F0F0F0F0F0F0FL);
        nibbles -= (256 - 100) * (nibbles >>> 8 & 0x00FF00FF00FF00FFL);
        nibbles -= (65536 - 10_000) * (nibbles >>> 16 & 0x0000FFFF0000FFFFL);
        return (nibbles >>> 32) * 100_000_000 + (nibbles & 0xFFFFFFFFL);
    }

    /** The same for eight digits, with a step less and constants that fit in an instruction. */
    public static int value(int nibbles) {
        nibbles -= (16 - 10) * (nibbles >>> 4 & 0x0F0F0F0F);
        nibbles -= (256 - 100) * (nibbles >>> 8 & 0x00FF00FF);
        return nibbles - (65536 - 10_000) * (nibbles >>> 16);
    }

    /** The last eight digits, a byte each with the first lowest. */
    public static long digits(long nibbles) {
        return Long.reverseBytes(Nibbles.spread(nibbles));
    }

    @Override
    public List<Object> parts() {
        return List.of(length, digits, mask, refused, signs);
    }
}
