package dev.cobtab.codec;

import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** A number whose characters are UTF-16. They are narrowed to ASCII for the ordinary codec. */
final class NationalNumberCodec extends ScalarCodec {
    private final ScalarCodec ascii;

    NationalNumberCodec(ScalarCodec ascii, CodePage page) {
        super(ascii.type(), 2 * ascii.length(), page);
        this.ascii = ascii;
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        if (isFilled(data, at)) {
            out.setNull(row);
            return null;
        }
        byte[] narrow = new byte[ascii.length() + 16];
        for (int i = 0; i < ascii.length(); i++) {
            narrow[8 + i] = data[at + 2 * i] == 0 ? data[at + 2 * i + 1] : (byte) '?';
        }
        DecodeError error = ascii.read(narrow, 8, out, row);
        return error == null
                ? null
                : new DecodeError("a national number", 2 * error.index(), "this character does not suit the picture");
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        byte[] narrow = new byte[ascii.length()];
        ascii.encode(in, row, narrow, 0);
        for (int i = 0; i < narrow.length; i++) {
            data[at + 2 * i] = 0;
            data[at + 2 * i + 1] = narrow[i];
        }
    }
}
