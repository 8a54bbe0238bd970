package dev.cobtab.format.parquet.encoding;

/** Reads what {@link DeltaEncoder} describes. After the last number, the page is at what follows them. */
public final class DeltaDecoder {
    private final PageBytes in;
    private final int parts;
    private final int partSize;
    /** How far to shift a sum left and back, so that it overflows as the column's type does. */
    private final int spareBits;

    private int left;
    private boolean isAtFirst = true;
    private long last;
    private long leastStep;
    private int widths;
    private int part;
    private int width;
    private int leftInPart;
    private long bit;

    /** @param bytes the size of the column's type */
    public DeltaDecoder(PageBytes in, int bytes) {
        this.in = in;
        spareBits = Long.SIZE - 8 * bytes;
        int block = in.count();
        parts = in.count();
        if (block == 0 || parts == 0 || block % (8L * parts) != 0) {
            throw PageBytes.malformed();
        }
        partSize = block / parts;
        part = parts;
        left = in.count();
        last = in.zigzag() << spareBits >> spareBits;
    }

    int left() {
        return left;
    }

    public void read(long[] out, int from, int to) {
        if (to - from > left) {
            throw PageBytes.cutShort();
        }
        left -= to - from;
        if (isAtFirst && from < to) {
            out[from++] = last;
            isAtFirst = false;
        }
        while (from < to) {
            if (leftInPart == 0) {
                startPart();
            }
            int count = Math.min(leftInPart, to - from);
            PackedBits.unpack(in.bytes(), bit, width, out, from, from + count);
            addUp(out, from, from + count);
            bit += (long) count * width;
            leftInPart -= count;
            from += count;
        }
    }

    private void addUp(long[] steps, int from, int to) {
        long sum = last;
        for (int i = from; i < to; i++) {
            sum += steps[i] + leastStep;
            steps[i] = sum << spareBits >> spareBits;
        }
        last = sum;
    }

    private void startPart() {
        if (part == parts) {
            leastStep = in.zigzag();
            widths = in.take(parts);
            part = 0;
        }
        width = in.bytes()[widths + part++];
        if (width < 0 || width > Long.SIZE) {
            throw PageBytes.malformed();
        }
        bit = 8L * in.take((long) partSize / 8 * width);
        leftInPart = partSize;
    }
}
