package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;

/** Joins two texts. */
public final class Join extends Node {
    private final Node left;
    private final Node right;

    public Join(Node left, Node right) {
        super(ColumnType.TEXT);
        this.left = left;
        this.right = right;
    }

    @Override
    public Vector evaluate(Rows rows) {
        TextVector a = (TextVector) left.evaluate(rows);
        TextVector b = (TextVector) right.evaluate(rows);
        TextVector out = (TextVector) fresh(rows);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.index()[i];
            int first = a.lengths()[row];
            int length = first + b.lengths()[row];
            if (a.isNull(row) || b.isNull(row)) {
                out.setNull(row);
            } else if (length > Limit.TEXT_CHARACTERS.most()) {
                rows.fail(
                        row, out, new BadValue(Limit.TEXT_CHARACTERS.exceeded().message()));
            } else {
                byte[] text = out.room(length);
                Bytes.copy(a.bytes(), a.starts()[row], text, out.used(), first);
                Bytes.copy(b.bytes(), b.starts()[row], text, out.used() + first, length - first);
                out.close(row, out.used() + length);
            }
        }
        return out;
    }
}
