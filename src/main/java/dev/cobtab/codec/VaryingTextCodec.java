package dev.cobtab.codec;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** A level-49 length and its text. The value is exactly the counted characters. */
final class VaryingTextCodec extends ScalarCodec {
    private final Storage.Binary counter;
    private final TextCodec text;
    private final int unit;

    /** @param unit the bytes of what the length counts */
    VaryingTextCodec(Storage.Binary counter, TextCodec text, int unit) {
        super(text.type(), counter.length() + text.length(), text.page);
        this.counter = counter;
        this.text = text;
        this.unit = unit;
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        long count = count(data, at);
        if (count * unit > text.length()) {
            if (isFilled(data, at)) {
                out.setNull(row);
                return null;
            }
            return new DecodeError(
                    "a length and its text", 0, "the length is " + count + ", and the most is " + text.length() / unit);
        }
        int from = at + counter.length();
        DecodeError error = text.translate(data, from, from + (int) count * unit, (TextVector) out, row);
        return error == null
                ? null
                : new DecodeError(error.expected(), error.index() + counter.length(), error.reason(), error.help());
    }

    private long count(byte[] data, int at) {
        long count = 0;
        for (int i = counter.length() - 1; i >= 0; i--) {
            count = Math.min(count << 8 | (data[position(at, i)] & 0xFF), Integer.MAX_VALUE);
        }
        return count;
    }

    @Override
    public int usedLength(byte[] data, int at) {
        return counter.length() + (int) Math.min(count(data, at) * unit, text.length());
    }

    private int position(int at, int significance) {
        return at + (counter.order() == Dialect.Order.LITTLE ? significance : counter.length() - 1 - significance);
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            fill(data, at, 0xFF);
            return;
        }
        long count = text.write(in.text(row), data, at + counter.length()) / unit;
        for (int i = 0; i < counter.length(); i++, count >>= 8) {
            data[position(at, i)] = (byte) count;
        }
    }
}
