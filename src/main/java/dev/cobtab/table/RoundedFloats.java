package dev.cobtab.table;

import java.util.stream.IntStream;

/** Gives one table's rows as a target of doubles holds them, without the last bits of hex floats. One thread uses it. */
public final class RoundedFloats {
    private final Batch rounded;
    private final Vector[] doubles;
    private final int[] allColumns;

    public RoundedFloats(Schema schema) {
        rounded = new Batch(schema);
        allColumns = IntStream.range(0, rounded.width()).toArray();
        doubles = IntStream.of(allColumns).mapToObj(rounded::column).toArray(Vector[]::new);
    }

    /** The result shares the other columns with the rows, and lasts until the next call. */
    public Batch of(Batch rows) {
        rounded.share(rows, allColumns);
        for (int column : allColumns) {
            if (rows.column(column) instanceof DoubleVector floats) {
                ((DoubleVector) doubles[column]).round(floats, rows.rows());
                rounded.setColumn(column, doubles[column]);
            }
        }
        return rounded;
    }
}
