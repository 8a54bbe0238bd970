package dev.cobtab.kernel;

import java.util.List;

/**
 * Prints a part of a row. Cells are records with no state, so threads share them.
 */
interface Cell {
    /**
     * A cell in its place in a row.
     *
     * @param kind equal only for cells that print alike
     */
    record Placed(Cell cell, int offset, int column, List<Object> kind) {
        Placed(Cell cell) {
            this(cell, 0, 0, List.of());
        }
    }

    /** Prints a column from the bytes at {@code start}, and returns where its text ends. */
    int print(byte[] data, int start, byte[] out, int at, Strip strip, int column);

    /** Whether its code is no more than a call's, so that compiling it apart would gain nothing. */
    default boolean isSlight() {
        return false;
    }
}
