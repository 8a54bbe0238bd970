package dev.cobtab.codec.word;

import dev.cobtab.table.Bytes;

/**
 * What each byte of a single-byte page is written as: its UTF-8, or that as some format escapes it.
 *
 * @param entries for each byte, up to six bytes with the first lowest, then a byte of flags, then their count
 * @param pairs for each two bytes, their two spellings; one that is not a single ASCII byte with no flag has the high
 *     bit set
 * @param spaces the page's space, eight times. Its spelling is the ASCII space, with no flag
 */
@SuppressWarnings("ArrayRecordComponent")
public record Spellings(long[] entries, char[] pairs, long spaces) {
    /** The flag of a byte that is no character. */
    public static final long UNMAPPED = 1L << 48;

    /** A flag for the use of whoever makes the entries. */
    public static final long MARKED = 1L << 49;

    public static final int LONGEST = 6;

    private static final int NOT_PLAIN = 0x80;

    public static Spellings of(long[] entries, int space) {
        int[] plain = new int[256];
        for (int b = 0; b < 256; b++) {
            plain[b] = (entries[b] & ~0x7FL) == 1L << 56 ? (int) entries[b] & 0x7F : NOT_PLAIN;
        }
        char[] pairs = new char[1 << 16];
        int[] rowOf = new int[NOT_PLAIN + 1];
        for (int second = 0; second < 256; second++) {
            int high = plain[second];
            // Most rows of the table are the same one, and copying is quick even before the JIT has warmed up.
            if (rowOf[high] > 0) {
                System.arraycopy(pairs, rowOf[high] << 8, pairs, second << 8, 256);
                continue;
            }
            rowOf[high] = second;
            for (int first = 0; first < 256; first++) {
                pairs[second << 8 | first] = (char) (high << 8 | plain[first]);
            }
        }
        return new Spellings(entries, pairs, space * Bytes.EACH);
    }

    /** The spellings of four bytes. */
    public long translateHalf(long word) {
        int mask = pairs.length - 1;
        return pairs[(int) word & mask] | (long) pairs[(int) (word >>> 16) & mask] << 16;
    }

    /** The spellings of eight bytes, which stand only if none has the high bit set. */
    public long translate(long word) {
        return Bytes.mapPairs(word, pairs);
    }

    /**
     * Writes some bytes, at least one, and may store sixteen past their end. Returns that end in the low half, and above
     * it the flags that it met.
     */
    public long write(byte[] data, int from, int to, byte[] out, int at) {
        long written = at;
        for (; to - from > 8; from += 8) {
            written = writeWord(Bytes.load(data, from), out, written);
        }
        // Bytes past the end are written as spaces, and taken off again.
        int over = from + 8 - to;
        long last = ((Bytes.load(data, from) ^ spaces) & -1L >>> (8 * over)) ^ spaces;
        return writeWord(last, out, written) - over;
    }

    private long writeWord(long word, byte[] out, long written) {
        long plain = translate(word);
        if ((plain & Bytes.HIGH_BITS) != 0) {
            return spellEach(word, out, written);
        }
        Bytes.store(out, (int) written, plain);
        return written + 8;
    }

    private long spellEach(long word, byte[] out, long written) {
        int mask = entries.length - 1;
        int at = (int) written;
        long flags = written;
        for (int shift = 0; shift < 64; shift += 32) {
            long half = word >>> shift;
            long first = entries[(int) half & mask];
            long second = entries[(int) half >>> 8 & mask];
            long third = entries[(int) half >>> 16 & mask];
            long fourth = entries[(int) half >>> 24 & mask];
            at = put(fourth, out, put(third, out, put(second, out, put(first, out, at))));
            flags |= first | second | third | fourth;
        }
        return (flags & (UNMAPPED | MARKED)) | at;
    }

    private static int put(long entry, byte[] out, int at) {
        Bytes.store(out, at, entry);
        return at + (int) (entry >>> 56);
    }
}
