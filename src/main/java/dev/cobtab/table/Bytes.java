package dev.cobtab.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Loads and stores of several bytes at once, and tests on all eight bytes of a long. */
public final class Bytes {
    /** Multiplying a byte by this repeats it eight times. */
    public static final long EACH = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;

    /** A product with this has high bits that depend on all of a word's, and so serves as its hash. */
    public static final long SCATTER = 0x9E3779B97F4A7C15L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Eight bytes, with the first in the lowest bits. */
    public static long load(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    /** The eight bytes before {@code end}, as a big-endian number. */
    public static long loadBefore(byte[] data, int end) {
        return Long.reverseBytes(load(data, end - 8));
    }

    public static void store(byte[] data, int at, long word) {
        LONGS.set(data, at, word);
    }

    /** Stores a big-endian number in the bytes before {@code end}, but only in those that a mask of it has. */
    public static void storeBefore(byte[] data, int end, long number, long mask) {
        store(data, end - 8, Long.reverseBytes((number & mask) | (loadBefore(data, end) & ~mask)));
    }

    /** Copies a short run, and up to 16 bytes after it, which costs less than a call. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        int done = 0;
        do {
            store(target, at + done, load(source, from + done));
            store(target, at + done + 8, load(source, from + done + 8));
            done += 16;
        } while (done < length);
    }

    /** Replaces each two bytes by a table's entry. Masking with its own length lets the compiler drop the bounds checks. */
    public static long mapPairs(long word, char[] pairs) {
        int mask = pairs.length - 1;
        return pairs[(int) word & mask]
                | (long) pairs[(int) (word >>> 16) & mask] << 16
                | (long) pairs[(int) (word >>> 32) & mask] << 32
                | (long) pairs[(int) (word >>> 48) & mask] << 48;
    }

    /** A mask of the lowest {@code count} bytes; all of them from 8 up. */
    public static long lowBytes(int count) {
        return count >= 8 ? -1L : (1L << (8 * count)) - 1;
    }

    /** 1 if a byte is this one and otherwise 0, with no branch: only zero borrows when 1 is taken away. */
    public static int oneIf(byte value, int wanted) {
        return (((value & 0xFF) ^ wanted) - 1) >>> 31;
    }

    /** The high bit of the lowest zero byte is set, and none below it: only a zero byte borrows when 1 is taken away. */
    public static long zeroBytes(long word) {
        return (word - EACH) & ~word & HIGH_BITS;
    }

    /** The first position that holds either of two bytes, each given repeated eight times; or else {@code to}. */
    public static int indexOf(byte[] data, int from, int to, long one, long other) {
        for (int at = from; at < to; at += 8) {
            long word = load(data, at);
            long found = zeroBytes(word ^ one) | zeroBytes(word ^ other);
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    public static boolean allAre(byte[] data, int from, int to, int value) {
        for (int i = from; i < to; i++) {
            if (data[i] != (byte) value) {
                return false;
            }
        }
        return true;
    }

    /**
     * Where a range ends once its trailing spaces and low-values are cut. A space is a single bit in both ASCII and
     * EBCDIC, so clearing that bit turns both kinds of padding into zero. It may look at seven bytes before the range.
     */
    public static int trimmedEnd(byte[] data, int from, int to, int space) {
        long notSpace = ~(space * EACH);
        for (; to > from; to -= 8) {
            long word = load(data, to - 8) & notSpace;
            if (word != 0) {
                return Math.max(from, to - (Long.numberOfLeadingZeros(word) >>> 3));
            }
        }
        return from;
    }

    /** The high bit of each byte that is not below 10. The sum sets it from 10 up, and carries only out of such a byte. */
    public static long notDigits(long word) {
        return (word | (word + (0x80 - 10) * EACH)) & HIGH_BITS;
    }

    /** The number that eight digits spell, with the first lowest. Each product adds every lane, times its weight, to the next. */
    public static long fromSpelledDigits(long digits) {
        long pairs = (digits * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
        long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /** The number that up to eight digits spell, one in each byte with the last in the lowest. */
    public static long fromDigits(long digits) {
        digits -= (256 - 10) * ((digits >>> 8) & 0x00FF00FF00FF00FFL);
        return fromPairs(digits);
    }

    /** The same for four numbers below 100, one in each 16 bits. */
    static long fromPairs(long pairs) {
        pairs -= (65536 - 100) * ((pairs >>> 16) & 0x0000FFFF0000FFFFL);
        return (pairs >>> 32) * 10_000 + (pairs & 0xFFFFFFFFL);
    }
}
