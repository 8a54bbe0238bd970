package dev.cobtab.expr.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.ShortRuns;
import dev.cobtab.table.Utf8;

/**
 * Text as a function's argument or result, in bytes that belong to someone else and can be read 16 past its end. It is
 * well-formed UTF-8, in which one text's bytes occur in another's only where its characters do.
 */
@SuppressWarnings("ArrayRecordComponent")
public record TextSpan(byte[] bytes, int from, int to) {
    public int length() {
        return to - from;
    }

    public boolean isEmpty() {
        return from == to;
    }

    public int characters() {
        return Utf8.characters(bytes, from, length());
    }

    public TextSpan between(int start, int end) {
        return new TextSpan(bytes, start, end);
    }

    /** The position so many characters after another, or the end. */
    public int skip(int start, int characters) {
        int at = start;
        for (int left = characters; left > 0 && at < to; ) {
            int ascii = Long.numberOfTrailingZeros(Bytes.load(bytes, at) & Bytes.HIGH_BITS) >>> 3;
            int step = Math.min(ascii, left);
            at += step;
            left -= step;
            if (left > 0 && ascii < 8 && at < to) {
                // A character's first byte has as many leading ones as it has bytes.
                at += Integer.numberOfLeadingZeros(~bytes[at] << 24);
                left--;
            }
        }
        return Math.min(at, to);
    }

    public boolean hasAt(int at, TextSpan part) {
        return at >= from
                && at + part.length() <= to
                && ShortRuns.same(bytes, at, part.bytes, part.from, part.length());
    }

    /** The first position from {@code start} on that has a part, which is not empty; or -1. */
    public int find(TextSpan part, int start) {
        long first = (part.bytes[part.from] & 0xFF) * Bytes.EACH;
        int at = Bytes.indexOf(bytes, start, to, first, first);
        while (at < to && !hasAt(at, part)) {
            at = Bytes.indexOf(bytes, at + 1, to, first, first);
        }
        return at < to ? at : -1;
    }

    /** Returns where the copy ends. The target needs 16 bytes to spare. */
    public int copyTo(byte[] target, int at) {
        Bytes.copy(bytes, from, target, at, length());
        return at + length();
    }

    @Override
    public String toString() {
        return new String(bytes, from, length(), UTF_8);
    }
}
