package dev.cobtab.codec;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** Text in a page of one byte a character. */
final class SingleByteTextCodec extends TextCodec {

    private final long[] utf8;

    private final char[] asciiPairs;

    private final boolean hasUnmappedBytes;

    SingleByteTextCodec(int length, CodePage page) {
        super(length, length, page);
        hasUnmappedBytes = page.hasUnmappedBytes();
        utf8 = page.utf8Table();
        asciiPairs = page.asciiPairs();
    }

    @Override
    public void decode(
            byte[] data, int[] starts, int offset, int from, int to, Vector vector, DecodeError.Sink errors) {
        TextVector out = (TextVector) vector;
        out.room(3 * length() * (to - from));
        for (int row = from; row < to; row++) {
            row = length() <= 8
                    ? decodeShort(data, starts, offset, row, to, out)
                    : decodeLong(data, starts, offset, row, to, out);
            if (row < to) {
                decodeOne(data, starts[row] + offset, out, row, errors);
            }
        }
    }

    @Override
    public boolean canFail() {
        return hasUnmappedBytes;
    }

    /** Stops at the first row that has a low-value or a character beyond ASCII, and returns it. */
    private int decodeShort(byte[] data, int[] starts, int offset, int from, int to, TextVector out) {
        byte[] text = out.bytes();
        int[] textStarts = out.starts();
        int[] lengths = out.lengths();
        long mask = Bytes.lowBytes(length());
        int used = out.used();
        int row = from;
        for (; row < to; row++) {
            long ascii = translate(Bytes.load(data, starts[row] + offset));
            if ((ascii & mask & Bytes.HIGH_BITS) != 0) {
                break;
            }
            int length = 8 - (Long.numberOfLeadingZeros((ascii ^ ' ' * Bytes.EACH) & mask) >>> 3);
            Bytes.store(text, used, ascii);
            textStarts[row] = used;
            lengths[row] = length;
            used += length;
        }
        out.setUsed(used);
        return row;
    }

    /** Works from the field's last word back to its first, skipping those that are all padding. */
    private int decodeLong(byte[] data, int[] starts, int offset, int from, int to, TextVector out) {
        byte[] text = out.bytes();
        long notSpace = ~(page.space() * Bytes.EACH);
        int lastWord = length() - 1 & ~7;
        long lastMask = Bytes.lowBytes(length() - lastWord);
        int used = out.used();
        int row = from;
        for (; row < to; row++) {
            int at = starts[row] + offset;
            int place = lastWord;
            long word = Bytes.load(data, at + place) & lastMask;
            while ((word & notSpace) == 0 && place > 0) {
                place -= 8;
                word = Bytes.load(data, at + place);
            }
            int blankBits = Long.numberOfLeadingZeros(word & notSpace) & ~7;
            int length = place + 8 - (blankBits >>> 3);
            long ascii = translate(word);
            // A shift by 64 is no shift, so a field of only padding is flagged if that has low-values.
            long flags = ascii << blankBits;
            Bytes.store(text, used + place, ascii);
            while (place > 0) {
                place -= 8;
                ascii = translate(Bytes.load(data, at + place));
                Bytes.store(text, used + place, ascii);
                flags |= ascii;
            }
            if ((flags & Bytes.HIGH_BITS) != 0) {
                break;
            }
            out.starts()[row] = used;
            out.lengths()[row] = length;
            used += length;
        }
        out.setUsed(used);
        return row;
    }

    /** Masking with the table's own length is what lets the compiler drop the bounds checks. */
    private long translate(long word) {
        char[] pairs = asciiPairs;
        int mask = pairs.length - 1;
        return pairs[(int) word & mask]
                | (long) pairs[(int) (word >>> 16) & mask] << 16
                | (long) pairs[(int) (word >>> 32) & mask] << 32
                | (long) pairs[(int) (word >>> 48) & mask] << 48;
    }

    @Override
    @Nullable
    DecodeError translate(byte[] data, int from, int to, TextVector out, int row) {
        byte[] text = out.room(3 * (to - from));
        int end = out.used();
        for (int at = from; at < to; at++) {
            long packed = utf8[data[at] & 0xFF];
            if (packed == 0) {
                return unmappable(at - from, page.name());
            }
            Bytes.store(text, end, packed);
            end += (int) (packed >>> 56);
        }
        out.close(row, end);
        return null;
    }

    @Override
    public int encodePlain(Vector in, int from, int to, byte[] data, int[] starts, int offset) {
        return page.encoder().encodeRows((TextVector) in, from, to, data, starts, offset, length());
    }

    @Override
    byte[] bytesOf(String text) {
        return page.encode(text);
    }
}
