package dev.cobtab.record;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The x'00' that Micro Focus puts before each byte of a line that is below a space. */
final class NullEscapes {
    private NullEscapes() {}

    static boolean isControl(byte b) {
        return b >= 0 && b < ' ';
    }

    /** Takes the escapes out where they lie, and returns the new end. */
    static int remove(byte[] data, int from, int to) {
        int end = from;
        for (int at = from; at < to; at++) {
            at += data[at] == 0 && at + 1 < to ? 1 : 0;
            data[end++] = data[at];
        }
        return end;
    }

    /** Whether {@link #add} would give this line again: a tab or a form feed may have been left bare. */
    static boolean areUsual(byte[] data, int from, int to) {
        for (int at = from; at < to; at += data[at] == 0 ? 2 : 1) {
            if (data[at] != 0 && isControl(data[at])) {
                return false;
            }
        }
        return true;
    }

    static byte[] add(byte[] data, int from, int to) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int at = from; at < to; at++) {
            if (isControl(data[at])) {
                line.write(0);
            }
            line.write(data[at]);
        }
        return line.toByteArray();
    }

    /** Whether a line of a file stands for these bytes. */
    static boolean spells(byte[] line, byte[] data, int from, int to) {
        byte[] plain = line.clone();
        return Arrays.equals(plain, 0, remove(plain, 0, plain.length), data, from, to);
    }
}
