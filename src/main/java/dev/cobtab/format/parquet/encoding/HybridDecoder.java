package dev.cobtab.format.parquet.encoding;

import java.util.Arrays;

/** Reads what {@link HybridEncoder} describes. */
public final class HybridDecoder {
    private final PageBytes in;
    private final int width;
    private long left;
    private boolean isPacked;
    /** The number that repeats, or the bit at which the next packed one starts. */
    private long next;

    public HybridDecoder(PageBytes in, int width) {
        if (width > Integer.SIZE) {
            throw PageBytes.malformed();
        }
        this.in = in;
        this.width = width;
    }

    /** Passes so many numbers if they are one run of this one, and otherwise does nothing. */
    public boolean skipRun(long number, int count) {
        while (left == 0) {
            startRun();
        }
        boolean found = !isPacked && next == number && left >= count;
        left -= found ? count : 0;
        return found;
    }

    public void read(long[] out, int from, int to) {
        while (from < to) {
            if (left == 0) {
                startRun();
            }
            int count = (int) Math.min(left, to - from);
            if (isPacked) {
                PackedBits.unpack(in.bytes(), next, width, out, from, from + count);
                next += (long) count * width;
            } else {
                Arrays.fill(out, from, from + count, next);
            }
            from += count;
            left -= count;
        }
    }

    private void startRun() {
        int header = in.count();
        isPacked = (header & 1) != 0;
        left = (long) header >>> 1;
        if (isPacked) {
            // Some writers leave out the padding of the last run.
            long bytes = Math.min(left * width, in.left());
            left = width == 0 ? 8 * left : 8 * bytes / width;
            next = 8L * in.take(bytes);
        } else {
            next = in.number((width + 7) / 8);
            if (next >>> width != 0) {
                throw PageBytes.malformed();
            }
        }
    }
}
