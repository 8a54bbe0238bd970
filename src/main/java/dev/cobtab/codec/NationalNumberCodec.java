package dev.cobtab.codec;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** A number whose characters are UTF-16. They are narrowed to ASCII for the ordinary codec. */
final class NationalNumberCodec extends ScalarCodec {
    private final ScalarCodec ascii;

    /** Which of a character's two bytes is the low one. */
    private final int low;

    NationalNumberCodec(ScalarCodec ascii, CodePage page, Dialect.Order order) {
        super(ascii.type(), 2 * ascii.length(), page);
        this.ascii = ascii;
        low = order == Dialect.Order.LITTLE ? 0 : 1;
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
            narrow[8 + i] = data[at + 2 * i + 1 - low] == 0 ? data[at + 2 * i + low] : (byte) '?';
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
            data[at + 2 * i + 1 - low] = 0;
            data[at + 2 * i + low] = narrow[i];
        }
    }
}
