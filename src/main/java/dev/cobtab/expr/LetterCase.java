package dev.cobtab.expr;

import dev.cobtab.expr.node.Arguments;
import dev.cobtab.expr.node.TextSpan;
import dev.cobtab.table.Bytes;
import java.util.Locale;

/** Changes the case of UTF-8 in its bytes. Text with a character that needs more than that goes to the JDK. */
final class LetterCase {
    static final LetterCase UPPER = new LetterCase('a');
    static final LetterCase LOWER = new LetterCase('A');

    private static final int END_OF_TWO_BYTES = 0x800;
    private static final char CAPITAL_SIGMA = 'Σ';
    private static final char NOT_SIMPLE = 1;

    private final char firstChanged;

    /** What each character of two bytes becomes, or 0 until it is met. Threads that race here write the same. */
    private final char[] twoBytes = new char[END_OF_TWO_BYTES];

    private LetterCase(char firstChanged) {
        this.firstChanged = firstChanged;
    }

    Object apply(Arguments a) {
        TextSpan text = a.span(0);
        byte[] in = text.bytes();
        byte[] out = a.scratch(text.length());
        for (int done = 0; done < text.length(); ) {
            int at = text.from() + done;
            long word = Bytes.load(in, at);
            Bytes.store(out, done, word ^ caseBits(word));
            int ascii = Long.numberOfTrailingZeros(word & Bytes.HIGH_BITS) >>> 3;
            done += ascii;
            if (ascii < 8 && done < text.length()) {
                char changed = changeTwoBytes(in[at + ascii], in[at + ascii + 1]);
                if (changed == NOT_SIMPLE) {
                    return change(text.toString());
                }
                out[done++] = (byte) (0xC0 | changed >> 6);
                out[done++] = (byte) (0x80 | (changed & 0x3F));
            }
        }
        return new TextSpan(out, 0, text.length());
    }

    /** The bit of case in each of the 26 letters. The sums set a byte's high bit from the first on, and after the last. */
    private long caseBits(long word) {
        long ascii = word & ~Bytes.HIGH_BITS;
        long fromFirst = ascii + (0x80 - firstChanged) * Bytes.EACH;
        long afterLast = ascii + (0x80 - firstChanged - 26) * Bytes.EACH;
        return (fromFirst & ~afterLast & Bytes.HIGH_BITS) >>> 2;
    }

    private char changeTwoBytes(byte first, byte second) {
        if ((first & 0xE0) != 0xC0) {
            return NOT_SIMPLE;
        }
        char character = (char) ((first & 0x1F) << 6 | (second & 0x3F));
        if (twoBytes[character] == 0) {
            String changed = change(String.valueOf(character));
            boolean fits = changed.length() == 1 && changed.charAt(0) >= 0x80 && changed.charAt(0) < END_OF_TWO_BYTES;
            // The small form of a sigma depends on its place in a word.
            twoBytes[character] = fits && character != CAPITAL_SIGMA ? changed.charAt(0) : NOT_SIMPLE;
        }
        return twoBytes[character];
    }

    private String change(String text) {
        return firstChanged == 'a' ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    }
}
