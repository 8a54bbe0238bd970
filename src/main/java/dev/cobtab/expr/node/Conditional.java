package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;

/** If … Then … Else. Each branch is evaluated only on the rows that choose it, and a null condition chooses Else. */
public final class Conditional extends Node {
    private final Node condition;
    private final Node then;
    private final Node otherwise;
    private final Rows holding = new Rows();
    private final Rows rest = new Rows();

    /** The branches are of the same kind as the type. */
    public Conditional(ColumnType type, Node condition, Node then, Node otherwise) {
        super(type);
        this.condition = condition;
        this.then = then;
        this.otherwise = otherwise;
    }

    @Override
    public Vector evaluate(Rows rows) {
        rest.setTo(rows);
        rest.split(condition.test(rows), holding);
        Vector out = fresh(rows);
        copy(then, holding, out);
        copy(otherwise, rest, out);
        return out;
    }

    private static void copy(Node branch, Rows rows, Vector out) {
        if (rows.count() == 0) {
            return;
        }
        Vector in = branch.evaluate(rows);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.index()[i];
            try {
                out.copy(row, in, row);
            } catch (BadValue bad) {
                rows.fail(row, out, bad);
            }
        }
    }
}
