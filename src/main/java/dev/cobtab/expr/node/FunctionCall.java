package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a function row by row. A null argument gives null. */
public final class FunctionCall extends Node {
    /** Gives null, a Boolean, a whole number, or a value of the class that the result's vector holds. */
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
        arguments = new Arguments(operands.size());
    }

    @Override
    public Vector evaluate(Rows rows) {
        for (int i = 0; i < operands.size(); i++) {
            arguments.bind(i, operands.get(i).evaluate(rows));
        }
        Vector out = fresh(rows);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.index()[i];
            try {
                out.set(row, arguments.moveTo(row) ? null : widened(body.apply(arguments)));
            } catch (BadValue | DateTimeException | ArithmeticException bad) {
                rows.fail(row, out, new BadValue(name + ": " + bad.getMessage()));
            }
        }
        return out;
    }

    private static @Nullable Object widened(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return value instanceof Integer || value instanceof Long
                ? BigDecimal.valueOf(((Number) value).longValue())
                : value;
    }
}
