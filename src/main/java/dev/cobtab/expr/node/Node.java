package dev.cobtab.expr.node;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Vector;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A type-checked expression. It reuses its result vector, so each thread binds its own. */
public abstract class Node {
    /** The type of a condition, whose values are 1, 0 and null. */
    static final ColumnType TRUTH = ColumnType.decimal(1, 0);

    private final ColumnType type;
    private final Vector result;

    protected Node(ColumnType type) {
        this.type = type;
        result = type.newVector();
    }

    /** A node whose value is a vector that someone else fills. */
    public static Node reading(ColumnType type, Supplier<Vector> vector) {
        return new Node(type) {
            @Override
            public Vector evaluate(Rows rows) {
                return vector.get();
            }
        };
    }

    /** A node whose value is a whole number worked out from the row's index. */
    public static Node counting(IntToLongFunction number) {
        return new Node(ColumnType.BIGINT) {
            @Override
            public Vector evaluate(Rows rows) {
                DecimalVector out = (DecimalVector) fresh(rows);
                for (int i = 0; i < rows.count(); i++) {
                    out.values()[rows.index()[i]] = number.applyAsLong(rows.index()[i]);
                }
                return out;
            }
        };
    }

    /** The same values, from a node that is not known to be a constant, so that converting it can fail row by row. */
    public static Node wrapping(Node node) {
        return new Node(node.type) {
            @Override
            public Vector evaluate(Rows rows) {
                return node.evaluate(rows);
            }
        };
    }

    public static Node constant(ColumnType type, @Nullable Object value) {
        return new Constant(type, value, Constant.Origin.LITERAL);
    }

    public final ColumnType type() {
        return type;
    }

    /** The values at the indexes of the given rows. They last until the next call. */
    public abstract Vector evaluate(Rows rows);

    /** The same, for a node that {@link Binder#condition} gave. */
    public final DecimalVector test(Rows rows) {
        return (DecimalVector) evaluate(rows);
    }

    /** Whether the values are only ever 1, 0 and null. */
    public boolean isCondition() {
        return false;
    }

    /** The result vector, ready to have these rows set. */
    protected final Vector fresh(Rows rows) {
        result.reset(rows.index(), rows.count());
        return result;
    }
}
