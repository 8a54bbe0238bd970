package dev.cobtab.format.text;

import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;

/** Reads cells that are spelled as cobtab spells numbers: a minus or none, up to 16 digits, and every place. */
final class CsvNumbers {
    private static final long ZEROS = '0' * Bytes.EACH;

    /** For each count of digits, the bytes that they take at the end of a word; and in the word before that. */
    private static final long[] LOW_WORD = new long[32];

    private static final long[] HIGH_WORD = new long[32];

    static {
        for (int count = 1; count <= 16; count++) {
            LOW_WORD[count] = ~Bytes.lowBytes(Math.max(0, 8 - count));
            HIGH_WORD[count] = ~Bytes.lowBytes(16 - count);
        }
    }

    private final CsvCells cells;
    private final byte mark;

    CsvNumbers(CsvCells cells, byte mark) {
        this.cells = cells;
        this.mark = mark;
    }

    /** Returns the first row that is spelled in another way, or does not fit. Each loop is cheaper than the next. */
    int read(byte[] text, int column, int from, int to, DecimalVector out) {
        ColumnType type = out.type();
        if (!type.hasFixedScale() || type.scale() > 8) {
            return from;
        }
        long limit = Decimals.power(Math.min(type.size(), 16));
        int row = type.scale() == 0 ? readShortWhole(text, column, from, to, out.values(), limit) : from;
        return row < to ? readLong(text, column, row, to, out.values(), limit, type.scale()) : row;
    }

    private int readShortWhole(byte[] text, int column, int from, int to, long[] values, long limit) {
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        for (int row = from, index = from * stride + column; row < to; row++, index += stride) {
            int start = bounds[index] + 1;
            int end = bounds[index + 1];
            int minus = Bytes.oneIf(text[start], '-');
            int spare = 8 - (end - start - minus);
            long digits = (Bytes.load(text, end - 8) ^ ZEROS) & -1L << (8 * spare);
            long value = Bytes.fromSpelledDigits(digits);
            if ((Bytes.notDigits(digits) | (spare & ~7)) != 0 || value >= limit) {
                return row;
            }
            values[row] = (value ^ -minus) + minus;
        }
        return to;
    }

    private int readLong(byte[] text, int column, int from, int to, long[] values, long limit, int scale) {
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        int point = Math.min(1, scale);
        long places = LOW_WORD[scale];
        long pointByte = scale == 0 ? 0 : places & ~(places << 8);
        long marks = mark * Bytes.EACH;
        for (int row = from, index = from * stride + column; row < to; row++, index += stride) {
            int start = bounds[index] + 1;
            int end = bounds[index + 1];
            int minus = Bytes.oneIf(text[start], '-');
            int count = end - start - minus - point;
            // The whole digits are read from a byte earlier, which closes up the point.
            long earlier = Bytes.load(text, end - 8 - point);
            long low = (((Bytes.load(text, end - 8) & places) | (earlier & ~places)) ^ ZEROS) & LOW_WORD[count & 31];
            long high = (Bytes.load(text, end - 16 - point) ^ ZEROS) & HIGH_WORD[count & 31];
            long value = Bytes.fromSpelledDigits(high) * 100_000_000 + Bytes.fromSpelledDigits(low);
            long wrong = Bytes.notDigits(low) | Bytes.notDigits(high) | ((earlier ^ marks) & pointByte);
            if (wrong != 0 || (count - scale - 1 | 16 - count) < 0 || value >= limit) {
                return row;
            }
            values[row] = (value ^ -minus) + minus;
        }
        return to;
    }
}
