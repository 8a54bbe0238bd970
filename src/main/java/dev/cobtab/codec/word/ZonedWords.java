package dev.cobtab.codec.word;

import dev.cobtab.table.Bytes;
import java.util.List;

/**
 * A zoned decimal, as words of eight digits: a byte each, with the last lowest. A sign that shares a byte with a digit
 * lies in the last word.
 *
 * @param signs for each byte in the sign's place, the bits that turn it into a plain digit, with {@link #MINUS} and
 *     {@link #BAD}
 * @param end the offset after the last digit
 * @param punchShift where in the last word the sign's digit is
 * @param refused the flags of the signs that the field cannot have
 */
@SuppressWarnings("ArrayRecordComponent")
public record ZonedWords(
        int digits,
        short[] signs,
        int signAt,
        int end,
        int punchShift,
        int refused,
        long zones,
        long lowMask,
        long highMask)
        implements FieldWords {
    public static final int MINUS = 0x100;
    public static final int BAD = 0x200;

    public int sign(byte[] data, int at) {
        return signs[data[at + signAt] & 0xFF];
    }

    /** The last eight digits. */
    public long low(byte[] data, int at, int sign) {
        return (Bytes.loadBefore(data, at + end) ^ zones ^ (sign & 0xFFL) << punchShift) & lowMask;
    }

    /** The eight before those. */
    public long high(byte[] data, int at) {
        return (Bytes.loadBefore(data, at + end - 8) ^ zones) & highMask;
    }

    public static long signed(long value, int sign) {
        long minus = -(sign >>> 8 & 1);
        return (value ^ minus) - minus;
    }

    @Override
    public List<Object> parts() {
        return List.of(digits, signs, signAt, end, punchShift, refused, zones, lowMask, highMask);
    }
}
