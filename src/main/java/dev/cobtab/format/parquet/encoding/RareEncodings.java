package dev.cobtab.format.parquet.encoding;

import dev.cobtab.table.ByteRun;

/** Rewrites the encodings that only other programs choose as those that cobtab writes. */
public final class RareEncodings {
    private RareEncodings() {}

    /** BYTE_STREAM_SPLIT, as PLAIN. */
    public static PageBytes joinStreams(PageBytes in, int width) {
        if (width == 0 || in.left() % width != 0) {
            throw PageBytes.malformed();
        }
        int count = in.left() / width;
        byte[] out = new byte[in.left() + PageBytes.SLACK];
        for (int stream = 0; stream < width; stream++) {
            int from = in.take(count);
            for (int i = 0; i < count; i++) {
                out[i * width + stream] = in.bytes()[from + i];
            }
        }
        return new PageBytes(out, 0, count * width);
    }

    /**
     * DELTA_LENGTH_BYTE_ARRAY, or DELTA_BYTE_ARRAY if values share their starts, as PLAIN.
     *
     * @param width of every value, or 0 if each has its length
     */
    public static PageBytes joinLengths(PageBytes in, boolean sharesStarts, int width, int rows) {
        long[] first = lengths(in, rows);
        long[] shared = sharesStarts ? first : new long[first.length];
        long[] rest = sharesStarts ? lengths(in, rows) : first;
        if (shared.length != rest.length) {
            throw PageBytes.malformed();
        }
        ByteRun out = new ByteRun();
        int previous = 0;
        for (int i = 0; i < rest.length; i++) {
            int from = in.take(rest[i]);
            if (shared[i] < 0 || shared[i] > out.length() - previous || (width > 0 && shared[i] + rest[i] != width)) {
                throw PageBytes.malformed();
            }
            if (width == 0) {
                out.writeInt((int) (shared[i] + rest[i]));
            }
            int start = out.length();
            out.write(out.bytes(), previous, (int) shared[i]);
            out.write(in.bytes(), from, (int) rest[i]);
            previous = start;
        }
        return new PageBytes(out.bytes(), 0, out.length());
    }

    private static long[] lengths(PageBytes in, int rows) {
        DeltaDecoder deltas = new DeltaDecoder(in, Integer.BYTES);
        if (deltas.left() > rows) {
            throw PageBytes.malformed();
        }
        long[] lengths = new long[deltas.left()];
        deltas.read(lengths, 0, lengths.length);
        return lengths;
    }

    /** BIT_PACKED levels, which fill each byte from its highest bit, as one run of RLE. */
    public static PageBytes reverseLevels(PageBytes in, int rows) {
        int count = (int) ((rows + 7L) / 8);
        int from = in.take(count);
        ByteRun out = new ByteRun();
        PackedBits.writeVarint((long) count << 1 | 1, out);
        for (int i = 0; i < count; i++) {
            out.write(Integer.reverse(in.bytes()[from + i]) >>> 24);
        }
        return new PageBytes(out.bytes(), 0, out.length());
    }
}
