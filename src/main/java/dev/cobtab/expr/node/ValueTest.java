package dev.cobtab.expr.node;

import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Vector;

/** A question about one value. */
public final class ValueTest extends Predicated {
    /** Zero and empty text are false, and every other value is true. */
    public enum Question {
        IS_TRUE,
        IS_FALSE,
        IS_NULL,
        IS_NOT_NULL
    }

    private final Node operand;
    private final Question question;

    public ValueTest(Question question, Node operand) {
        this.question = question;
        this.operand = operand;
    }

    @Override
    public Vector evaluate(Rows rows) {
        Vector in = operand.evaluate(rows);
        DecimalVector out = (DecimalVector) fresh(rows);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.index()[i];
            if (question == Question.IS_NULL || question == Question.IS_NOT_NULL) {
                out.values()[row] = in.isNull(row) == (question == Question.IS_NULL) ? 1 : 0;
            } else if (in.isNull(row)) {
                out.setNull(row);
            } else {
                out.values()[row] = isTrue(in, row) == (question == Question.IS_TRUE) ? 1 : 0;
            }
        }
        return out;
    }

    private static boolean isTrue(Vector in, int row) {
        if (in instanceof DecimalVector decimals) {
            return decimals.values()[row] != 0;
        }
        return in instanceof DoubleVector doubles
                ? doubles.values()[row] != 0
                : !in.text(row).matches("|[-+]?0+(\\.0*)?");
    }
}
