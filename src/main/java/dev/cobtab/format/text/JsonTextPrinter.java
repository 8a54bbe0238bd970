package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.HexFormat;

/** Prints text as JSON strings. It copies eight bytes at a time, and looks closer only if some need escaping. */
final class JsonTextPrinter extends ColumnPrinter {
    JsonTextPrinter(char separator) {
        super(separator, "null");
    }

    @Override
    long width(Vector column, int rows) {
        return 6L * longest((TextVector) column, rows) + 4;
    }

    @Override
    void print(Vector column, Slots slots) {
        TextVector text = (TextVector) column;
        byte[] in = text.bytes();
        byte[] out = slots.bytes;
        for (int slot = 0, row = slots.first; slot < slots.count; slot++, row++) {
            int at = slots.ends[slot];
            if (text.isNull(row)) {
                slots.ends[slot] = printNull(out, at);
                continue;
            }
            out[at++] = '"';
            int from = text.starts()[row];
            int length = text.lengths()[row];
            long suspects = 0;
            for (int done = 0; done < length; done += 8) {
                long word = Bytes.load(in, from + done);
                Bytes.store(out, at + done, word);
                // Only a quote, a backslash or a byte below the space borrows here.
                long borrows = (word ^ '"' * Bytes.EACH) - Bytes.EACH
                        | (word ^ '\\' * Bytes.EACH) - Bytes.EACH
                        | word - ' ' * Bytes.EACH;
                suspects |= (borrows & ~word) << (8 * Math.max(0, done + 8 - length));
            }
            at = (suspects & Bytes.HIGH_BITS) == 0 ? at + length : escape(in, from, from + length, out, at);
            out[at] = '"';
            out[at + 1] = separator;
            slots.ends[slot] = at + 2;
        }
    }

    static int escape(byte[] in, int from, int to, byte[] out, int at) {
        for (int i = from; i < to; i++) {
            byte b = in[i];
            if (b == '"' || b == '\\' || (b >= 0 && b < ' ')) {
                out[at++] = '\\';
            }
            if (b >= 0 && b < ' ') {
                for (char c : ("u00" + HexFormat.of().toHexDigits(b)).toCharArray()) {
                    out[at++] = (byte) c;
                }
            } else {
                out[at++] = b;
            }
        }
        return at;
    }

    /** A name as a JSON string, with the colon after it. */
    static String label(String name) {
        byte[] utf8 = name.getBytes(UTF_8);
        byte[] escaped = new byte[6 * utf8.length];
        return '"' + new String(escaped, 0, escape(utf8, 0, utf8.length, escaped, 0), UTF_8) + "\":";
    }
}
