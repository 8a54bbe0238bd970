package dev.cobtab.format.parquet;

import dev.cobtab.format.StoredDecimals;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * One column's values in Parquet's plain encoding, with their statistics. A vector is already close to that encoding, so
 * this is one loop over it, where the library's column writer would make several calls for each value.
 */
final class ParquetPage {
    private final PrimitiveType type;
    private final ColumnType stored;
    private final ByteRun values = new ByteRun();
    private final BitSet nulls = new BitSet();
    private Statistics<?> statistics;
    private int rows;

    ParquetPage(PrimitiveType type, ColumnType declared) {
        this.type = type;
        stored = StoredDecimals.of(declared);
        statistics = Statistics.createStats(type);
    }

    Statistics<?> statistics() {
        return statistics;
    }

    int bytes() {
        return values.length();
    }

    void clear() {
        values.setLength(0);
        nulls.clear();
        statistics = Statistics.createStats(type);
        rows = 0;
    }

    void append(ParquetPage other) {
        values.write(other.values.bytes(), 0, other.values.length());
        for (int row = other.nulls.nextSetBit(0); row >= 0; row = other.nulls.nextSetBit(row + 1)) {
            nulls.set(rows + row);
        }
        statistics.mergeStatistics(other.statistics);
        rows += other.rows;
    }

    /** @throws BadValue if a decimal of no fixed scale does not fit the type that it is stored as */
    void set(Vector column, int count) {
        clear();
        rows = count;
        Extremes extremes = new Extremes();
        for (int from = 0; from < count; from++) {
            int to = column.nextNull(from, count);
            if (from < to) {
                encode(column, from, to, extremes);
            }
            if (to < count) {
                nulls.set(to);
                statistics.incrementNumNulls();
            }
            from = to;
        }
        if (values.length() > 0) {
            extremes.addTo(column);
        }
    }

    /** The least and greatest values: numbers, or for text the rows that hold them. */
    private final class Extremes {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;

        void addTo(Vector column) {
            for (long value : new long[] {least, greatest}) {
                switch (type.getPrimitiveTypeName()) {
                    case INT32 -> statistics.updateStats((int) value);
                    case INT64 -> statistics.updateStats(value);
                    case BINARY -> {
                        TextVector text = (TextVector) column;
                        statistics.updateStats(bound(text, (int) value));
                    }
                    default -> {}
                }
            }
        }
    }

    /** Statistics keep copies, so of a long text they get only more whole characters than the footer will hold. */
    private static Binary bound(TextVector text, int row) {
        int start = text.starts()[row];
        int length = Math.min(text.lengths()[row], 2 * ParquetFooter.STATISTICS_BYTES);
        while (length < text.lengths()[row] && (text.bytes()[start + length] & 0xC0) == 0x80) {
            length++;
        }
        return Binary.fromReusedByteArray(text.bytes(), start, length);
    }

    private void encode(Vector column, int from, int to, Extremes extremes) {
        switch (type.getPrimitiveTypeName()) {
            case INT32, INT64 ->
                encodeWhole(
                        column instanceof DecimalVector decimals ? decimals.values() : ((TimeVector) column).values(),
                        from,
                        to,
                        extremes);
            case BINARY -> encodeText((TextVector) column, from, to, extremes);
            case DOUBLE -> {
                for (int row = from; row < to; row++) {
                    values.writeLong(Double.doubleToLongBits(((DoubleVector) column).values()[row]));
                    statistics.updateStats(((DoubleVector) column).values()[row]);
                }
            }
            default -> encodeWide((DecimalVector) column, from, to);
        }
    }

    private void encodeWhole(long[] numbers, int from, int to, Extremes extremes) {
        int width = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT32 ? 4 : 8;
        byte[] out = values.room(width * (to - from));
        int at = values.length();
        long least = extremes.least;
        long greatest = extremes.greatest;
        for (int row = from; row < to; row++, at += width) {
            Bytes.store(out, at, numbers[row]);
            least = Math.min(least, numbers[row]);
            greatest = Math.max(greatest, numbers[row]);
        }
        values.setLength(at);
        extremes.least = least;
        extremes.greatest = greatest;
    }

    private void encodeText(TextVector text, int from, int to, Extremes extremes) {
        int least = extremes.greatest < 0 ? from : (int) extremes.least;
        int greatest = extremes.greatest < 0 ? from : (int) extremes.greatest;
        long low = prefix(text, least);
        long high = prefix(text, greatest);
        for (int row = from; row < to; row++) {
            int length = text.lengths()[row];
            byte[] out = values.room(length + 4);
            int at = values.length();
            Bytes.store(out, at, length);
            Bytes.store(out, at + 4, Bytes.load(text.bytes(), text.starts()[row]));
            if (length > 8) {
                System.arraycopy(text.bytes(), text.starts()[row], out, at + 4, length);
            }
            values.setLength(at + 4 + length);
            long prefix = prefix(text, row);
            if (prefix <= low && text.compare(row, text, least) < 0) {
                least = row;
                low = prefix;
            } else if (prefix >= high && text.compare(row, text, greatest) > 0) {
                greatest = row;
                high = prefix;
            }
        }
        extremes.least = least;
        extremes.greatest = greatest;
    }

    /** The first eight bytes as a number in the text's own order, which settles nearly every comparison. */
    private static long prefix(TextVector text, int row) {
        return Long.reverseBytes(Bytes.load(text.bytes(), text.starts()[row]) & Bytes.lowBytes(text.lengths()[row]))
                ^ Long.MIN_VALUE;
    }

    private void encodeWide(DecimalVector decimals, int from, int to) {
        int least = from;
        int greatest = from;
        int start = values.length();
        for (int row = from; row < to; row++) {
            long low = Decimals.shift(
                    decimals.values()[row],
                    stored.scale() < decimals.scale(row) ? Integer.MAX_VALUE : stored.scale() - decimals.scale(row));
            long high = low >> 63;
            if (low == DecimalVector.WIDE) {
                BigInteger unscaled =
                        Decimals.fit(decimals.decimal(row), stored).unscaledValue();
                low = unscaled.longValue();
                high = unscaled.shiftRight(64).longValue();
            }
            values.writeLong(Long.reverseBytes(high));
            values.writeLong(Long.reverseBytes(low));
            least = compareWide(start, row - from, least - from) < 0 ? row : least;
            greatest = compareWide(start, row - from, greatest - from) > 0 ? row : greatest;
        }
        for (int row : new int[] {least, greatest}) {
            statistics.updateStats(Binary.fromReusedByteArray(
                    values.bytes(), start + ParquetColumns.WIDE_BYTES * (row - from), ParquetColumns.WIDE_BYTES));
        }
    }

    private int compareWide(int start, int a, int b) {
        int x = start + ParquetColumns.WIDE_BYTES * a;
        int y = start + ParquetColumns.WIDE_BYTES * b;
        int high = Long.compare(Bytes.loadBefore(values.bytes(), x + 8), Bytes.loadBefore(values.bytes(), y + 8));
        return high != 0
                ? high
                : Long.compareUnsigned(
                        Bytes.loadBefore(values.bytes(), x + 16), Bytes.loadBefore(values.bytes(), y + 16));
    }

    /** Writes the page's body: which rows have values, as one run or one bit each, and then the values. */
    void writeTo(ByteRun page) {
        page.setLength(0);
        if (type.getRepetition() == Type.Repetition.OPTIONAL) {
            BitSet present = new BitSet();
            present.set(0, nulls.isEmpty() ? 1 : rows);
            present.xor(nulls);
            byte[] levels = Arrays.copyOf(present.toByteArray(), nulls.isEmpty() ? 1 : (rows + 7) / 8);
            int header = nulls.isEmpty() ? rows << 1 : (levels.length << 1) | 1;
            page.writeInt((31 - Integer.numberOfLeadingZeros(header)) / 7 + 1 + levels.length);
            for (; header > 0x7F; header >>>= 7) {
                page.write(header | 0x80);
            }
            page.write(header);
            page.write(levels);
        }
        page.write(values.bytes(), 0, values.length());
    }
}
