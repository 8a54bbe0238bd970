package dev.cobtab.expr.node;

import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Vector;
import java.util.List;

/** And or Or over any number of conditions, with SQL's three values. A term is evaluated only where it can matter. */
public final class Logic extends Predicated {
    private final boolean isAnd;
    private final List<Node> terms;
    private final Rows open = new Rows();

    public Logic(boolean isAnd, List<Node> terms) {
        this.isAnd = isAnd;
        this.terms = terms;
    }

    @Override
    public Vector evaluate(Rows rows) {
        DecimalVector out = (DecimalVector) fresh(rows);
        long decisive = isAnd ? 0 : 1;
        for (int i = 0; i < rows.count(); i++) {
            out.values()[rows.index()[i]] = 1 - decisive;
        }
        open.setTo(rows);
        for (int i = 0; i < terms.size() && open.count() > 0; i++) {
            DecimalVector term = terms.get(i).test(open);
            open.retain(row -> {
                if (term.isNull(row)) {
                    out.setNull(row);
                } else if (term.values()[row] == decisive) {
                    out.unset(row);
                    out.values()[row] = decisive;
                    return false;
                }
                return true;
            });
        }
        return out;
    }
}
