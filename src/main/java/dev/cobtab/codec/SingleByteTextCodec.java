package dev.cobtab.codec;
import java.util.Arrays;
import dev.cobtab.table.Bytes;
import org.jspecify.annotations.Nullable;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;


/** Text in a page of one byte a character. */
final class SingleByteTextCodec extends TextCodec {
    private final long[] utf8;

    /** Each byte's character if that is ASCII, and otherwise a byte with the high bit set. */
    private final byte[] ascii;

    SingleByteTextCodec(int length, CodePage page) {
        super(length, length, page);
        utf8 = page.utf8Table();
        ascii = page.asciiTable();
    }

    @Override
    public void decode(byte[] data, int[] starts, int offset, int from, int to, Vector vector, Misfit.Sink misfits) {
        TextVector out = (TextVector) vector;
        byte[] text = out.room(3 * length() * (to - from));
        int length = length();
        int space = page.space();
        for (int row = from; row < to; row++) {
            int at = starts[row] + offset;
            int end = Bytes.trimmedEnd(data, at, at + length, space);
            int textEnd = end == at && data[at] == 0 ? -1 : toUtf8(data, at, end, text, out.used());
            if (textEnd >= 0) {
                out.close(row, textEnd);
            } else {
                decodeOne(data, at, out, row, misfits);
            }
        }
    }

    /** Returns where the UTF-8 ends, or a negative number if some byte has no character. */
    private int toUtf8(byte[] data, int from, int to, byte[] text, int end) {
        byte[] table = ascii;
        for (int at = from; at < to && end >= 0; at += 8) {
            long word = Bytes.load(data, at);
            long translated = (table[(int) word & 0xFF] & 0xFFL)
                    | (table[(int) (word >>> 8) & 0xFF] & 0xFFL) << 8
                    | (table[(int) (word >>> 16) & 0xFF] & 0xFFL) << 16
                    | (table[(int) (word >>> 24) & 0xFF] & 0xFFL) << 24
                    | (table[(int) (word >>> 32) & 0xFF] & 0xFFL) << 32
                    | (table[(int) (word >>> 40) & 0xFF] & 0xFFL) << 40
                    | (table[(int) (word >>> 48) & 0xFF] & 0xFFL) << 48
                    | (long) table[(int) (word >>> 56)] << 56;
            int count = Math.min(8, to - at);
            if (((translated & Bytes.HIGH_BITS) << (64 - 8 * count)) == 0) {
                Bytes.store(text, end, translated);
                end += count;
            } else {
                end = beyondAscii(word, count, text, end);
            }
        }
        return end;
    }

    private int beyondAscii(long word, int count, byte[] text, int end) {
        for (int i = 0; i < count; i++, word >>>= 8) {
            long packed = utf8[(int) word & 0xFF];
            if (packed == 0) {
                return -1;
            }
            Bytes.store(text, end, packed);
            end += (int) (packed >>> 56);
        }
        return end;
    }

    @Override
    @Nullable Misfit translate(byte[] data, int from, int to, TextVector out, int row) {
        int end = toUtf8(data, from, to, out.room(3 * (to - from)), out.used());
        if (end >= 0) {
            out.close(row, end);
            return null;
        }
        int bad = from;
        while (utf8[data[bad] & 0xFF] != 0) {
            bad++;
        }
        return unmappable(bad - from, page.name());
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        TextVector text = (TextVector) in;
        int used = text.lengths()[row];
        int done = 0;
        for (int from = text.starts()[row]; done < Math.min(used, length()); done++) {
            int b = text.bytes()[from + done] < 0 ? -1 : page.find(text.bytes()[from + done]);
            if (b < 0) {
                break;
            }
            data[at + done] = (byte) b;
        }
        if (done < used || in.isNull(row)) {
            super.encode(in, row, data, at);
        } else {
            Arrays.fill(data, at + used, at + length(), (byte) page.space());
        }
    }

    @Override
    byte[] bytesOf(String text) {
        return page.encode(text);
    }
}
