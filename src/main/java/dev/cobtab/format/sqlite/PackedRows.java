package dev.cobtab.format.sqlite;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.StringJoiner;

/**
 * A batch as the parameters of inserts. The driver binds a number much faster than a text, so all of a
 * statement's texts go in one blob, and each value is a number that says where to cut it out.
 */
public final class PackedRows {
    /** No value has these bits: they are 19 digits as a number, a length of 4 GB as a text, and NaN as a double. */
    private static final long NULL = Long.MAX_VALUE;

    private final boolean[] isText;
    private final boolean[] isDouble;
    private final ByteRun texts = new ByteRun();

    /** Where each row's texts start. */
    private int[] starts = {0};

    /** Row by row: a whole number, a double's bits, or a text's start in the upper half and its length in the lower. */
    private long[] cells = {};

    private int rows;

    /** @param isText for each column, whether it is stored as text. The others have doubles or whole numbers */
    public PackedRows(boolean[] isText) {
        this.isText = isText;
        isDouble = new boolean[isText.length];
    }

    /** The query that gives so many rows, in a database whose encoding is UTF-8. */
    public String query(int count) {
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < isText.length; i++) {
            String cell = "column" + (i + 1);
            values.add(isText[i] ? "CAST(substr(?1, " + cell + " >> 32, " + cell + " & 0xFFFFFFFF) AS TEXT)" : cell);
        }
        String row = "(" + String.join(",", Collections.nCopies(isText.length, "?")) + ")";
        // The blob is named first, so that the cells count from 2 even where no column is text.
        return "WITH texts AS (SELECT ?1) SELECT " + values + " FROM (VALUES "
                + String.join(",", Collections.nCopies(count, row)) + ")";
    }

    /** Becomes the rows of these columns, of which those that are stored as text are spelled already. */
    public void pack(Vector[] columns, int count) {
        rows = count;
        if (starts.length <= rows) {
            starts = new int[rows + rows / 4 + 1];
            cells = new long[Math.multiplyExact(starts.length, columns.length)];
        }
        Arrays.fill(starts, 0, rows + 1, 0);
        for (Vector column : columns) {
            if (column instanceof TextVector text) {
                addLengths(text.lengths());
            }
        }
        // The entry after each row's starts where the row does, and reaches its end as the columns are copied.
        int total = 0;
        for (int row = 1; row <= rows; row++) {
            int length = starts[row];
            starts[row] = total;
            total = Math.addExact(total, length);
        }
        texts.room(total);
        for (int i = 0; i < columns.length; i++) {
            packColumn(columns[i], i);
        }
    }

    private void addLengths(int[] lengths) {
        for (int row = 0; row < rows; row++) {
            starts[row + 1] += lengths[row];
        }
    }

    private void packColumn(Vector values, int column) {
        int width = isText.length;
        isDouble[column] = values instanceof DoubleVector;
        if (values instanceof TextVector text) {
            packTexts(text, column);
        } else if (values instanceof DoubleVector floats) {
            for (int row = 0; row < rows; row++) {
                cells[row * width + column] = Double.doubleToRawLongBits(floats.values()[row]);
            }
        } else {
            long[] numbers = ((DecimalVector) values).values();
            for (int row = 0; row < rows; row++) {
                cells[row * width + column] = numbers[row];
            }
        }
        for (int row = values.nextNull(0, rows); row < rows; row = values.nextNull(row + 1, rows)) {
            cells[row * width + column] = NULL;
        }
    }

    private void packTexts(TextVector text, int column) {
        for (int row = 0; row < rows; row++) {
            int at = starts[row + 1];
            int length = text.lengths()[row];
            System.arraycopy(text.bytes(), text.starts()[row], texts.bytes(), at, length);
            cells[row * isText.length + column] = (long) at << 32 | length;
            starts[row + 1] = at + length;
        }
    }

    /** Sets the parameters of the {@link #query} for {@code count} rows. */
    public void bind(PreparedStatement statement, int from, int count) throws SQLException {
        // One byte more, since any part of an empty blob is null.
        statement.setBytes(1, Arrays.copyOfRange(texts.bytes(), starts[from], starts[from + count] + 1));
        // SQL counts from 1, and from the start of this blob.
        long shift = (1L - starts[from]) << 32;
        for (int row = 0; row < count; row++) {
            bindRow(statement, 2 + row * isText.length, (from + row) * isText.length, shift);
        }
    }

    private void bindRow(PreparedStatement statement, int parameter, int first, long shift) throws SQLException {
        for (int i = 0; i < isText.length; i++) {
            long cell = cells[first + i];
            if (cell == NULL) {
                statement.setNull(parameter + i, Types.NULL);
            } else if (isDouble[i]) {
                statement.setDouble(parameter + i, Double.longBitsToDouble(cell));
            } else {
                statement.setLong(parameter + i, isText[i] ? cell + shift : cell);
            }
        }
    }
}
