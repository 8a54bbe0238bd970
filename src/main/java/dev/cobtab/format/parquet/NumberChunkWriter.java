package dev.cobtab.format.parquet;

import dev.cobtab.format.parquet.encoding.DeltaEncoder;
import dev.cobtab.format.parquet.encoding.NumberDictionary;
import dev.cobtab.format.parquet.encoding.PackedBits;
import dev.cobtab.format.parquet.encoding.Plain;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.ColumnType.Kind;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** Writes the types that a long holds. Without a dictionary, whole numbers are deltas unless they are smaller plain. */
final class NumberChunkWriter extends ChunkWriter {
    /** So many of a chunk's first values are compressed both ways. */
    private static final int SAMPLE = 2048;
    /** Deltas are several times quicker to compress and to read, so they may be this much larger. */
    private static final double DELTA_ALLOWANCE = 1.04;

    private NumberDictionary dictionary = new NumberDictionary();
    private long[] page = {};
    private boolean hasSampled;
    private boolean prefersDeltas;

    NumberChunkWriter(PackedChunk packed, boolean triesDictionary) {
        super(packed, triesDictionary);
    }

    @Override
    void addValues(Vector vector, int from, int to, int count) {
        long[] numbers;
        if (count == to - from && column.kind() != Kind.DOUBLE) {
            numbers = NumberValues.longsOf(vector);
        } else {
            numbers = present(vector, from, to);
            from = 0;
        }
        if (usesDictionary()) {
            dictionary.identify(numbers, from, from + count, ids, values);
            return;
        }
        if (page.length < values + count) {
            page = Arrays.copyOf(page, Math.min(2 * values, PAGE_BYTES / Long.BYTES) + count);
        }
        System.arraycopy(numbers, from, page, values, count);
    }

    /** The values of the rows that have them, with doubles as their bits. */
    private static long[] present(Vector vector, int from, int to) {
        long[] out = Scratch.get().numbers;
        int count = 0;
        if (vector instanceof DoubleVector doubles) {
            for (int row = from; row < to; row++) {
                out[count] = Double.doubleToLongBits(doubles.values()[row]);
                count += vector.isNull(row) ? 0 : 1;
            }
        } else {
            long[] numbers = NumberValues.longsOf(vector);
            for (int row = from; row < to; row++) {
                out[count] = numbers[row];
                count += vector.isNull(row) ? 0 : 1;
            }
        }
        return out;
    }

    @Override
    int openBytes() {
        return Long.BYTES * values;
    }

    @Override
    Encoding writeValues(ByteRun body) throws IOException {
        Extent range = new Extent(column);
        range.add(page, 0, values);
        extent.add(range);
        boolean asDeltas = values > 0 && suitsDeltas(range) && prefersDeltas();
        if (asDeltas) {
            DeltaEncoder.write(page, values, body);
        } else {
            Plain.writeNumbers(page, values, column.width(), body);
        }
        // A page that was meant for ids has many more rows than those after it.
        page = page.length > 2 * PAGE_BYTES / Long.BYTES ? new long[0] : page;
        return asDeltas ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN;
    }

    private boolean suitsDeltas(Extent range) {
        return column.kind() != Kind.DOUBLE && DeltaEncoder.suits(range.low(), range.high(), column.width());
    }

    private boolean prefersDeltas() throws IOException {
        if (!hasSampled) {
            int count = Math.min(values, SAMPLE);
            ByteRun sample = new ByteRun();
            Plain.writeNumbers(page, count, column.width(), sample);
            int plainSize = packed.compress(sample).length();
            sample.setLength(0);
            DeltaEncoder.write(page, count, sample);
            prefersDeltas = packed.compress(sample).length() <= DELTA_ALLOWANCE * plainSize;
            hasSampled = true;
        }
        return prefersDeltas;
    }

    @Override
    int entries() {
        return dictionary.size();
    }

    @Override
    long entryBytes() {
        return (long) column.width() * entries();
    }

    @Override
    boolean dictionaryPays(int idBits) {
        Extent range = new Extent(column);
        range.add(dictionary.entries(), 0, entries());
        long bits = Math.min(8 * column.width(), PackedBits.width(range.high() - range.low()) + 1);
        // An entry is compressed to about its digits and one byte more.
        return entries() * Math.min(8L * column.width(), bits + 8) + (long) values * idBits < values * bits;
    }

    @Override
    void writeDictionary(ByteRun body) {
        extent.add(dictionary.entries(), 0, entries());
        Plain.writeNumbers(dictionary.entries(), entries(), column.width(), body);
    }

    @Override
    void replaceIds() {
        long[] entries = dictionary.entries();
        page = new long[values];
        for (int i = 0; i < values; i++) {
            page[i] = entries[ids[i]];
        }
    }

    @Override
    void clearDictionary(boolean keepsRoom) {
        dictionary = keepsRoom ? dictionary.emptied() : new NumberDictionary();
    }

    @Override
    void clearPage(long chunkRows) {
        hasSampled = false;
        page = page.length > 2 * chunkRows ? new long[0] : page;
    }

    @Override
    long valueBytes() {
        return (usesDictionary() ? dictionary.heldBytes() : 0) + (long) Long.BYTES * page.length;
    }
}
