package dev.cobtab.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Any bytes, as two hexadecimal digits each. */
public final class HexCodec extends ScalarCodec {
    private static final byte[] DIGITS = "0123456789ABCDEF".getBytes(US_ASCII);

    /** Each byte's value as a digit, or -1. */
    private static final int[] VALUES = new int[256];

    static {
        Arrays.setAll(VALUES, b -> HexFormat.isHexDigit(b) ? HexFormat.fromHexDigit(b) : -1);
    }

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
        byte[] bytes = parse((TextVector) in, row);
        if (bytes == null || bytes.length != length()) {
            throw new BadValue(Words.quote(in.text(row)) + " is not " + 2 * length() + " hexadecimal digits");
        }
        System.arraycopy(bytes, 0, data, at, length());
    }

    /** The bytes that a row's digits spell, or null if it is anything else. A null row spells none. */
    public static byte @Nullable [] parse(TextVector in, int row) {
        byte[] text = in.bytes();
        int from = in.starts()[row];
        byte[] bytes = new byte[in.lengths()[row] / 2];
        int all = -(in.lengths()[row] & 1);
        for (int i = 0; i < bytes.length; i++) {
            int value = VALUES[text[from + 2 * i] & 0xFF] << 4 | VALUES[text[from + 2 * i + 1] & 0xFF];
            bytes[i] = (byte) value;
            all |= value;
        }
        return all < 0 ? null : bytes;
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return Bytes.allAre(data, at, at + length(), 0);
    }
}
