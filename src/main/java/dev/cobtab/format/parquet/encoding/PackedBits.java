package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;

/** Numbers of any width in bits, one after another from the lowest bit up. */
public final class PackedBits {
    /** Wherever in a byte a number of so many bits starts, it lies within eight bytes. */
    static final int ONE_LOAD = 56;

    private PackedBits() {}

    /** The bits that a number without a sign needs. */
    public static int width(long greatest) {
        return Long.SIZE - Long.numberOfLeadingZeros(greatest);
    }

    /** Adds each number less {@code base}, in at most {@link #ONE_LOAD} bits. Their count is a multiple of eight. */
    static void pack(long[] numbers, int from, int to, long base, int width, ByteRun out) {
        byte[] bytes = out.room((to - from) / 8 * width);
        int at = out.length();
        long word = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            word |= (numbers[i] - base) << bits;
            bits += width;
            // The whole word is stored, and only its full bytes are passed.
            Bytes.store(bytes, at, word);
            at += bits >>> 3;
            word >>>= bits & ~7;
            bits &= 7;
        }
        out.setLength(at);
    }

    /** Adds numbers of at most 16 bits, and zeros up to a multiple of eight. The array has those zeros. */
    static void pack(char[] numbers, int from, int to, int width, ByteRun out) {
        byte[] bytes = out.room((to - from + 7) / 8 * width);
        int at = out.length();
        int half = 4 * width;
        long shared = width % 2 == 0 ? 0 : 0xF;
        for (int i = from; i < to; i += 8, at += width) {
            long low = four(numbers, i, width);
            long high = four(numbers, i + 4, width);
            // The second four start at a whole byte or half of one, which then holds the end of the first four.
            Bytes.store(bytes, at, low);
            Bytes.store(bytes, at + (half >>> 3), high << (half & 7) | ((low >>> (half & ~7)) & shared));
        }
        out.setLength(at);
    }

    private static long four(char[] numbers, int at, int width) {
        return numbers[at]
                | (long) numbers[at + 1] << width
                | (numbers[at + 2] | (long) numbers[at + 3] << width) << (2 * width);
    }

    /** @param bit where the first number starts in the array */
    static void unpack(byte[] bytes, long bit, int width, long[] out, int from, int to) {
        if (width > ONE_LOAD) {
            unpackWide(bytes, bit, width, out, from, to);
            return;
        }
        long mask = (1L << width) - 1;
        for (int i = from; i < to; i++, bit += width) {
            out[i] = Bytes.load(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask;
        }
    }

    private static void unpackWide(byte[] bytes, long bit, int width, long[] out, int from, int to) {
        for (int i = from; i < to; i++, bit += width) {
            int at = (int) (bit >>> 3);
            long ninth = (long) bytes[at + 8] << 1 << (63 - (bit & 7));
            out[i] = (Bytes.load(bytes, at) >>> (bit & 7) | ninth) & -1L >>> (Long.SIZE - width);
        }
    }

    static void writeVarint(long value, ByteRun out) {
        for (; (value & ~0x7FL) != 0; value >>>= 7) {
            out.write((int) value | 0x80);
        }
        out.write((int) value);
    }
}
