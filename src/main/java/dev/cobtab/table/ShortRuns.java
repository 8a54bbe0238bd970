package dev.cobtab.table;

import java.util.Arrays;

/** Short runs of bytes as words, with no branch on their lengths. They can be read eight at a time past their ends. */
public final class ShortRuns {
    private static final long[] LOW_BYTES = new long[9];

    static {
        for (int count = 0; count < LOW_BYTES.length; count++) {
            LOW_BYTES[count] = Bytes.lowBytes(count);
        }
    }

    private ShortRuns() {}

    /** Up to eight bytes, with zeros for the rest. */
    public static long head(byte[] bytes, int from, int length) {
        return Bytes.load(bytes, from) & LOW_BYTES[Math.min(length, 8)];
    }

    /** The last eight bytes. With the head and the length, they are the whole of a run of up to 16. */
    public static long tail(byte[] bytes, int from, int length) {
        return head(bytes, from + Math.max(0, length - 8), length);
    }

    /** Whether two runs of so many bytes are equal. */
    public static boolean same(byte[] one, int from, byte[] other, int otherFrom, int length) {
        long heads = head(one, from, length) ^ head(other, otherFrom, length);
        long tails = tail(one, from, length) ^ tail(other, otherFrom, length);
        return (heads | tails) == 0
                && (length <= 16 || Arrays.equals(one, from, from + length, other, otherFrom, otherFrom + length));
    }
}
