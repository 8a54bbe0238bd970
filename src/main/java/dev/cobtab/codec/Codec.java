package dev.cobtab.codec;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;

/** Reads and writes one kind of field. A codec has no state of its own, so threads share it. */
public interface Codec {
    ColumnType type();

    /** The bytes of the field. */
    int length();

    /**
     * Sets rows {@code from} up to {@code to}, each from the field at {@code starts[row] + offset}. A field that holds no
     * value of this kind is left null and reported.
     */
    void decode(byte[] data, int[] starts, int offset, int from, int to, Vector out, DecodeError.Sink errors);

    /**
     * Writes one value, and touches no byte outside the field.
     *
     * @throws BadValue if the field cannot hold it exactly
     */
    void encode(Vector in, int row, byte[] data, int at);

    /** How many of the field's first bytes its value is read from. The field must hold a value that is not null. */
    default int usedLength(byte[] data, int at) {
        return length();
    }

    /** Whether some bytes are no value of this kind. */
    default boolean canFail() {
        return true;
    }

    /** Whether the field holds only spaces, low-values or zeros. */
    boolean isEmpty(byte[] data, int at);
}
