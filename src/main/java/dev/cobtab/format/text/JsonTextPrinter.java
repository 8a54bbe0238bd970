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
    public long width(Vector column, int rows) {
        return 6L * longest((TextVector) column, rows) + 4;
    }

    @Override
    public boolean spellsByCharacter() {
        return true;
    }

    @Override
    public boolean quotesAll() {
        return true;
    }

    @Override
    public int putValue(Vector column, int row, byte[] out, int at) {
        TextVector text = (TextVector) column;
        if (text.isNull(row)) {
            return printNull(out, at);
        }
        out[at++] = '"';
        byte[] in = text.bytes();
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
        return at + 2;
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
