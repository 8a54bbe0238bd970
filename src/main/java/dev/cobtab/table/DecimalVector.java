package dev.cobtab.table;

import dev.cobtab.diagnostic.Limit;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Exact decimals, as an unscaled long and a scale for each row. A value that needs more than 18 digits is marked
 * {@link #WIDE} and kept as its plain text, which costs no object and is what most outputs want anyway.
 */
public final class DecimalVector extends Vector {
    public static final long WIDE = Long.MIN_VALUE;
    public static final int LONG_DIGITS = 18;

    private final int columnScale;
    private long[] values = {};
    private byte[] scales = {};
    private @Nullable TextVector wide;
    private boolean mayHaveWide;

    DecimalVector(ColumnType type) {
        super(type);
        columnScale = Math.max(0, type.scale());
    }

    /** The unscaled values. A null row holds 0. */
    public long[] values() {
        return values;
    }

    public int scale(int row) {
        return scales.length == 0 ? columnScale : scales[row];
    }

    /** False only if no row is {@link #WIDE}. */
    public boolean mayHaveWide() {
        return mayHaveWide;
    }

    /** The text of the rows that are {@link #WIDE}. */
    public TextVector wide() {
        if (wide == null) {
            wide = new TextVector(ColumnType.TEXT);
        }
        wide.reserve(values.length);
        return wide;
    }

    /** In a column of fixed scale, {@code scale} must be that scale. */
    public void set(int row, long unscaled, int scale) {
        values[row] = unscaled;
        if (scales.length > 0) {
            scales[row] = (byte) scale;
        }
    }

    /** Sets a row of a fixed-scale column from the ASCII digits of its unscaled value. */
    public void setDigits(int row, boolean negative, byte[] digits, int count) {
        int first = 0;
        while (first < count && digits[first] == '0') {
            first++;
        }
        if (count - first <= LONG_DIGITS) {
            long value = 0;
            for (int i = first; i < count; i++) {
                value = value * 10 + (digits[i] - '0');
            }
            values[row] = negative ? -value : value;
            return;
        }
        TextVector text = markWide(row);
        byte[] out = text.room(count + columnScale + 3);
        int at = text.used();
        out[at] = '-';
        at += negative ? 1 : 0;
        int whole = count - first - columnScale;
        if (whole > 0) {
            System.arraycopy(digits, first, out, at, whole);
            at += whole;
            first += whole;
        } else {
            out[at++] = '0';
        }
        if (columnScale > 0) {
            out[at++] = '.';
            for (; whole < 0; whole++) {
                out[at++] = '0';
            }
            System.arraycopy(digits, first, out, at, count - first);
            at += count - first;
        }
        text.close(row, at);
    }

    public BigDecimal decimal(int row) {
        return values[row] == WIDE ? new BigDecimal(wide().text(row)) : BigDecimal.valueOf(values[row], scale(row));
    }

    @Override
    public String text(int row) {
        return values[row] == WIDE ? wide().text(row) : decimal(row).toPlainString();
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        DecimalVector that = (DecimalVector) other;
        long a = values[row];
        long b = that.values[otherRow];
        int gap = scale(row) - that.scale(otherRow);
        a = gap < 0 ? Decimals.shift(a, -gap) : a;
        b = gap > 0 ? Decimals.shift(b, gap) : b;
        return a == WIDE || b == WIDE ? decimal(row).compareTo(that.decimal(otherRow)) : Long.compare(a, b);
    }

    private TextVector markWide(int row) {
        values[row] = WIDE;
        mayHaveWide = true;
        return wide();
    }

    @Override
    Object value(int row) {
        return decimal(row);
    }

    @Override
    void store(int row, Object value) {
        BigDecimal number = Decimals.fit((BigDecimal) value, type());
        if (number.precision() <= LONG_DIGITS && number.scale() <= Limit.DIGITS.most()) {
            set(row, number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
        } else {
            markWide(row).store(row, number.toPlainString());
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        DecimalVector that = (DecimalVector) source;
        int scale = scales.length > 0 ? that.scale(sourceRow) : columnScale;
        int gap = scale - that.scale(sourceRow);
        long value = that.values[sourceRow];
        if (gap != 0) {
            value = gap > 0 ? Decimals.shift(value, gap) : WIDE;
        }
        if (value == WIDE) {
            store(row, that.decimal(sourceRow));
        } else {
            set(row, value, scale);
        }
    }

    @Override
    boolean copyValues(int row, Vector source, int from, int to) {
        DecimalVector that = (DecimalVector) source;
        if (!hasOnlyLongsLike(that)) {
            return false;
        }
        System.arraycopy(that.values, from, values, row, to - from);
        return true;
    }

    @Override
    boolean holdsSameBytes(Vector other, int rows) {
        DecimalVector that = (DecimalVector) other;
        return hasOnlyLongsLike(that) && Arrays.equals(values, 0, rows, that.values, 0, rows);
    }

    /** Whether the other's longs say all there is, and mean the same here. */
    private boolean hasOnlyLongsLike(DecimalVector other) {
        return !other.mayHaveWide
                && type().hasFixedScale()
                && type().scale() == other.type().scale();
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        DecimalVector that = (DecimalVector) source;
        boolean plain = !that.mayHaveWide && scales.length == 0;
        for (int i = 0; i < count; i++) {
            int from = rows[i];
            if (from < 0) {
                continue;
            }
            if (plain) {
                values[i] = that.values[from];
            } else if (that.values[from] == WIDE) {
                markWide(i).copyValue(i, that.wide(), from);
            } else {
                set(i, that.values[from], that.scale(from));
            }
        }
    }

    @Override
    void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
        if (!type().hasFixedScale()) {
            scales = Arrays.copyOf(scales, capacity);
        }
    }

    @Override
    void zero(int row) {
        set(row, 0, 0);
    }

    @Override
    void forget() {
        if (mayHaveWide) {
            wide().forget();
            mayHaveWide = false;
        }
    }
}
