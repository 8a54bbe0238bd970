package dev.cobtab.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.cobtab.diagnostic.BadValue;
import java.math.BigDecimal;
import java.util.Arrays;

/** Binary floating-point numbers. */
public final class DoubleVector extends Vector {
    private double[] values = {};

    DoubleVector(ColumnType type) {
        super(type);
    }

    public double[] values() {
        return values;
    }

    /** The shortest digits that read back as the same double. Java's own differ from one release to the next. */
    public static String shortest(double value) {
        return NumberOutput.toString(value, true);
    }

    @Override
    public String text(int row) {
        String text = shortest(values[row]);
        double size = Math.abs(values[row]);
        if (size < 1e-7 || size >= 1e21 || text.indexOf('E') < 0) {
            return text;
        }
        BigDecimal plain = new BigDecimal(text).stripTrailingZeros();
        return plain.setScale(Math.max(1, plain.scale())).toPlainString();
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        // Adding zero turns minus zero into zero.
        return Double.compare(values[row] + 0.0, ((DoubleVector) other).values[otherRow] + 0.0);
    }

    @Override
    Object value(int row) {
        return values[row];
    }

    @Override
    void store(int row, Object value) {
        values[row] = (Double) value;
        if (!Double.isFinite(values[row])) {
            throw new BadValue("the result is not a finite number");
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((DoubleVector) source).values[sourceRow];
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            if (rows[i] >= 0) {
                copyValue(i, source, rows[i]);
            }
        }
    }

    @Override
    void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void zero(int row) {
        values[row] = 0;
    }
}
