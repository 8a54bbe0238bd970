package dev.cobtab.report;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ByteKeys;
import dev.cobtab.table.sort.ValueBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The distinct values of a column, until there is one more than a limit. */
final class DistinctValues {
    private static final long FREE = DecimalVector.WIDE;

    record Counted(String text, long rows) {}

    private final ColumnType type;
    private final int most;
    private final ByteKeys keys = new ByteKeys();
    private final ByteRun key = new ByteRun();
    private long[] rowsOfKey = new long[4];

    /** A hash set of the decimals that fit a long. Their rows are not counted, since they are shown as a spread. */
    private long[] decimals = {FREE, FREE};

    private int count;

    DistinctValues(ColumnType type, int most) {
        this.type = type;
        this.most = most;
    }

    int count() {
        return count;
    }

    boolean isOverLimit() {
        return count > most;
    }

    /** Returns false only if every value is known to have come before. */
    boolean add(Vector vector, int rows) {
        int before = count;
        if (isOverLimit()) {
            return true;
        }
        if (vector instanceof TextVector text) {
            scanTexts(text, rows);
        } else if (vector instanceof DecimalVector numbers && type.hasFixedScale()) {
            scanDecimals(numbers, rows);
        } else {
            for (int row = 0; row < rows && !isOverLimit(); row++) {
                takeAsBytes(vector, row);
            }
        }
        return count > before;
    }

    private void scanTexts(TextVector text, int rows) {
        for (int row = 0; row < rows && !isOverLimit(); row++) {
            if (!text.isNull(row)) {
                countKey(text.bytes(), text.starts()[row], text.lengths()[row]);
            }
        }
    }

    private void takeAsBytes(Vector vector, int row) {
        if (!vector.isNull(row)) {
            key.setLength(0);
            ValueBytes.write(vector, row, key);
            countKey(key.bytes(), 4, key.length() - 4);
        }
    }

    private void countKey(byte[] bytes, int from, int length) {
        int number = keys.find(bytes, from, length);
        if (number < 0) {
            number = takeKey(bytes, from, length);
        }
        rowsOfKey[number]++;
    }

    private int takeKey(byte[] bytes, int from, int length) {
        if (keys.count() == rowsOfKey.length) {
            rowsOfKey = Arrays.copyOf(rowsOfKey, 2 * keys.count());
        }
        count++;
        return keys.add(bytes, from, length);
    }

    private void scanDecimals(DecimalVector numbers, int rows) {
        long[] values = numbers.values();
        for (int row = 0; row < rows && !isOverLimit(); row++) {
            long value = values[row];
            if (value == DecimalVector.WIDE) {
                takeAsBytes(numbers, row);
            } else if (decimals[slotOf(value)] != value && !numbers.isNull(row)) {
                takeDecimal(value);
            }
        }
    }

    /** The slot that holds a value, or the free one that would. */
    private int slotOf(long value) {
        int mask = decimals.length - 1;
        int slot = (int) ((value * Bytes.SCATTER) >>> Long.numberOfLeadingZeros(mask));
        while (decimals[slot] != value && decimals[slot] != FREE) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void takeDecimal(long value) {
        decimals[slotOf(value)] = value;
        if (2 * ++count >= decimals.length) {
            long[] old = decimals;
            decimals = new long[4 * old.length];
            Arrays.fill(decimals, FREE);
            for (long known : old) {
                decimals[slotOf(known)] = known;
            }
        }
    }

    /** The values that most rows had, and of those with as many the least, in a column that is not of decimals. */
    List<Counted> commonest(int wanted) {
        Vector values = type.newVector();
        values.reset(keys.count());
        int[] best = new int[wanted + 1];
        for (int number = 0; number < keys.count(); number++) {
            if (number >= wanted && rowsOfKey[number] < rowsOfKey[best[wanted - 1]]) {
                continue;
            }
            ValueBytes.read(keys.bytes(), keys.start(number), keys.length(number), values, number);
            int place = Math.min(number, wanted);
            for (; place > 0 && precedes(values, number, best[place - 1]); place--) {
                best[place] = best[place - 1];
            }
            best[place] = number;
        }
        List<Counted> commonest = new ArrayList<>();
        for (int i = 0; i < Math.min(wanted, keys.count()); i++) {
            commonest.add(new Counted(values.text(best[i]), rowsOfKey[best[i]]));
        }
        return commonest;
    }

    private boolean precedes(Vector values, int number, int other) {
        long more = rowsOfKey[number] - rowsOfKey[other];
        return more > 0 || (more == 0 && values.compare(number, values, other) < 0);
    }
}
