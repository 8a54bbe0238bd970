package dev.cobtab.reshape;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Counts, and exact sums and averages. A slot has an unscaled sum, and then the count above a byte of scale. What a long
 * cannot hold is added to a BigDecimal, as its object.
 */
final class SumCells implements Cells {
    private static final int BYTES_OF_BIG_DECIMAL = 128;
    private static final int SCALE_OF_DOUBLE = 40;

    private final Aggregate aggregate;
    private final Slots slots;

    SumCells(Aggregate aggregate, Slots.Meter meter) {
        this.aggregate = aggregate;
        slots = new Slots(meter);
    }

    @Override
    public boolean add(int slot, Vector values, int row) {
        if (aggregate != Aggregate.COUNT && values.isNull(row)) {
            return true;
        }
        byte[] page = slots.pageToWrite(slot);
        int at = Slots.at(slot);
        Bytes.store(page, at + 8, Bytes.load(page, at + 8) + (1 << 8));
        if (aggregate == Aggregate.COUNT) {
            return true;
        }
        if (!(values instanceof DecimalVector decimals)) {
            addBig(slot, new BigDecimal(values.text(row)));
            return true;
        }
        int scale = page[at + 8];
        long sum = Decimals.plus(Bytes.load(page, at), scale, decimals.values()[row], decimals.scale(row));
        if (sum == DecimalVector.WIDE) {
            addBig(slot, BigDecimal.valueOf(Bytes.load(page, at), scale).add(decimals.decimal(row)));
            Bytes.store(page, at, 0);
            page[at + 8] = 0;
        } else {
            Bytes.store(page, at, sum);
            page[at + 8] = (byte) Math.max(scale, decimals.scale(row));
        }
        return true;
    }

    private void addBig(int slot, BigDecimal value) {
        if (slots.object(slot) instanceof BigDecimal before) {
            slots.setObject(slot, before.add(value), 0);
        } else {
            slots.setObject(slot, value, BYTES_OF_BIG_DECIMAL + value.precision());
        }
    }

    @Override
    public void emit(int slot, Vector out, int row) {
        byte[] page = slots.pageToRead(slot);
        int at = Slots.at(slot);
        long count = Bytes.load(page, at + 8) >>> 8;
        if (aggregate == Aggregate.COUNT) {
            ((DecimalVector) out).set(row, count, 0);
        } else if (count == 0) {
            out.setNull(row);
        } else if (slots.object(slot) instanceof BigDecimal big) {
            emit(big.add(BigDecimal.valueOf(Bytes.load(page, at), page[at + 8])), count, out, row);
        } else if (aggregate == Aggregate.AVG
                || !Decimals.trySet((DecimalVector) out, row, Bytes.load(page, at), page[at + 8])) {
            emit(BigDecimal.valueOf(Bytes.load(page, at), page[at + 8]), count, out, row);
        }
    }

    private void emit(BigDecimal sum, long count, Vector out, int row) {
        BigDecimal value = sum;
        if (aggregate == Aggregate.AVG) {
            int scale = out instanceof DecimalVector ? out.type().scale() : SCALE_OF_DOUBLE;
            value = sum.divide(BigDecimal.valueOf(count), scale, RoundingMode.HALF_UP);
        }
        out.set(row, out instanceof DecimalVector ? (Object) value : (Object) value.doubleValue());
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
