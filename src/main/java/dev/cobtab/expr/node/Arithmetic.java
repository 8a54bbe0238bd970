package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.expr.syntax.Operator;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact sums, differences, products and quotients: in a long where they fit, and in a BigDecimal where not. */
public final class Arithmetic extends Node {
    private static final int QUOTIENT_SCALE = Decimals.QUOTIENT.scale();

    private final Operator operator;
    private final Node left;
    private final Node right;

    public Arithmetic(Operator operator, Node left, Node right) {
        super(resultType(operator, left.type(), right.type()));
        this.operator = operator;
        this.left = left;
        this.right = right;
    }

    private static ColumnType resultType(Operator operator, ColumnType a, ColumnType b) {
        if (operator == Operator.DIVIDE) {
            return Decimals.QUOTIENT;
        }
        if (!a.hasFixedScale() || !b.hasFixedScale() || operator == Operator.POWER) {
            return ColumnType.NUMBER;
        }
        return operator == Operator.MULTIPLY
                ? ColumnType.bounded(a.size() + b.size(), a.scale() + b.scale())
                : ColumnType.holding(a, b, 1);
    }

    @Override
    public Vector evaluate(Rows rows) {
        DecimalVector a = (DecimalVector) left.evaluate(rows);
        DecimalVector b = (DecimalVector) right.evaluate(rows);
        DecimalVector out = (DecimalVector) fresh(rows);
        int[] index = rows.index();
        for (int i = 0; i < rows.count(); i++) {
            int row = index[i];
            if (a.isNull(row) || b.isNull(row)) {
                out.setNull(row);
            } else if (!inLong(a.values()[row], a.scale(row), b.values()[row], b.scale(row), out, row)) {
                try {
                    out.set(row, exact(a.decimal(row), b.decimal(row)));
                } catch (BadValue bad) {
                    rows.fail(row, out, bad);
                }
            }
        }
        return out;
    }

    private boolean inLong(long a, int aScale, long b, int bScale, DecimalVector out, int row) {
        int scale;
        long value;
        if (operator == Operator.MULTIPLY) {
            scale = aScale + bScale;
            value = Decimals.times(a, b);
        } else if (operator == Operator.DIVIDE) {
            scale = QUOTIENT_SCALE;
            value = quotient(a, b, scale + bScale - aScale);
        } else if (operator == Operator.POWER) {
            return false;
        } else {
            scale = Math.max(aScale, bScale);
            value = Decimals.plus(a, aScale, operator == Operator.ADD ? b : -b, bScale);
        }
        out.set(row, value, scale);
        return value != DecimalVector.WIDE && scale <= Limit.DIGITS.most();
    }

    private static long quotient(long dividend, long divisor, int places) {
        long a = places > 0 ? Decimals.shift(dividend, places) : dividend;
        long b = places < 0 ? Decimals.shift(divisor, -places) : divisor;
        if (b == 0 || a == DecimalVector.WIDE || b == DecimalVector.WIDE) {
            return DecimalVector.WIDE;
        }
        return Decimals.narrow(a / b + (2 * Math.abs(a % b) >= Math.abs(b) ? Long.signum(a) * Long.signum(b) : 0));
    }

    private BigDecimal exact(BigDecimal a, BigDecimal b) {
        return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> divide(a, b);
            default -> power(a, b);
        };
    }

    static BigDecimal divide(BigDecimal a, BigDecimal b) {
        return a.divide(divisor(b), QUOTIENT_SCALE, RoundingMode.HALF_UP);
    }

    public static BigDecimal divisor(BigDecimal b) {
        if (b.signum() == 0) {
            throw new BadValue("division by zero");
        }
        return b;
    }

    /** Exact for a whole exponent; otherwise, like a quotient, good to ten places. */
    static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        boolean whole = exponent.stripTrailingZeros().scale() <= 0;
        if (whole && exponent.abs().doubleValue() * (base.precision() + base.scale()) <= 100_000) {
            BigDecimal power = base.pow(Math.abs(exponent.intValue()));
            if (exponent.signum() < 0) {
                return divide(BigDecimal.ONE, power);
            }
            return power.scale() > 500 ? power.setScale(500, RoundingMode.HALF_UP) : power;
        }
        double power = StrictMath.pow(base.doubleValue(), exponent.doubleValue());
        if (!Double.isFinite(power)) {
            throw new BadValue(base.toPlainString() + " ^ " + exponent.toPlainString() + " is not a finite number");
        }
        return new BigDecimal(DoubleVector.shortest(power)).setScale(QUOTIENT_SCALE, RoundingMode.HALF_UP);
    }

    public static double approximate(Operator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> StrictMath.pow(a, b);
        };
    }
}
