package dev.cobtab.reshape;

import static java.util.Objects.requireNonNull;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ValueBytes;
import java.util.List;

/**
 * Cells that hold one value. A slot has the value's length, counted from {@link #OF_NO_BYTES}, and then its bytes; or,
 * if they do not fit, an array of them as its object.
 */
final class KeptCells implements Cells {
    private static final int UNSET = 0;
    private static final int OF_NO_BYTES = 2;
    private static final int MOST_INLINE = Slots.BYTES - 1;
    private static final int IN_OBJECT = OF_NO_BYTES + MOST_INLINE + 1;

    private final Aggregate aggregate;
    private final Slots slots;
    private final ByteRun encoded = new ByteRun();

    KeptCells(Aggregate aggregate, Slots.Meter meter) {
        this.aggregate = aggregate;
        slots = new Slots(meter);
    }

    @Override
    public boolean add(int slot, Vector values, int row) {
        if (aggregate != Aggregate.LAST && slots.firstByte(slot) != UNSET) {
            return aggregate != Aggregate.ONLY;
        }
        keep(slot, values, row);
        return true;
    }

    void keep(int slot, Vector values, int row) {
        if (values instanceof TextVector text && !text.isNull(row)) {
            keep(slot, text.bytes(), text.starts()[row], text.lengths()[row]);
        } else {
            encoded.setLength(0);
            ValueBytes.write(values, row, encoded);
            keep(slot, encoded.bytes(), 4, ValueBytes.intAt(encoded.bytes(), 0));
        }
    }

    /** @param length -1 for null */
    private void keep(int slot, byte[] bytes, int from, int length) {
        byte[] page = slots.pageToWrite(slot);
        int at = Slots.at(slot);
        if (length <= MOST_INLINE) {
            // The second load stays within eight bytes of the value's end.
            Bytes.store(page, at + 8, Bytes.load(bytes, from + Math.min(7, length)));
            Bytes.store(page, at, Bytes.load(bytes, from) << 8 | (OF_NO_BYTES + length));
            return;
        }
        byte[] held = (byte[]) slots.object(slot);
        if (held == null || held.length < length) {
            long moreBytes = held == null ? length + 24 : length - held.length;
            held = new byte[length];
            slots.setObject(slot, held, moreBytes);
        }
        System.arraycopy(bytes, from, held, 0, length);
        Bytes.store(page, at, IN_OBJECT);
        Bytes.store(page, at + 8, length);
    }

    @Override
    public void emit(int slot, Vector out, int row) {
        byte[] page = slots.pageToRead(slot);
        int at = Slots.at(slot);
        if (page[at] == IN_OBJECT) {
            ValueBytes.read((byte[]) requireNonNull(slots.object(slot)), 0, ValueBytes.intAt(page, at + 8), out, row);
        } else if (page[at] >= OF_NO_BYTES && out instanceof TextVector text) {
            Bytes.copy(page, at + 1, text.room(MOST_INLINE), text.used(), MOST_INLINE);
            text.close(row, text.used() + page[at] - OF_NO_BYTES);
        } else {
            ValueBytes.read(page, at + 1, page[at] - OF_NO_BYTES, out, row);
        }
    }

    @Override
    public int touch(int slot) {
        return slots.firstByte(slot);
    }

    @Override
    public List<Slots> slots() {
        return List.of(slots);
    }
}
