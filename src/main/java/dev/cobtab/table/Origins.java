package dev.cobtab.table;

import java.util.Arrays;

/** Each row's number and line in the file that it came from, held as runs in which both count up. */
final class Origins {
    private static final long NO_LINES = Long.MIN_VALUE;

    /** Empty for rows that did not come straight from a file. */
    String file = "";

    private int[] firstRows = {};

    /** For each run, what to add to a row's index. A file that has no lines has {@link #NO_LINES}. */
    private long[] numbers = {};

    private long[] lines = {};
    private int runs;

    long number(int row) {
        return numbers[runOf(row)] + row;
    }

    long line(int row) {
        long line = lines[runOf(row)];
        return line == NO_LINES ? 0 : line + row;
    }

    private int runOf(int row) {
        int found = runs == 1 ? 0 : Arrays.binarySearch(firstRows, 0, runs, row);
        return found < 0 ? -found - 2 : found;
    }

    /** Numbers the rows from this one on. A line of 0 is none. */
    void set(int row, long number, long line) {
        while (runs > 0 && firstRows[runs - 1] >= row) {
            runs--;
        }
        long lineStep = line == 0 ? NO_LINES : line - row;
        if (runs > 0 && numbers[runs - 1] == number - row && lines[runs - 1] == lineStep) {
            return;
        }
        if (runs == firstRows.length) {
            firstRows = Arrays.copyOf(firstRows, 2 * runs + 1);
            numbers = Arrays.copyOf(numbers, firstRows.length);
            lines = Arrays.copyOf(lines, firstRows.length);
        }
        firstRows[runs] = row;
        numbers[runs] = number - row;
        lines[runs++] = lineStep;
    }

    void shift(long rowsBefore, long linesBefore) {
        for (int run = 0; run < runs; run++) {
            numbers[run] += rowsBefore;
            lines[run] += lines[run] == NO_LINES ? 0 : linesBefore;
        }
    }

    /** Takes the origins of another's rows {@code from} up to {@code to}, for the rows from {@code row} on. */
    void copy(int row, Origins source, int from, int to) {
        file = source.file;
        for (int run = source.runOf(from); run < source.runs && source.firstRows[run] < to; run++) {
            int first = Math.max(from, source.firstRows[run]);
            set(row + first - from, source.number(first), source.line(first));
        }
    }
}
