package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Utf8;
import dev.cobtab.table.Vector;
import java.util.Arrays;

/** Reads a piece that is a regular grid straight from its bytes, a column at a time. One thread uses it. */
final class CsvColumns {
    private final CsvShape shape;
    private final CsvValues values;
    private final CsvCells cells;
    private final byte[] nullText;
    private final boolean excel;
    private final TextVector cell = (TextVector) ColumnType.TEXT.newVector();

    private final CsvNumbers plainNumbers;
    private final boolean nullIsNoNumber;

    private byte[] text = {};

    CsvColumns(CsvShape shape, CsvValues values) {
        this.shape = shape;
        this.values = values;
        cells = new CsvCells(shape.options().delimiter(), shape.cells());
        nullText = shape.options().nullText().getBytes(UTF_8);
        excel = shape.options().style() == CsvOptions.Style.EXCEL;
        plainNumbers = new CsvNumbers(cells, values.decimalMark());
        nullIsNoNumber = shape.options().nullText().chars().noneMatch(Character::isDigit);
    }

    /** Fills a batch, and returns the piece's lines; or -1 if the piece is irregular, or has a blank row or a bad value. */
    long read(String file, CsvPiece piece, Batch batch) {
        text = piece.bytes;
        if (shape.options().delimiter() > Byte.MAX_VALUE || !cells.find(piece) || !areAllRowsData(batch.width())) {
            return -1;
        }
        int rows = cells.rows();
        batch.reset(rows);
        batch.setRows(rows);
        try {
            for (int column = 0; column < batch.width(); column++) {
                readColumn(column, batch.column(column), rows);
            }
        } catch (BadValue wrong) {
            return -1;
        }
        batch.setOrigin(0, file, 1, 1);
        int breaks = 0;
        for (int row : cells.brokenRows()) {
            breaks++;
            batch.setOrigin(row + 1, file, row + 2, row + 2 + breaks);
        }
        return (long) rows + breaks;
    }

    /** Whether no row may be blank, and none has a cell past the header's. */
    private boolean areAllRowsData(int width) {
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        for (int row = 0; row < cells.rows() && !shape.exact(); row++) {
            int last = row * stride + stride - 1;
            int extra = stride - 1 - width;
            if (bounds[last] - bounds[last - extra] != extra || mayBeBlank(bounds[row * stride] + 1, bounds[last])) {
                return false;
            }
        }
        return true;
    }

    /** Every blank beyond ASCII starts with a byte from E1 to E3. */
    private boolean mayBeBlank(int from, int to) {
        for (int at = from; at < to; at++) {
            int b = text[at] & 0xFF;
            boolean visibleAscii =
                    b > ' ' && b < 0x80 && b != '"' && b != shape.options().delimiter();
            if (visibleAscii || (b >= 0xC0 && (b < 0xE1 || b > 0xE3))) {
                return false;
            }
        }
        return true;
    }

    private void readColumn(int column, Vector out, int rows) {
        boolean asItStands = nullText.length == 0 && !excel && !cells.hasDoubledQuotes();
        if (asItStands && out instanceof TextVector texts && texts.type().size() == 0) {
            readInPlace(column, rows, texts);
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (out instanceof TextVector texts) {
                row = readTexts(column, row, rows, texts);
            } else if (out instanceof DecimalVector numbers && nullIsNoNumber) {
                row = plainNumbers.read(text, column, row, rows, numbers);
            }
            if (row < rows) {
                readAny(column, row, out);
            }
        }
    }

    private void readInPlace(int column, int rows, TextVector out) {
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        int[] starts = out.starts();
        int[] lengths = out.lengths();
        out.pointInto(text);
        for (int row = 0, index = column; row < rows; row++, index += stride) {
            int start = bounds[index] + 1;
            int quotes = Bytes.oneIf(text[start], '"');
            starts[row] = start + quotes;
            lengths[row] = bounds[index + 1] - start - 2 * quotes;
            if (bounds[index + 1] == start) {
                out.setNull(row);
            }
        }
    }

    /** Returns the first row that may be null or too long, or has a character to leave out. */
    private int readTexts(int column, int from, int to, TextVector out) {
        byte[] in = text;
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        int[] starts = out.starts();
        int[] lengths = out.lengths();
        int most = out.type().size() > 0 ? out.type().size() : Integer.MAX_VALUE;
        int careful = cells.hasDoubledQuotes() ? 1 : 0;
        byte[] bytes = out.bytes();
        int used = out.used();
        int row = from;
        for (int index = from * stride + column; row < to; row++, index += stride) {
            int start = bounds[index] + 1;
            int quotes = Bytes.oneIf(in[start], '"');
            int length = bounds[index + 1] - start;
            if (length == nullText.length || (quotes & careful) != 0 || (excel && in[start + quotes] == '\'')) {
                break;
            }
            length -= 2 * quotes;
            boolean tooLong = length > most && Utf8.characters(in, start + quotes, length) > most;
            if (tooLong || used + length > bytes.length - 16) {
                break;
            }
            Bytes.copy(in, start + quotes, bytes, used, length);
            starts[row] = used;
            lengths[row] = length;
            used += length;
        }
        out.setUsed(used);
        return row;
    }

    private void readAny(int column, int row, Vector out) {
        int index = row * cells.stride() + column;
        int start = cells.bounds()[index] + 1;
        int end = cells.bounds()[index + 1];
        boolean quoted = text[start] == '"';
        if (!quoted && Arrays.equals(text, start, end, nullText, 0, nullText.length)) {
            out.setNull(row);
            return;
        }
        cell.reset(1);
        if (quoted) {
            unquote(start + 1, end - 1);
        } else {
            cell.pointInto(text);
            cell.starts()[0] = start;
            cell.lengths()[0] = end - start;
        }
        values.set(cell, column, out, row);
    }

    private void unquote(int from, int to) {
        byte[] out = cell.room(to - from);
        int length = 0;
        for (int at = from; at < to; at += text[at] == '"' ? 2 : 1) {
            out[length++] = text[at];
        }
        cell.close(0, length);
    }
}
