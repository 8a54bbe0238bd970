package dev.cobtab.record;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.nio.ByteBuffer;

/**
 * A length prefix, with one letter for each byte: L big-endian length, l little-endian, 0 zero, x ignored.
 *
 * @param adjust what to add to the stored length to get that of the data
 */
public record LengthHeader(String spec, int adjust) {
    public static final LengthHeader RDW = new LengthHeader("LL00", -4);
    static final LengthHeader FUJITSU = new LengthHeader("llll", 0);

    public LengthHeader {
        if (!spec.matches("[0x]{0,32}(L{1,8}|l{1,8})[0x]{0,32}")) {
            throw new BadValue(
                    "write one letter a byte, as in LL00: L big-endian length, l little-endian, 0 zero, x ignored");
        }
    }

    public boolean isRdw() {
        return spec.equals(RDW.spec) && adjust == RDW.adjust;
    }

    /** Makes the first four bytes of a record its own descriptor word, and says whether its length allows that. */
    public static boolean describe(byte[] data, int from, int to) {
        int length = to - from;
        if (length < RDW.size() || length > 0xFFFF) {
            return false;
        }
        ByteBuffer.wrap(data).putInt(from, length << 16);
        return true;
    }

    int size() {
        return spec.length();
    }

    /** The length of the data, or a negative number if this is not such a header. */
    long read(byte[] data, int at) {
        long length = 0;
        int shift = 0;
        for (int i = 0; i < spec.length(); i++) {
            long value = data[at + i] & 0xFF;
            switch (spec.charAt(i)) {
                case 'L' -> length = length << 8 | value;
                case 'l' -> length |= value << (8 * shift++);
                case '0' -> {
                    if (value != 0) {
                        return -1;
                    }
                }
                default -> {}
            }
        }
        return length + adjust;
    }

    /** Puts a length into a header, leaving the ignored bytes as they are. */
    void write(int dataLength, byte[] header) {
        long rest = (long) dataLength - adjust;
        for (int i = 0; i < spec.length(); i++) {
            int at = spec.indexOf('L') >= 0 ? spec.length() - 1 - i : i;
            if (Character.toLowerCase(spec.charAt(at)) == 'l') {
                header[at] = (byte) rest;
                rest >>= 8;
            }
        }
        if (rest != 0) {
            throw new BadValue("a record of " + Words.count(dataLength, "byte") + " does not fit the header " + spec);
        }
    }
}
