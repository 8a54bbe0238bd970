package dev.cobtab.codec;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** The double-byte characters of a mixed EBCDIC page, looked up in the charset the first time that each is met. */
final class DoubleBytes {
    private static final long UNMAPPED = 1;

    private final Charset charset;
    private final AtomicLongArray utf8 = new AtomicLongArray(1 << 16);
    private final Map<String, Integer> pairs = new ConcurrentHashMap<>();

    DoubleBytes(Charset charset) {
        this.charset = charset;
    }

    /** {@link CodePage#packUtf8} of a pair's character; its byte count is 0 if there is none. */
    long utf8(int pair) {
        long known = utf8.getOpaque(pair);
        return known != 0 ? known : learn(pair);
    }

    private long learn(int pair) {
        String text = new String(
                new byte[] {CodePage.SHIFT_OUT, (byte) (pair >> 8), (byte) pair, CodePage.SHIFT_IN}, charset);
        long packed = text.indexOf(CodePage.UNMAPPED) < 0 && pairOf(text) == pair ? CodePage.packUtf8(text) : UNMAPPED;
        utf8.setOpaque(pair, packed);
        return packed;
    }

    /** The one pair that stands for the text, or -1. */
    private int pairOf(String text) {
        return pairs.computeIfAbsent(text, key -> {
            byte[] bytes = key.getBytes(charset);
            boolean onePair =
                    bytes.length == 4 && bytes[0] == CodePage.SHIFT_OUT && new String(bytes, charset).equals(key);
            return onePair ? (bytes[1] & 0xFF) << 8 | (bytes[2] & 0xFF) : -1;
        });
    }

    /** Writes the pair for the character at {@code at}, with its combining mark if one pair means both. Returns the end. */
    int encode(String text, int at, ByteArrayOutputStream out, CodePage page) {
        int end = text.offsetByCodePoints(at, 1);
        boolean marked = end < text.length()
                && (Character.getType(text.charAt(end)) == Character.NON_SPACING_MARK
                        || Character.getType(text.charAt(end)) == Character.MODIFIER_SYMBOL);
        end += marked && pairOf(text.substring(at, end + 1)) >= 0 ? 1 : 0;
        int pair = pairOf(text.substring(at, end));
        if (pair < 0) {
            throw page.lacks(text.codePointAt(at));
        }
        out.write(pair >> 8);
        out.write(pair);
        return end;
    }
}
