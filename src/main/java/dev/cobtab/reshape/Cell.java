package dev.cobtab.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ValueBytes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** One pivoted column's values for the group in hand. */
final class Cell {
    private final Measure measure;
    private final NumberStyle style;
    private final byte[] separator;
    private final ByteRun kept = new ByteRun();
    private final Vector stored;
    private final Vector pair;
    private BigDecimal sum = BigDecimal.ZERO;
    private long count;
    private long present;
    private int emitted;

    Cell(Measure measure, String separator, NumberStyle style) {
        this.measure = measure;
        this.style = style;
        this.separator = separator.getBytes(UTF_8);
        stored = measure.stored.type().newVector();
        pair = (measure.mayBeNumbers ? ColumnType.NUMBER : measure.stored.type()).newVector();
    }

    /** The rows that the group needs for this column. */
    long rows() {
        return measure.aggregate == Aggregate.NEW_ROW ? count : 1;
    }

    /** Takes a value, or returns false if the column may have only one. */
    boolean add(byte[] bytes, int at) {
        int length = ValueBytes.intAt(bytes, at);
        boolean isNull = length < 0 || (length == 0 && measure.mayBeNumbers);
        count++;
        present += isNull ? 0 : 1;
        boolean replaces =
                switch (measure.aggregate) {
                    case ONLY, FIRST -> count == 1;
                    case LAST -> true;
                    case MIN, MAX -> !isNull && (present == 1 || beats(bytes, at));
                    default -> false;
                };
        if (replaces || measure.aggregate == Aggregate.NEW_ROW) {
            kept.setLength(replaces ? 0 : kept.length());
            kept.write(bytes, at, ValueBytes.end(bytes, at) - at);
        } else if (!isNull && measure.aggregate == Aggregate.CONCAT) {
            kept.write(separator, 0, present > 1 ? separator.length : 0);
            kept.write(bytes, at + 4, length);
            Limit.TEXT_CHARACTERS.check(kept.length(), Place.NOWHERE);
        } else if (!isNull && (measure.aggregate == Aggregate.SUM || measure.aggregate == Aggregate.AVG)) {
            stored.reset(1);
            ValueBytes.read(bytes, at, stored, 0);
            sum = sum.add(
                    stored instanceof DecimalVector decimals ? decimals.decimal(0) : new BigDecimal(stored.text(0)));
        }
        return count == 1 || measure.aggregate != Aggregate.ONLY;
    }

    private boolean beats(byte[] bytes, int at) {
        pair.reset(2);
        read(bytes, at, pair, 0);
        read(kept.bytes(), 0, pair, 1);
        return pair.compare(0, pair, 1) * (measure.aggregate == Aggregate.MIN ? -1L : 1L) > 0;
    }

    private void read(byte[] bytes, int at, Vector out, int row) {
        if (measure.mayBeNumbers) {
            Decimals.parse(bytes, at + 4, ValueBytes.intAt(bytes, at), (DecimalVector) out, row, style);
        } else {
            ValueBytes.read(bytes, at, out, row);
        }
    }

    /** Sets the group's next row. Only new-row has more than one value; the others repeat theirs. */
    void emit(Vector out, int row) {
        switch (measure.aggregate) {
            case COUNT -> ((DecimalVector) out).set(row, count, 0);
            case SUM, AVG -> out.set(row, sumOrAverage(out));
            default -> {
                if (measure.aggregate == Aggregate.CONCAT ? present == 0 : emitted == kept.length()) {
                    out.setNull(row);
                } else if (measure.aggregate == Aggregate.CONCAT) {
                    ((TextVector) out).set(row, kept.bytes(), 0, kept.length());
                } else {
                    read(kept.bytes(), emitted, out, row);
                    emitted = measure.aggregate == Aggregate.NEW_ROW ? ValueBytes.end(kept.bytes(), emitted) : 0;
                }
            }
        }
    }

    /** The result as the vector takes it, or null if the group had no values. */
    private @Nullable Object sumOrAverage(Vector out) {
        if (present == 0) {
            return null;
        }
        BigDecimal value = sum;
        if (measure.aggregate == Aggregate.AVG) {
            int scale = out instanceof DecimalVector ? out.type().scale() : 40;
            value = sum.divide(BigDecimal.valueOf(present), scale, RoundingMode.HALF_UP);
        }
        return out instanceof DecimalVector ? (Object) value : (Object) value.doubleValue();
    }

    void clear() {
        kept.setLength(0);
        sum = BigDecimal.ZERO;
        count = 0;
        present = 0;
        emitted = 0;
    }
}
