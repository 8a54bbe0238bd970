package dev.cobtab.codec;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Text in a mixed EBCDIC page: PIC X with shift codes, or PIC G, which is all double bytes and has none. */
final class MixedTextCodec extends TextCodec {
    private final DoubleBytes doubleBytes;
    private final long[] singles;
    private final boolean graphic;

    MixedTextCodec(int length, CodePage page, DoubleBytes doubleBytes, boolean graphic) {
        super(length, length, page);
        this.doubleBytes = doubleBytes;
        this.graphic = graphic;
        singles = page.utf8Table();
    }

    @Override
    int trimmedEnd(byte[] data, int at) {
        int end = super.trimmedEnd(data, at);
        return graphic ? end + ((end - at) & 1) : end;
    }

    @Override
    @Nullable
    DecodeError translate(byte[] data, int from, int to, TextVector out, int row) {
        byte[] text = out.room(4 * (to - from));
        int end = out.used();
        boolean shifted = graphic;
        for (int at = from; at < to; ) {
            byte b = data[at];
            if (!graphic && b == (shifted ? CodePage.SHIFT_IN : CodePage.SHIFT_OUT)) {
                shifted = !shifted;
                at++;
                continue;
            }
            long packed = shifted ? doubleByte(data, at, to) : singles[b & 0xFF];
            if (packed >>> 56 == 0) {
                return unmappable(at - from, page.name());
            }
            Bytes.store(text, end, packed);
            end += (int) (packed >>> 56);
            at += shifted ? 2 : 1;
        }
        out.close(row, end);
        return null;
    }

    /** The packed UTF-8 of the two bytes at a place, or 0 if the field ends between them. */
    private long doubleByte(byte[] data, int at, int to) {
        return at + 1 < to ? doubleBytes.utf8((data[at] & 0xFF) << 8 | (data[at + 1] & 0xFF)) : 0;
    }

    @Override
    byte[] bytesOf(String text) {
        if (!graphic) {
            byte[] bytes = page.encode(text);
            // Text that filled its field had no room for the last shift-in.
            return bytes.length == length() + 1 && bytes[length()] == CodePage.SHIFT_IN
                    ? Arrays.copyOf(bytes, length())
                    : bytes;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int at = 0; at < text.length(); ) {
            at = doubleBytes.encode(text, at, out, page);
        }
        return out.toByteArray();
    }
}
