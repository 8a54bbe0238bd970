package dev.cobtab.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for a run of rows, in primitive arrays that are reused. Tight loops read and write those
 * arrays directly; everything else goes through {@link #get} and {@link #set}. A row may be set once between resets.
 */
public abstract sealed class Vector permits DecimalVector, DoubleVector, TextVector, TimeVector {
    private final ColumnType type;
    private boolean[] nulls = {};
    private boolean mayHaveNulls;

    Vector(ColumnType type) {
        this.type = type;
    }

    public final ColumnType type() {
        return type;
    }

    /** Forgets the values, and makes room for so many rows. */
    public final void reset(int rows) {
        if (mayHaveNulls) {
            Arrays.fill(nulls, false);
            mayHaveNulls = false;
        }
        reserve(rows);
        forget();
    }

    /** Like {@link #reset(int)}, where only some rows, in ascending order, will be set and read. */
    public final void reset(int[] rows, int count) {
        if (count > 16 || count == 0) {
            reset(count == 0 ? 0 : rows[count - 1] + 1);
            return;
        }
        reserve(rows[count - 1] + 1);
        for (int i = 0; i < count; i++) {
            nulls[rows[i]] = false;
        }
        forget();
    }

    /** Makes room for so many rows, keeping the values. */
    public final void reserve(int rows) {
        if (rows > nulls.length) {
            int capacity = Math.max(rows, nulls.length + nulls.length / 2);
            nulls = Arrays.copyOf(nulls, capacity);
            grow(capacity);
        }
    }

    public final boolean isNull(int row) {
        return nulls[row];
    }

    /** False only if no row is null, which lets a loop skip the test. */
    public final boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    /** The first null row from {@code from} up to {@code to}, or else {@code to}. */
    public final int nextNull(int from, int to) {
        int row = mayHaveNulls ? from : to;
        while (row < to && !nulls[row]) {
            row++;
        }
        return row;
    }

    public final void setNull(int row) {
        nulls[row] = true;
        mayHaveNulls = true;
        zero(row);
    }

    /** Lets one row be set again. */
    public final void unset(int row) {
        nulls[row] = false;
    }

    /** The value as a String, BigDecimal, Double, LocalDate, LocalTime or LocalDateTime. */
    public final @Nullable Object get(int row) {
        return nulls[row] ? null : value(row);
    }

    /** Sets a row to a value of the class that {@link #get} gives. */
    public final void set(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
        } else {
            store(row, value);
        }
    }

    /** Copies one value from a vector of the same kind. */
    public final void copy(int row, Vector source, int sourceRow) {
        if (source.nulls[sourceRow]) {
            setNull(row);
        } else {
            copyValue(row, source, sourceRow);
        }
    }

    /**
     * Becomes the chosen rows of a vector of the same type, with null for each negative index. Text is shared rather
     * than copied, so the result lasts only until the source is reset.
     */
    public final void gather(Vector source, int[] rows, int count) {
        reset(count);
        int anyNegative = 0;
        for (int i = 0; i < count; i++) {
            anyNegative |= rows[i];
        }
        gatherValues(source, rows, count);
        if (anyNegative < 0 || source.mayHaveNulls) {
            for (int i = 0; i < count; i++) {
                if (rows[i] < 0 || source.nulls[rows[i]]) {
                    setNull(i);
                }
            }
        }
    }

    /** Copies rows {@code from} up to {@code to} of a vector of the same kind, to rows from {@code row} on. */
    final void copyRun(int row, Vector source, int from, int to) {
        if (!copyValues(row, source, from, to)) {
            for (int i = from; i < to; i++) {
                copy(row + i - from, source, i);
            }
        } else if (source.mayHaveNulls) {
            System.arraycopy(source.nulls, from, nulls, row, to - from);
            mayHaveNulls = true;
        }
    }

    /** Whether the first rows of a vector of the same kind all {@linkplain #matches match} this one's. */
    public final boolean matchesAll(Vector other, int rows) {
        if ((mayHaveNulls || other.mayHaveNulls) && !Arrays.equals(nulls, 0, rows, other.nulls, 0, rows)) {
            return false;
        }
        int row = holdsSameBytes(other, rows) ? rows : 0;
        while (row < rows && matches(row, other, row)) {
            row++;
        }
        return row == rows;
    }

    /** Whether two values of the same kind are equal, or both null. */
    public final boolean matches(int row, Vector other, int otherRow) {
        return (nulls[row] || other.nulls[otherRow])
                ? nulls[row] == other.nulls[otherRow]
                : compare(row, other, otherRow) == 0;
    }

    /** The value as a CSV file spells it. The row is not null. */
    public abstract String text(int row);

    /** Orders two values of the same kind. Neither is null. */
    public abstract int compare(int row, Vector other, int otherRow);

    abstract Object value(int row);

    abstract void store(int row, Object value);

    abstract void copyValue(int row, Vector source, int sourceRow);

    /** Copies a run of values at once, those of null rows too; or does nothing, and returns false. */
    boolean copyValues(int row, Vector source, int from, int to) {
        return false;
    }

    /** A quick test, which may say no of equal values. */
    boolean holdsSameBytes(Vector other, int rows) {
        return false;
    }

    abstract void gatherValues(Vector source, int[] rows, int count);

    abstract void grow(int capacity);

    /** Makes a null row harmless to loops that do not look at the null flags. */
    abstract void zero(int row);

    void forget() {}
}
