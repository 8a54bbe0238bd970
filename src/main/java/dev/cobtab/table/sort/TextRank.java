package dev.cobtab.table.sort;

import dev.cobtab.table.ShortRuns;
import dev.cobtab.table.TextVector;

/** A number for a text, made of its first seven bytes and its length. Texts of different ranks are in the order of those. */
public final class TextRank {
    /** This bit is set for a longer text, which may differ from another of its rank. */
    public static final int PARTIAL = 8;

    private TextRank() {}

    public static long of(TextVector text, int row) {
        int length = text.lengths()[row];
        long head = ShortRuns.head(text.bytes(), text.starts()[row], length);
        return (Long.reverseBytes(head) >>> 8 << 4) | Math.min(length, PARTIAL);
    }
}
