package dev.cobtab.codec;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A codec for a kind of field that is rare enough to be read one value at a time. */
abstract class ScalarCodec implements Codec {
    final CodePage page;
    private final ColumnType type;
    private final int length;

    ScalarCodec(ColumnType type, int length, CodePage page) {
        this.type = type;
        this.length = length;
        this.page = page;
    }

    /** Sets the row, or says why not. */
    abstract @Nullable DecodeError read(byte[] data, int at, Vector out, int row);

    @Override
    public void decode(byte[] data, int[] starts, int offset, int from, int to, Vector out, DecodeError.Sink errors) {
        for (int row = from; row < to; row++) {
            decodeOne(data, starts[row] + offset, out, row, errors);
        }
    }

    /** Tuned subclasses come here for the rows that their own loop does not take. */
    final void decodeOne(byte[] data, int at, Vector out, int row, DecodeError.Sink errors) {
        DecodeError error = read(data, at, out, row);
        if (error != null) {
            out.setNull(row);
            errors.add(row, error);
        }
    }

    @Override
    public final ColumnType type() {
        return type;
    }

    @Override
    public final int length() {
        return length;
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return Bytes.trimmedEnd(data, at, at + length, page.space()) == at
                || Bytes.allAre(data, at, at + length, page.zero());
    }

    /** Whether the field is wholly spaces, low-values or high-values. */
    final boolean isFilled(byte[] data, int at) {
        byte first = data[at];
        return (first == page.space() || first == 0 || first == -1) && Bytes.allAre(data, at, at + length, first);
    }

    final void fill(byte[] data, int at, int value) {
        Arrays.fill(data, at, at + length, (byte) value);
    }
}
