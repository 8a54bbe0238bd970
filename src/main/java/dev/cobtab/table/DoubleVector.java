package dev.cobtab.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.cobtab.diagnostic.BadValue;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Binary floating-point numbers. A row that came from a hex COMP-2 keeps its 56 bits beside the nearest double, and is
 * copied and spelled with all of them.
 */
public final class DoubleVector extends Vector {
    private double[] values = {};
    private long[] hex = {};

    DoubleVector(ColumnType type) {
        super(type);
    }

    public double[] values() {
        return values;
    }

    /** The normalized bits of a row that is a hex COMP-2; or 0 if it is zero, or only a double. */
    public long hexBits(int row) {
        return hex[row];
    }

    /** Sets a row to the value of a hex COMP-2. */
    public void setHexBits(int row, long bits) {
        hex[row] = HexFloat.normalized(bits);
        values[row] = HexFloat.toDouble(hex[row]);
    }

    /** Sets a row to the nearest value of this column's type. */
    void setNearest(int row, BigDecimal number) {
        long bits = type().isHexFloat() ? HexFloat.nearest(number) : 0;
        if (bits == 0) {
            store(row, number.doubleValue());
        } else {
            setHexBits(row, bits);
        }
    }

    /** Becomes only the doubles of another vector's rows. */
    void round(DoubleVector source, int rows) {
        reset(rows);
        for (int row = 0; row < rows; row++) {
            copy(row, source, row);
            hex[row] = 0;
        }
    }

    /** The shortest digits that read back as the same double. Java's own differ from one release to the next. */
    public static String shortest(double value) {
        return NumberOutput.toString(value, true);
    }

    @Override
    public String text(int row) {
        double size = Math.abs(values[row]);
        boolean needsExponent = size < 1e-7 || size >= 1e21;
        if (hex[row] != 0) {
            BigDecimal number = HexFloat.shortest(hex[row]);
            return needsExponent ? withExponent(number) : plain(number);
        }
        String text = shortest(values[row]);
        return needsExponent || text.indexOf('E') < 0 ? text : plain(new BigDecimal(text).stripTrailingZeros());
    }

    private static String plain(BigDecimal number) {
        return number.setScale(Math.max(1, number.scale())).toPlainString();
    }

    private static String withExponent(BigDecimal number) {
        int exponent = number.precision() - number.scale() - 1;
        return plain(number.scaleByPowerOfTen(-exponent)) + "E" + exponent;
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        DoubleVector that = (DoubleVector) other;
        if (hex[row] != 0 && that.hex[otherRow] != 0) {
            return HexFloat.compare(hex[row], that.hex[otherRow]);
        }
        if (isSpelledAs(row, that.values[otherRow]) || that.isSpelledAs(otherRow, values[row])) {
            return 0;
        }
        // Adding zero turns minus zero into zero.
        return Double.compare(values[row] + 0.0, that.values[otherRow] + 0.0);
    }

    /** A hex float halfway between two doubles may round away from the one that its digits name, and must still equal it. */
    private boolean isSpelledAs(int row, double number) {
        return hex[row] != 0
                && Math.abs(values[row] - number) <= Math.ulp(number)
                && HexFloat.shortest(hex[row]).doubleValue() == number;
    }

    @Override
    Object value(int row) {
        return values[row];
    }

    @Override
    void store(int row, Object value) {
        values[row] = (Double) value;
        hex[row] = 0;
        if (!Double.isFinite(values[row])) {
            throw new BadValue("the result is not a finite number");
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((DoubleVector) source).values[sourceRow];
        hex[row] = ((DoubleVector) source).hex[sourceRow];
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
        hex = Arrays.copyOf(hex, capacity);
    }

    @Override
    void zero(int row) {
        values[row] = 0;
        hex[row] = 0;
    }
}
