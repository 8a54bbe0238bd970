package dev.cobtab.table;

/** What can be told of UTF-8 without making text of it. The bytes must be readable eight at a time past their end. */
public final class Utf8 {
    private Utf8() {}

    /** Whether the JDK's decoder would take all of these bytes. */
    public static boolean isWellFormed(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            long beyondAscii = Bytes.load(bytes, at) & Bytes.HIGH_BITS;
            if (beyondAscii == 0) {
                at += 8;
                continue;
            }
            at += Long.numberOfTrailingZeros(beyondAscii) >>> 3;
            while (at < to && bytes[at] < 0) {
                int length = lengthOfCharacter(Bytes.loadBefore(bytes, at + 8) >>> 32);
                if (length == 0 || at + length > to) {
                    return false;
                }
                at += length;
            }
        }
        return true;
    }

    /** Of one beyond ASCII, from the four bytes at its start; or 0 if it is overlong, a surrogate or out of range. */
    private static int lengthOfCharacter(long bytes) {
        if ((bytes & 0xE0C00000L) == 0xC0800000L) {
            return bytes >= 0xC2000000L ? 2 : 0;
        }
        if ((bytes & 0xF0C0C000L) == 0xE0808000L) {
            return bytes >= 0xE0A00000L && (bytes < 0xEDA00000L || bytes >= 0xEE000000L) ? 3 : 0;
        }
        return (bytes & 0xF8C0C0C0L) == 0xF0808080L && bytes >= 0xF0900000L && bytes < 0xF4900000L ? 4 : 0;
    }

    /** How many characters well-formed bytes have: one for each that does not start with the bits 10. */
    public static int characters(byte[] bytes, int from, int length) {
        int count = length;
        for (int done = 0; done < length; done += 8) {
            long word = Bytes.load(bytes, from + done) & Bytes.lowBytes(length - done);
            count -= Long.bitCount(word & ~(word << 1) & Bytes.HIGH_BITS);
        }
        return count;
    }
}
