package dev.cobtab.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Any bytes, as two hexadecimal digits each. */
public final class HexCodec extends ScalarCodec {
    private static final byte[] DIGITS = "0123456789ABCDEF".getBytes(US_ASCII);

    HexCodec(int length, CodePage page) {
        super(ColumnType.text(2 * length), length, page);
    }

    /** Sets a row to the digits of some bytes. */
    public static void set(TextVector out, int row, byte[] data, int from, int length) {
        byte[] text = out.room(2 * length);
        int end = out.used();
        for (int i = 0; i < length; i++) {
            text[end + 2 * i] = DIGITS[data[from + i] >> 4 & 15];
            text[end + 2 * i + 1] = DIGITS[data[from + i] & 15];
        }
        out.close(row, end + 2 * length);
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        set((TextVector) out, row, data, at, length());
        return null;
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        String text = in.isNull(row) ? "" : in.text(row);
        if (text.length() != 2 * length() || !text.chars().allMatch(HexFormat::isHexDigit)) {
            throw new BadValue(Words.quote(text) + " is not " + 2 * length() + " hexadecimal digits");
        }
        System.arraycopy(HexFormat.of().parseHex(text), 0, data, at, length());
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return Bytes.allAre(data, at, at + length(), 0);
    }
}
