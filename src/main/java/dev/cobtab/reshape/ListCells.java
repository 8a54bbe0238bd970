package dev.cobtab.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ValueBytes;
import java.util.Arrays;
import java.util.List;

/**
 * Concat and new-row, which keep every value in an array that is the slot's object. The slot has their count, and then
 * how many of the array's bytes are in use and how many have been emitted.
 */
final class ListCells implements Cells {
    private static final byte[] NONE = {0};

    private final boolean joins;
    private final byte[] separator;
    private final Slots slots;
    private final ByteRun encoded = new ByteRun();

    ListCells(Aggregate aggregate, String separator, Slots.Meter meter) {
        joins = aggregate == Aggregate.CONCAT;
        this.separator = separator.getBytes(UTF_8);
        slots = new Slots(meter);
    }

    private long count(int slot) {
        return Bytes.load(slots.pageToRead(slot), Slots.at(slot));
    }

    private int used(int slot) {
        return ValueBytes.intAt(slots.pageToRead(slot), Slots.at(slot) + 8);
    }

    private byte[] held(int slot) {
        return slots.object(slot) instanceof byte[] held ? held : NONE;
    }

    @Override
    public boolean add(int slot, Vector values, int row) {
        if (!joins) {
            encoded.setLength(0);
            ValueBytes.write(values, row, encoded);
            append(slot, encoded.bytes(), 0, encoded.length());
        } else if (values instanceof TextVector text && !text.isNull(row)) {
            append(slot, separator, 0, count(slot) > 0 ? separator.length : 0);
            append(slot, text.bytes(), text.starts()[row], text.lengths()[row]);
        } else {
            return true;
        }
        Bytes.store(slots.pageToWrite(slot), Slots.at(slot), count(slot) + 1);
        return !joins || used(slot) <= Limit.TEXT_CHARACTERS.most();
    }

    private void append(int slot, byte[] bytes, int from, int length) {
        byte[] held = held(slot);
        int used = used(slot);
        if (held.length - used - 8 < length) {
            int before = held.length;
            int header = before == NONE.length ? 24 : 0;
            held = Arrays.copyOf(held, Math.toIntExact(2L * used + length + 8));
            slots.setObject(slot, held, held.length - before + header);
        }
        System.arraycopy(bytes, from, held, used, length);
        Bytes.store(slots.pageToWrite(slot), Slots.at(slot) + 8, used + length);
    }

    @Override
    public long rows(int slot) {
        return joins ? 1 : count(slot);
    }

    @Override
    public void emit(int slot, Vector out, int row) {
        int emitted = ValueBytes.intAt(slots.pageToRead(slot), Slots.at(slot) + 12);
        if (joins ? count(slot) == 0 : emitted == used(slot)) {
            out.setNull(row);
        } else if (joins) {
            ((TextVector) out).set(row, held(slot), 0, used(slot));
        } else {
            ValueBytes.read(held(slot), emitted, out, row);
            long next = ValueBytes.end(held(slot), emitted);
            Bytes.store(slots.pageToWrite(slot), Slots.at(slot) + 8, next << 32 | used(slot));
        }
    }

    @Override
    public int touch(int slot) {
        return held(slot)[used(slot)];
    }

    @Override
    public List<Slots> slots() {
        return List.of(slots);
    }
}
