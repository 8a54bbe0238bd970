package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a function row by row. A null argument gives null. */
public final class FunctionCall extends Node {
    /** Gives null, a Boolean, a whole number, a {@link TextSpan}, or a value of the class that the result's vector holds. */
    public interface Body {
        @Nullable
        Object apply(Arguments arguments);
    }

    private final String name;
    private final List<Node> operands;
    private final Body body;
    private final Arguments arguments;

    public FunctionCall(String name, ColumnType type, List<Node> operands, Body body) {
        super(type);
        this.name = name;
        this.operands = operands;
        this.body = body;
        arguments = new Arguments(operands);
    }

    @Override
    public Vector evaluate(Rows rows) {
        arguments.bind(operands, rows);
        Vector out = fresh(rows);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.index()[i];
            try {
                set(out, row, arguments.moveTo(row) ? null : body.apply(arguments));
            } catch (BadValue | DateTimeException | ArithmeticException bad) {
                rows.fail(row, out, new BadValue(name + ": " + bad.getMessage()));
            }
        }
        return out;
    }

    private static void set(Vector out, int row, @Nullable Object value) {
        if (value instanceof TextSpan span) {
            TextVector text = (TextVector) out;
            text.close(row, span.copyTo(text.room(span.length()), text.used()));
        } else if (value instanceof Boolean truth) {
            setWhole(out, row, truth ? 1 : 0);
        } else if (value instanceof Integer || value instanceof Long) {
            setWhole(out, row, ((Number) value).longValue());
        } else {
            out.set(row, value);
        }
    }

    private static void setWhole(Vector out, int row, long value) {
        if (!Decimals.trySet((DecimalVector) out, row, Decimals.narrow(value), 0)) {
            out.set(row, BigDecimal.valueOf(value));
        }
    }
}
