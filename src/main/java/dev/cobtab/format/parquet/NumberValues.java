package dev.cobtab.format.parquet;

import dev.cobtab.format.parquet.encoding.DeltaDecoder;
import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.format.parquet.encoding.Plain;
import dev.cobtab.table.ColumnType.Kind;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes whole numbers, or the bits of doubles, into a vector's longs. */
final class NumberValues extends PageValues {
    private static final long[] NONE = {};

    private final long least;
    private final long greatest;
    private long[] dictionary = NONE;
    private @Nullable DeltaDecoder deltas;

    /** The bounds are those of the column's type. */
    NumberValues(ParquetColumn column, long least, long greatest) {
        super(column);
        this.least = least;
        this.greatest = greatest;
    }

    static long[] longsOf(Vector vector) {
        return vector instanceof DecimalVector decimals ? decimals.values() : ((TimeVector) vector).values();
    }

    @Override
    void readDictionary(PageBytes body, int entries) {
        dictionary = new long[entries];
        Plain.readNumbers(body, column.width(), dictionary, 0, entries);
        known.add(dictionary, 0, entries);
    }

    @Override
    void start(PageBytes body, int rows, Encoding encoding) {
        deltas = null;
        super.start(body, rows, encoding);
    }

    @Override
    void startDeltas(PageBytes body, int rows, Encoding encoding) {
        if (encoding != Encoding.DELTA_BINARY_PACKED || column.kind() == Kind.DOUBLE) {
            throw unknown(encoding);
        }
        deltas = new DeltaDecoder(body, column.width());
    }

    @Override
    boolean readValues(Vector out, int from, int to, Extent extent) {
        long[] numbers = longsOf(out);
        if (deltas == null) {
            Plain.readNumbers(plain, column.width(), numbers, from, to);
        } else {
            deltas.read(numbers, from, to);
        }
        extent.add(numbers, from, to);
        return fits(extent);
    }

    @Override
    boolean readEntries(long[] places, Vector out, int from, int to, Extent extent) {
        long[] numbers = longsOf(out);
        lookUp(dictionary, places, numbers, from, to);
        if (!extent.covers(known)) {
            extent.add(numbers, from, to);
        }
        return fits(extent);
    }

    private static void lookUp(long[] entries, long[] places, long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = entries[(int) places[i - from]];
        }
    }

    private boolean fits(Extent extent) {
        return extent.low() >= least && extent.high() <= greatest;
    }

    @Override
    void spread(Vector out, int from, int found, long[] present, int count) {
        long[] numbers = longsOf(out);
        for (int i = count - 1; found > 0; i--) {
            numbers[from + i] = numbers[from + found - 1];
            found -= (int) present[i];
        }
    }
}
