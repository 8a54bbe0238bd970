package dev.cobtab.codec.word;

import dev.cobtab.table.Bytes;
import java.util.List;

/**
 * A binary integer of up to eight bytes.
 *
 * @param digits those of its picture, which most values keep to
 * @param unused the bits of a long that it leaves over
 * @param mask what cuts off the sign's extension, in a field that has no sign
 * @param below a number below all that are ordinary
 * @param blank the number that spaces make, if they are none
 */
public record BinaryWords(int digits, int unused, boolean littleEndian, long mask, long below, long blank)
        implements FieldWords {
    public long value(byte[] data, int at) {
        long word = Bytes.load(data, at);
        return (littleEndian ? word << unused : Long.reverseBytes(word)) >> unused & mask;
    }

    public boolean isOrdinary(long value) {
        return value > below && value < 1_000_000_000_000_000_000L && value != blank;
    }

    @Override
    public List<Object> parts() {
        return List.of(digits, unused, littleEndian, mask, below, blank);
    }
}
