package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;

/**
 * The PLAIN encoding: little-endian numbers of 4 or 8 bytes, or strings of bytes. Those have a fixed width, or, if that is
 * given as 0, each follows its length.
 */
public final class Plain {
    private Plain() {}

    public static void writeNumbers(long[] numbers, int count, int width, ByteRun out) {
        byte[] bytes = out.room(count * width);
        int at = out.length();
        for (int i = 0; i < count; i++, at += width) {
            Bytes.store(bytes, at, numbers[i]);
        }
        out.setLength(at);
    }

    public static void readNumbers(PageBytes in, int width, long[] out, int from, int to) {
        byte[] bytes = in.bytes();
        int at = in.take((long) (to - from) * width);
        int spareBits = Long.SIZE - 8 * width;
        for (int i = from; i < to; i++, at += width) {
            out[i] = Bytes.load(bytes, at) << spareBits >> spareBits;
        }
    }

    public static void writeStrings(Strings strings, int from, int to, int width, ByteRun out) {
        byte[] source = strings.bytes();
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        int lengthBytes = width == 0 ? Integer.BYTES : 0;
        byte[] bytes = out.room(Math.toIntExact(strings.size(from, to) + (long) lengthBytes * (to - from)));
        int at = out.length();
        for (int i = from; i < to; i++) {
            int start = starts[i];
            int length = lengths[i];
            Bytes.store(bytes, at, length);
            at += lengthBytes;
            Bytes.store(bytes, at, Bytes.load(source, start));
            Bytes.store(bytes, at + 8, Bytes.load(source, start + 8));
            if (length > 16) {
                System.arraycopy(source, start, bytes, at, length);
            }
            at += length;
        }
        out.setLength(at);
    }

    /**
     * Finds strings in a page, and returns the greatest length.
     *
     * @param shift is added to each start, for a copy of the page's bytes
     */
    public static int findStrings(PageBytes in, int width, int shift, int[] starts, int[] lengths, int from, int to) {
        byte[] bytes = in.bytes();
        int at = in.position();
        int end = at + in.left();
        int longest = 0;
        for (int i = from; i < to; i++) {
            int length = width;
            if (width == 0) {
                length = (int) Bytes.load(bytes, at);
                at += Integer.BYTES;
            }
            if (length < 0 || length > end - at) {
                throw PageBytes.cutShort();
            }
            starts[i] = at + shift;
            lengths[i] = length;
            longest = Math.max(longest, length);
            at += length;
        }
        in.take(at - in.position());
        return longest;
    }
}
