package dev.cobtab.table;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** The columns that place a decoded table's row: its generated key, and then its column IDs. They always come first. */
public final class GeneratedKeys {
    private GeneratedKeys() {}

    /** How many such columns a table has. */
    public static int width(Schema schema) {
        int width = 1;
        while (width < schema.columns().size() && schema.columns().get(width).role() == Column.Role.COLUMN_ID) {
            width++;
        }
        return width;
    }

    public static long get(Batch rows, int column, int row) {
        return ((DecimalVector) rows.column(column)).values()[row];
    }

    /** Null column IDs, which only the rows shape has, come last. */
    public static int compare(Batch a, int aRow, Batch b, int bRow, int width) {
        for (int column = 0; column < width; column++) {
            int order = Long.compare(orderOf(a, column, aRow), orderOf(b, column, bRow));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    public static boolean areInOrder(Batch rows, int width) {
        long[] keys = ((DecimalVector) rows.column(0)).values();
        long[] ids = ((DecimalVector) rows.column(width - 1)).values();
        boolean plain = width == 2 && !rows.column(1).mayHaveNulls();
        for (int row = 1; row < rows.rows(); row++) {
            boolean surely =
                    plain && (keys[row] > keys[row - 1] || (keys[row] == keys[row - 1] && ids[row] > ids[row - 1]));
            if (!surely && compare(rows, row - 1, rows, row, width) > 0) {
                return false;
            }
        }
        return true;
    }

    private static long orderOf(Batch rows, int column, int row) {
        return rows.column(column).isNull(row) ? Long.MAX_VALUE : get(rows, column, row);
    }

    public static String describe(Schema schema, Batch rows, int row) {
        return IntStream.range(0, width(schema))
                .mapToObj(column -> schema.columns().get(column).name() + " "
                        + (rows.column(column).isNull(row)
                                ? "null"
                                : rows.column(column).text(row)))
                .collect(joining(", "));
    }
}
