package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The same value on every row. */
public final class Constant extends Node {
    /** A parameter has no declared type, so a number in one may also be meant as text. */
    public enum Origin {
        LITERAL,
        PARAMETER
    }

    final @Nullable Object value;
    final Origin origin;
    private final Vector vector;
    private int filled;

    public Constant(ColumnType type, @Nullable Object value, Origin origin) {
        super(type);
        this.value = value;
        this.origin = origin;
        vector = type.newVector();
        fill(1);
    }

    public Origin origin() {
        return origin;
    }

    public @Nullable Object value() {
        return value;
    }

    public static Constant number(BigDecimal number, Origin origin) {
        int precision = Math.max(number.precision(), number.scale());
        return new Constant(
                precision > Limit.DIGITS.most() ? ColumnType.NUMBER : ColumnType.decimal(precision, number.scale()),
                number,
                origin);
    }

    public static boolean isNull(Node node) {
        return node instanceof Constant constant && constant.value == null;
    }

    @Override
    public Vector evaluate(Rows rows) {
        fill(rows.count() == 0 ? 0 : rows.index()[rows.count() - 1] + 1);
        return vector;
    }

    private void fill(int rows) {
        vector.reserve(rows);
        for (; filled < rows; filled++) {
            if (filled > 0 && value != null && vector instanceof TextVector text) {
                text.lengths()[filled] = text.lengths()[0];
            } else if (filled > 0) {
                vector.copy(filled, vector, 0);
            } else {
                vector.set(0, value);
            }
        }
    }
}
