package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.expr.syntax.Operator;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.util.List;

/** Compares two values of one kind. */
public final class Comparison extends Predicated {
    public enum Mode {
        PLAIN,
        /** A missing value makes the comparison false, rather than null. */
        NULL_IS_FALSE,
        /** Two texts that both spell numbers compare as numbers. */
        NUMBERS_IF_BOTH
    }

    private final int outcomes;
    private final Node left;
    private final Node right;
    private final Mode mode;
    private final NumberStyle style;
    private final DecimalVector pair = (DecimalVector) ColumnType.NUMBER.newVector();
    private List<SourceField> fields = List.of();

    public Comparison(Operator operator, Node left, Node right, Mode mode, NumberStyle style) {
        this.style = style;
        this.outcomes = operator.outcomes();
        this.left = left;
        this.right = right;
        this.mode = mode;
    }

    /** Says which fields the operands come from. Where a record has no such field, a null stays null in every mode. */
    public Comparison over(List<SourceField> read) {
        fields = read;
        return this;
    }

    private boolean lacksField(int row) {
        for (SourceField field : fields) {
            if (field.isAbsent(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Vector evaluate(Rows rows) {
        Vector a = left.evaluate(rows);
        Vector b = right.evaluate(rows);
        DecimalVector out = (DecimalVector) fresh(rows);
        long[] truths = out.values();
        int[] index = rows.index();
        for (int i = 0; i < rows.count(); i++) {
            int row = index[i];
            if (!a.isNull(row) && !b.isNull(row)) {
                try {
                    int order = mode == Mode.NUMBERS_IF_BOTH
                            ? compareLoosely((TextVector) a, (TextVector) b, row)
                            : a.compare(row, b, row);
                    truths[row] = (outcomes >> (Integer.signum(order) + 1)) & 1;
                } catch (BadValue ambiguous) {
                    rows.fail(row, out, ambiguous);
                }
            } else if (mode == Mode.NULL_IS_FALSE && !lacksField(row)) {
                truths[row] = 0;
            } else {
                out.setNull(row);
            }
        }
        return out;
    }

    private int compareLoosely(TextVector a, TextVector b, int row) {
        pair.reset(2);
        NumberStyle rightStyle = right instanceof Constant ? NumberStyle.PLAIN : style;
        if (Decimals.tryParse(a, row, pair, 0, style) && Decimals.tryParse(b, row, pair, 1, rightStyle)) {
            return pair.compare(0, pair, 1);
        }
        return a.compare(row, b, row);
    }
}
