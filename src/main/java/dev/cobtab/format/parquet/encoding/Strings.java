package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.TextVector;

/** Strings of bytes in someone else's arrays. */
@SuppressWarnings("ArrayRecordComponent")
public record Strings(byte[] bytes, int[] starts, int[] lengths) {
    public static Strings of(TextVector text) {
        return new Strings(text.bytes(), text.starts(), text.lengths());
    }

    /** The sum of some of the lengths. */
    public long size(int from, int to) {
        long size = 0;
        for (int i = from; i < to; i++) {
            size += lengths[i];
        }
        return size;
    }
}
