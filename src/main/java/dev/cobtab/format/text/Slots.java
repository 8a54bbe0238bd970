package dev.cobtab.format.text;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;

/**
 * A strip of rows being printed, each in a slot wide enough for its longest text. Printing goes column by column, so
 * each loop handles one type, its rows do not wait for each other, and it may store eight bytes past a value's end.
 */
final class Slots {
    private static final int STRIP_BYTES = 96 * 1024;
    private static final int MOST_ROWS = 512;

    /** A thread prints one table at a time, so its tables share one strip, which stays in the cache. */
    static final ThreadLocal<Slots> OF_THREAD = ThreadLocal.withInitial(Slots::new);

    byte[] bytes = {};

    /** Where each row's text ends so far. */
    final int[] ends = new int[MOST_ROWS];

    /** The batch's row in the first slot, and the number of slots in use. */
    int first;

    int count;

    private int stride;

    /** Starts a strip at a row of the batch, with as many of the rows left as fit in the cache. */
    void start(int firstRow, int rowsLeft, long rowWidth) {
        // An odd number of cache lines spreads the slots over all of the cache's sets.
        stride = Math.toIntExact((rowWidth + 32) / 64 + 1 | 1) * 64;
        first = firstRow;
        count = Math.min(
                rowsLeft,
                Math.max(1, Math.min(MOST_ROWS, Math.max(STRIP_BYTES / stride, Math.min(32, (1 << 22) / stride)))));
        if (bytes.length < count * stride) {
            bytes = new byte[count * stride];
        }
        for (int slot = 0; slot < count; slot++) {
            ends[slot] = slot * stride;
        }
    }

    int startOf(int slot) {
        return slot * stride;
    }

    /** Adds the same text to every row. The array holds seven spare bytes after it. */
    void append(byte[] text, int length) {
        for (int at = 0; at < length; at += 8) {
            long word = Bytes.load(text, at);
            int step = Math.min(8, length - at);
            for (int slot = 0; slot < count; slot++) {
                Bytes.store(bytes, ends[slot], word);
                ends[slot] += step;
            }
        }
    }

    void moveTo(ByteRun out) {
        int total = 0;
        for (int slot = 0; slot < count; slot++) {
            total += ends[slot] - slot * stride;
        }
        byte[] target = out.room(total);
        int end = out.length();
        if (total <= 24 * count) {
            moveShort(target, end);
        } else {
            for (int slot = 0; slot < count; slot++) {
                System.arraycopy(bytes, slot * stride, target, end, ends[slot] - slot * stride);
                end += ends[slot] - slot * stride;
            }
        }
        out.setLength(out.length() + total);
    }

    /** For short rows, three stores cost less than a call to copy. */
    private void moveShort(byte[] target, int end) {
        byte[] source = bytes;
        for (int slot = 0, from = 0; slot < count; slot++, from += stride) {
            int length = ends[slot] - from;
            Bytes.store(target, end, Bytes.load(source, from));
            Bytes.store(target, end + 8, Bytes.load(source, from + 8));
            Bytes.store(target, end + 16, Bytes.load(source, from + 16));
            if (length > 24) {
                System.arraycopy(source, from + 24, target, end + 24, length - 24);
            }
            end += length;
        }
    }
}
