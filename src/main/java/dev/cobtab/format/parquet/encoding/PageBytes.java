package dev.cobtab.format.parquet.encoding;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Bytes;

/** What is left to read of a page. Every decoder takes its bytes from here, so none can run past the end. */
public final class PageBytes {
    public static final int SLACK = 16;

    private final byte[] bytes;
    private final int end;
    private int at;

    public PageBytes(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        at = from;
        end = to;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return at;
    }

    public int left() {
        return end - at;
    }

    /** Passes so many bytes, and returns where they start. */
    public int take(long count) {
        if (count < 0 || count > end - at) {
            throw cutShort();
        }
        at += (int) count;
        return at - (int) count;
    }

    public PageBytes slice(long count) {
        return new PageBytes(bytes, take(count), at);
    }

    /** A little-endian number of up to eight bytes, without a sign. */
    public long number(int width) {
        return Bytes.load(bytes, take(width)) & Bytes.lowBytes(width);
    }

    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed();
    }

    /** A varint that counts something. */
    int count() {
        long value = varint();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw malformed();
        }
        return (int) value;
    }

    long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    public static BadValue cutShort() {
        return new BadValue("a page has fewer values than it should");
    }

    public static BadValue malformed() {
        return new BadValue("a page's values are not encoded as it says");
    }
}
