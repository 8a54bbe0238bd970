package dev.cobtab.reshape;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.ShortRuns;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.ByteKeys;
import dev.cobtab.table.sort.ValueBytes;
import java.util.Arrays;

/** The group columns of one batch as bytes, once for each run of rows that have the same. A lane makes them by itself. */
final class GroupKeys {
    private final int[] columns;
    private final ByteRun keys = new ByteRun();
    private int[] runOfRow = {};
    private int[] starts = {0};
    private int[] hashes = {};

    GroupKeys(int[] columns) {
        this.columns = columns;
    }

    void encode(Batch batch) {
        if (runOfRow.length < batch.rows()) {
            runOfRow = new int[2 * batch.rows()];
            hashes = new int[runOfRow.length];
            starts = new int[runOfRow.length + 1];
        }
        Arrays.fill(runOfRow, 0, batch.rows(), 0);
        for (int column : columns) {
            markChanges(batch.column(column), batch.rows());
        }
        int runs = writeKeys(batch);
        for (int run = 0; run < runs; run++) {
            hashes[run] = ByteKeys.hash(keys.bytes(), starts[run], length(run));
        }
    }

    /** Marks each row whose value may have other bytes than the one before. A mark too many only splits a run. */
    private void markChanges(Vector column, int rows) {
        if (column instanceof TextVector text) {
            markTexts(text, rows);
        } else if (column instanceof TimeVector times) {
            markLongs(times.values(), rows);
        } else if (column instanceof DecimalVector numbers
                && numbers.type().hasFixedScale()
                && !numbers.mayHaveWide()) {
            markLongs(numbers.values(), rows);
        } else {
            Arrays.fill(runOfRow, 0, rows, 1);
        }
        for (int row = 1; column.mayHaveNulls() && row < rows; row++) {
            runOfRow[row] |= column.isNull(row) == column.isNull(row - 1) ? 0 : 1;
        }
    }

    private void markTexts(TextVector text, int rows) {
        byte[] bytes = text.bytes();
        int[] from = text.starts();
        int[] lengths = text.lengths();
        for (int row = 1; row < rows; row++) {
            if (runOfRow[row] == 0
                    && (lengths[row] != lengths[row - 1]
                            || !ShortRuns.same(bytes, from[row], bytes, from[row - 1], lengths[row]))) {
                runOfRow[row] = 1;
            }
        }
    }

    private void markLongs(long[] values, int rows) {
        for (int row = 1; row < rows; row++) {
            runOfRow[row] |= values[row] == values[row - 1] ? 0 : 1;
        }
    }

    /** Turns the marks into the numbers of runs, and returns how many there are. */
    private int writeKeys(Batch batch) {
        keys.setLength(0);
        int runs = 0;
        for (int row = 0; row < batch.rows(); row++) {
            if (row == 0 || runOfRow[row] != 0) {
                for (int column : columns) {
                    ValueBytes.write(batch.column(column), row, keys);
                }
                starts[++runs] = keys.length();
            }
            runOfRow[row] = runs - 1;
        }
        return runs;
    }

    boolean isKey(int run, byte[] key, int from, int length) {
        return length == length(run) && ShortRuns.same(keys.bytes(), starts[run], key, from, length);
    }

    int runOf(int row) {
        return runOfRow[row];
    }

    byte[] bytes() {
        return keys.bytes();
    }

    int start(int run) {
        return starts[run];
    }

    int length(int run) {
        return starts[run + 1] - starts[run];
    }

    int touchIn(ByteKeys table, int fromRun, int toRun) {
        return table.touch(hashes, fromRun, toRun);
    }

    /** The number that a table has for a run's key, or -1. */
    int findIn(ByteKeys table, int run) {
        return table.find(hashes[run], keys.bytes(), starts[run], length(run));
    }
}
