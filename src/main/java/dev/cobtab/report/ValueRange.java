package dev.cobtab.report;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import dev.cobtab.table.sort.TextRank;

/** The least and the greatest value of a column. Tight loops pass over the rows that can be neither. */
final class ValueRange {
    private final Vector least;
    private final Vector greatest;
    private boolean empty = true;

    /** The values, or ranks of text, from the one to the other are known to be within the range. */
    private long low = Long.MAX_VALUE;

    private long high = Long.MIN_VALUE;

    ValueRange(ColumnType type) {
        least = type.newVector();
        greatest = type.newVector();
    }

    String least() {
        return least.text(0);
    }

    String greatest() {
        return greatest.text(0);
    }

    void add(Vector vector, int rows) {
        if (vector instanceof TextVector text) {
            addTexts(text, rows);
        } else if (vector instanceof TimeVector times) {
            addLongs(times, times.values(), rows);
        } else if (vector instanceof DecimalVector decimals && vector.type().hasFixedScale()) {
            addLongs(decimals, decimals.values(), rows);
            if (decimals.mayHaveWide()) {
                addWide(decimals, rows);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                offer(vector, row);
            }
        }
    }

    private void offer(Vector vector, int row) {
        if (vector.isNull(row)) {
            return;
        }
        if (empty || vector.compare(row, least, 0) < 0) {
            least.reset(1);
            least.copy(0, vector, row);
        }
        if (empty || vector.compare(row, greatest, 0) > 0) {
            greatest.reset(1);
            greatest.copy(0, vector, row);
        }
        empty = false;
    }

    private void addLongs(Vector vector, long[] values, int rows) {
        long lowest = low;
        long highest = high;
        int lowestRow = -1;
        int highestRow = -1;
        for (int row = 0; row < rows; row++) {
            long value = values[row];
            if (value < lowest && value != DecimalVector.WIDE && !vector.isNull(row)) {
                lowest = value;
                lowestRow = row;
            }
            if (value > highest && !vector.isNull(row)) {
                highest = value;
                highestRow = row;
            }
        }
        low = lowest;
        high = highest;
        offerBoth(vector, lowestRow, highestRow);
    }

    private void offerBoth(Vector vector, int lowestRow, int highestRow) {
        if (lowestRow >= 0) {
            offer(vector, lowestRow);
        }
        if (highestRow >= 0) {
            offer(vector, highestRow);
        }
    }

    private void addWide(DecimalVector decimals, int rows) {
        TextVector text = decimals.wide();
        int lowestRow = -1;
        int highestRow = -1;
        for (int row = 0; row < rows; row++) {
            if (decimals.values()[row] == DecimalVector.WIDE) {
                lowestRow = lowestRow < 0 || compareWide(text, row, lowestRow) < 0 ? row : lowestRow;
                highestRow = highestRow < 0 || compareWide(text, row, highestRow) > 0 ? row : highestRow;
            }
        }
        offerBoth(decimals, lowestRow, highestRow);
    }

    /** Numbers of one scale and sign are ordered by the length of their text, and then by its digits. */
    private static int compareWide(TextVector text, int row, int other) {
        int order = Integer.compare(signedLength(text, row), signedLength(text, other));
        return order != 0 ? order : Integer.signum(signedLength(text, row)) * text.compare(row, text, other);
    }

    private static int signedLength(TextVector text, int row) {
        return text.bytes()[text.starts()[row]] == '-' ? -text.lengths()[row] : text.lengths()[row];
    }

    private void addTexts(TextVector text, int rows) {
        for (int row = scanTexts(text, 0, rows); row < rows; row = scanTexts(text, row + 1, rows)) {
            offer(text, row);
            low = TextRank.of((TextVector) least, 0);
            high = TextRank.of((TextVector) greatest, 0);
            low += Long.signum(low & TextRank.PARTIAL);
            high -= Long.signum(high & TextRank.PARTIAL);
        }
    }

    private int scanTexts(TextVector text, int from, int to) {
        for (int row = from; row < to; row++) {
            long rank = TextRank.of(text, row);
            if ((rank < low || rank > high) && !text.isNull(row)) {
                return row;
            }
        }
        return to;
    }
}
