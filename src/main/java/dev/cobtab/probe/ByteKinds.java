package dev.cobtab.probe;

import dev.cobtab.codec.CodePage;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What sort of character each byte is in one code page. The sorts repeat from record to record, where the bytes do not. */
public final class ByteKinds {
    static final byte NUL = 0;
    static final byte SPACE = 1;
    static final byte ZERO = 2;
    static final byte DIGIT = 3;
    static final byte UPPER = 4;
    static final byte LOWER = 5;

    /** A letter beyond ASCII, or a part of a character of several bytes. */
    static final byte FOREIGN = 6;

    static final byte SYMBOL = 7;
    static final byte CONTROL = 8;

    /** A control that could end a packed number. */
    static final byte SIGN = 9;

    private static final Map<Charset, ByteKinds> KNOWN = new ConcurrentHashMap<>();

    private final byte[] kinds = new byte[256];

    private ByteKinds(CodePage page) {
        for (int b = 0; b < 256; b++) {
            kinds[b] = kind(b, page);
        }
    }

    public static ByteKinds of(CodePage page) {
        ByteKinds known = KNOWN.get(page.charset());
        if (known == null) {
            known = new ByteKinds(page);
            KNOWN.put(page.charset(), known);
        }
        return known;
    }

    private static byte kind(int b, CodePage page) {
        char c = page.charOf((byte) b);
        if (b == 0) {
            return NUL;
        } else if (c == ' ') {
            return SPACE;
        } else if (c >= '0' && c <= '9') {
            return c == '0' ? ZERO : DIGIT;
        } else if (c >= 'A' && c <= 'Z') {
            return UPPER;
        } else if (c >= 'a' && c <= 'z') {
            return LOWER;
        }
        boolean shift = !page.isSingleByte() && page.isEbcdic() && (b == 0x0E || b == 0x0F);
        if (!shift && c != '\t' && (b < (page.space() & 0xFF) || Character.isISOControl(c))) {
            return (b & 15) >= 12 && b < 0xA0 ? SIGN : CONTROL;
        }
        return shift || c == CodePage.UNMAPPED || Character.isLetter(c) ? FOREIGN : SYMBOL;
    }

    byte at(byte[] data, int at) {
        return kinds[data[at] & 0xFF];
    }

    static boolean isBlank(byte kind) {
        return kind <= SPACE;
    }

    static boolean isDigit(byte kind) {
        return kind == ZERO || kind == DIGIT;
    }

    static boolean isLetter(byte kind) {
        return kind == UPPER || kind == LOWER;
    }

    /** Where some bytes end, without the spaces and low-values after them. */
    int trimmedEnd(byte[] data, int from, int to) {
        int end = to;
        while (end > from && isBlank(at(data, end - 1))) {
            end--;
        }
        return end;
    }
    /** Whether some bytes hold more than what a program clears its storage to: spaces, low-values, high-values or zeros with their signs. */
    boolean hasData(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            byte b = data[at];
            if (kinds[b & 0xFF] > ZERO && b != -1 && b != 0x0C && b != 0x0F && b != (byte) 0xC0 && b != '{') {
                return true;
            }
        }
        return false;
    }
}
