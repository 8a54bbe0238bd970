package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.ByteRun;
import java.util.Arrays;

/**
 * Writes DELTA_BINARY_PACKED: each number's step from the one before, less the least step of its block, in the bits that
 * its part of the block needs.
 */
public final class DeltaEncoder {
    private static final int BLOCK = 256;
    private static final int PARTS = 4;
    private static final int PART = BLOCK / PARTS;

    private DeltaEncoder() {}

    /** Whether no step between such numbers overflows their type, which readers do not all treat alike, or is too wide. */
    public static boolean suits(long least, long greatest, int bytes) {
        return PackedBits.width(greatest - least) < Math.min(8 * bytes, PackedBits.ONE_LOAD);
    }

    /** There is at least one number. */
    public static void write(long[] numbers, int count, ByteRun out) {
        PackedBits.writeVarint(BLOCK, out);
        PackedBits.writeVarint(PARTS, out);
        PackedBits.writeVarint(count, out);
        writeZigzag(numbers[0], out);
        long[] steps = new long[BLOCK];
        for (int from = 1; from < count; from += BLOCK) {
            writeBlock(numbers, from, Math.min(BLOCK, count - from), steps, out);
        }
    }

    private static void writeBlock(long[] numbers, int from, int count, long[] steps, ByteRun out) {
        long least = findSteps(numbers, from, count, steps);
        Arrays.fill(steps, count, BLOCK, least);
        writeZigzag(least, out);
        int widths = out.length();
        out.writeInt(0);
        for (int start = 0; start < count; start += PART) {
            int width = widthOfPart(steps, start, least);
            out.bytes()[widths + start / PART] = (byte) width;
            if (width > 0) {
                PackedBits.pack(steps, start, start + PART, least, width, out);
            }
        }
    }

    /** Returns the least. */
    private static long findSteps(long[] numbers, int from, int count, long[] steps) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            steps[i] = numbers[from + i] - numbers[from + i - 1];
            least = Math.min(least, steps[i]);
        }
        return least;
    }

    private static int widthOfPart(long[] steps, int start, long least) {
        long all = 0;
        for (int i = start; i < start + PART; i++) {
            all |= steps[i] - least;
        }
        return PackedBits.width(all);
    }

    private static void writeZigzag(long value, ByteRun out) {
        PackedBits.writeVarint(value << 1 ^ value >> 63, out);
    }
}
