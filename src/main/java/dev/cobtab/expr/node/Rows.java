package dev.cobtab.expr.node;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Vector;
import java.util.function.IntPredicate;

/** The rows of a batch over which an expression is evaluated, in ascending order. */
public final class Rows {
    /** Takes the rows whose expression failed. Their value is null. */
    public interface Failures {
        void add(int row, String reason);
    }

    private int[] index = new int[16];
    private int count;
    private Failures failures;

    public Rows(Failures failures) {
        this.failures = failures;
    }

    /** A selection that a node makes from the one that it is given. */
    public Rows() {
        this((row, reason) -> {});
    }

    public int[] index() {
        return index;
    }

    public int count() {
        return count;
    }

    public void setRange(int from, int to) {
        clear(to - from);
        for (int row = from; row < to; row++) {
            index[row - from] = row;
        }
        count = to - from;
    }

    public void setTo(Rows other) {
        setIndexTo(other);
        failures = other.failures;
    }

    /** Takes the other's rows, but goes on reporting failures as before. */
    public void setIndexTo(Rows other) {
        clear(other.count);
        System.arraycopy(other.index, 0, index, 0, other.count);
        count = other.count;
    }

    /** Moves the rows for which a condition holds into {@code holding}, and keeps the rest. */
    public void split(DecimalVector truth, Rows holding) {
        holding.clear(count);
        holding.failures = failures;
        long[] values = truth.values();
        int[] moved = holding.index;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = index[i];
            moved[i - kept] = row;
            index[kept] = row;
            kept += (int) values[row] ^ 1;
        }
        holding.count = count - kept;
        count = kept;
    }

    /** Keeps only the rows that pass a test. */
    public void retain(IntPredicate test) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            index[kept] = index[i];
            kept += test.test(index[i]) ? 1 : 0;
        }
        count = kept;
    }

    void fail(int row, Vector out, BadValue why) {
        out.setNull(row);
        failures.add(row, why.reason());
    }

    private void clear(int capacity) {
        if (index.length < capacity) {
            index = new int[capacity];
        }
        count = 0;
    }
}
