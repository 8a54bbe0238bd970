package dev.cobtab.codec;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import java.util.Arrays;

/** Turns UTF-8 into the bytes of a page that has one for each character. */
final class SingleByteEncoder {
    /** The characters below this take one or two bytes of UTF-8. */
    private static final int SHORT_CHARACTERS = 0x800;

    /** For each length of a text, the bytes that it has in its second word. */
    private static final long[] INSIDE = new long[32];

    static {
        Arrays.setAll(INSIDE, length -> Bytes.lowBytes(Math.max(0, length - 8)));
    }

    /** Each such character's byte, or 0 if it has none. */
    private final byte[] bytes = new byte[SHORT_CHARACTERS];

    /** The same for each two ASCII characters. */
    private final char[] pairs = new char[1 << 15];

    private final long spaces;

    SingleByteEncoder(CodePage page) {
        spaces = page.space() * Bytes.EACH;
        for (int b = 0; b < 256; b++) {
            char character = page.charOf((byte) b);
            if (character < SHORT_CHARACTERS) {
                bytes[character] = (byte) page.find(character);
            }
        }
        for (int second = 0; second < 0x80; second++) {
            for (int first = 0; first < 0x80; first++) {
                pairs[second << 8 | first] = (char) ((bytes[second] & 0xFF) << 8 | (bytes[first] & 0xFF));
            }
        }
    }

    /** Fills fields of one length, and returns the first row that is too long or has a character which is not in the tables. */
    int encodeRows(TextVector in, int from, int to, byte[] data, int[] starts, int offset, int length) {
        int row = length <= 16 ? encodeShort(in, from, to, data, starts, offset, length) : from;
        return row < to ? encodeAny(in, row, to, data, starts, offset, length) : row;
    }

    /** Takes no branch that depends on a text's length, and stops at the first character beyond ASCII. */
    private int encodeShort(TextVector in, int from, int to, byte[] data, int[] starts, int offset, int length) {
        byte[] text = in.bytes();
        int[] textStarts = in.starts();
        int[] lengths = in.lengths();
        long firstMask = Bytes.lowBytes(length);
        long secondMask = Bytes.lowBytes(Math.max(0, length - 8));
        for (int row = from; row < to; row++) {
            int at = starts[row] + offset;
            int used = lengths[row];
            long word = padded(Bytes.load(text, textStarts[row]), INSIDE[used + 8 & 31]);
            long translated = Bytes.mapPairs(word, pairs);
            long unusual = (word & Bytes.HIGH_BITS) | Bytes.zeroBytes(translated);
            Bytes.store(data, at, (translated & firstMask) | (Bytes.load(data, at) & ~firstMask));
            if (length > 8) {
                word = padded(Bytes.load(text, textStarts[row] + 8), INSIDE[used & 31]);
                translated = Bytes.mapPairs(word, pairs);
                unusual |= (word & Bytes.HIGH_BITS) | Bytes.zeroBytes(translated);
                Bytes.store(data, at + 8, (translated & secondMask) | (Bytes.load(data, at + 8) & ~secondMask));
            }
            if (unusual != 0 || used > length) {
                return row;
            }
        }
        return to;
    }

    private static long padded(long word, long inside) {
        return (word & inside) | (' ' * Bytes.EACH & ~inside);
    }

    private int encodeAny(TextVector in, int from, int to, byte[] data, int[] starts, int offset, int length) {
        byte[] text = in.bytes();
        int[] textStarts = in.starts();
        int[] lengths = in.lengths();
        for (int row = from; row < to; row++) {
            int at = starts[row] + offset;
            int end = at + length;
            long neighbour = Bytes.load(data, end);
            for (int place = at; place < end; place += 8) {
                Bytes.store(data, place, spaces);
            }
            boolean fits = write(text, textStarts[row], textStarts[row] + lengths[row], data, at, end);
            Bytes.store(data, end, neighbour);
            if (!fits) {
                return row;
            }
        }
        return to;
    }

    /** It may store eight bytes past {@code end}, and spaces past the text. */
    private boolean write(byte[] text, int from, int to, byte[] data, int at, int end) {
        long lacking = 0;
        while (from < to && at < end) {
            int step = Math.min(8, to - from);
            long word = padded(Bytes.load(text, from), INSIDE[step + 8 & 31]);
            if ((word & 0x80) != 0) {
                int character = (int) ((word << 6 & 0x7C0) | (word >>> 8 & 0x3F));
                data[at++] = bytes[character];
                // A first byte with this bit starts a character of three or four.
                lacking |= bytes[character] == 0 ? 1 : word & 0x20;
                from += 2;
                continue;
            }
            if ((word & Bytes.HIGH_BITS) != 0) {
                step = Long.numberOfTrailingZeros(word & Bytes.HIGH_BITS) >>> 3;
                word = padded(word, INSIDE[step + 8]);
            }
            long translated = Bytes.mapPairs(word, pairs);
            lacking |= Bytes.zeroBytes(translated);
            Bytes.store(data, at, translated);
            from += step;
            at += step;
        }
        return lacking == 0 && from == to && at <= end;
    }
}
