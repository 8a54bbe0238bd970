package dev.cobtab.format.parquet;

import dev.cobtab.format.parquet.encoding.HybridEncoder;
import dev.cobtab.format.parquet.encoding.PackedBits;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.format.Encoding;

/**
 * Cuts one column into pages, for one row group after another. A chunk starts with a dictionary, which it keeps if that makes the first page
 * smaller, and then uses until it is full.
 */
abstract sealed class ChunkWriter permits NumberChunkWriter, StringChunkWriter {
    /** The size of a page's values before they are encoded. */
    static final int PAGE_BYTES = 64 << 10;

    private static final int PAGE_ROWS = 1 << 16;
    /** A larger dictionary gains little and misses the processor's cache. It may pass this by the rows of one slice. */
    private static final int MOST_ENTRIES = (1 << 15) - Scratch.ROWS;

    private static final int LARGEST_DICTIONARY = 4 << 20;
    /** A column whose dictionary did not pay, or did not last, goes without one for so many row groups. */
    private static final int PLAIN_GROUPS = 15;

    private static final char[] NO_IDS = {};

    final ParquetColumn column;
    PackedChunk packed;
    Extent extent;
    /** The open page's places in the dictionary, while that is in use. */
    char[] ids = NO_IDS;
    /** How many of the open page's rows have values. */
    int values;

    private final BitSet nulls = new BitSet(0);
    private boolean usesDictionary;
    private int plainGroupsLeft;
    private int rows;

    ChunkWriter(PackedChunk packed, boolean triesDictionary) {
        this.packed = packed;
        column = packed.column;
        extent = new Extent(column);
        usesDictionary = triesDictionary;
        plainGroupsLeft = triesDictionary ? 0 : Integer.MAX_VALUE;
    }

    /** Adds to the open page those of up to {@link Scratch#ROWS} rows that have values, which are {@code count}. */
    abstract void addValues(Vector vector, int from, int to, int count);

    /** The bytes that the open page's values take, unless they are ids. */
    abstract int openBytes();

    /** Writes and forgets those values. */
    abstract Encoding writeValues(ByteRun body) throws IOException;

    abstract int entries();

    abstract long entryBytes();

    /** Whether the open page is likely to be smaller as ids of so many bits, with the dictionary. */
    abstract boolean dictionaryPays(int idBits);

    /** Writes the dictionary's entries. */
    abstract void writeDictionary(ByteRun body);

    /** @param keepsRoom whether its arrays are kept for the next chunk */
    abstract void clearDictionary(boolean keepsRoom);

    /** Gets ready for the next chunk, and lets go of any array that is large for one of so many rows. */
    abstract void clearPage(long chunkRows);

    /** Makes the open page hold the values that its ids stand for. */
    abstract void replaceIds();

    /** The memory that the dictionary and the open page's values take. */
    abstract long valueBytes();

    final boolean usesDictionary() {
        return usesDictionary;
    }

    final long heldBytes() {
        return packed.size() + valueBytes() + (long) Character.BYTES * ids.length + nulls.size() / 8;
    }

    final void add(Vector vector, int count) throws IOException {
        for (int from = 0; from < count; from += Scratch.ROWS) {
            int to = Math.min(count, from + Scratch.ROWS);
            int present = to - from - (vector.mayHaveNulls() ? markNulls(vector, from, to) : 0);
            // The encoder pads the ids to a multiple of eight.
            if (usesDictionary && ids.length < values + present + 8) {
                ids = Arrays.copyOf(ids, Math.min(2 * values, PAGE_ROWS) + present + 8);
            }
            addValues(vector, from, to, present);
            values += present;
            rows += to - from;
            if (rows >= PAGE_ROWS || (usesDictionary ? isDictionaryFull() : openBytes() >= PAGE_BYTES)) {
                closePage();
            }
        }
    }

    private int markNulls(Vector vector, int from, int to) {
        int count = 0;
        for (int row = vector.nextNull(from, to); row < to; row = vector.nextNull(row + 1, to)) {
            nulls.set(rows + row - from);
            count++;
        }
        return count;
    }

    private boolean isDictionaryFull() {
        return entries() >= MOST_ENTRIES || entryBytes() >= LARGEST_DICTIONARY;
    }

    private void closePage() throws IOException {
        int idBits = usesDictionary ? PackedBits.width(Math.max(1, entries() - 1)) : 0;
        if (usesDictionary && packed.size() == 0 && (values == 0 || !dictionaryPays(idBits))) {
            replaceIds();
            endIds();
        }
        ByteRun body = Scratch.get().body();
        if (column.isOptional()) {
            HybridEncoder.writeLevels(nulls, rows, body);
        }
        Encoding encoding = Encoding.RLE_DICTIONARY;
        if (usesDictionary) {
            HybridEncoder.writeIds(ids, values, idBits, body);
        } else {
            encoding = writeValues(body);
        }
        packed.addData(body, rows, encoding);
        extent.nulls += rows - values;
        nulls.clear();
        rows = 0;
        values = 0;
        if (usesDictionary && isDictionaryFull()) {
            closeDictionary();
            endIds();
        }
    }

    private void closeDictionary() throws IOException {
        ByteRun body = Scratch.get().body();
        writeDictionary(body);
        packed.addDictionary(body, entries());
    }

    private void endIds() {
        usesDictionary = false;
        ids = NO_IDS;
        clearDictionary(false);
    }

    /** Returns the chunk, which has at least one row, and starts the next. */
    final PackedChunk finish() throws IOException {
        if (rows > 0) {
            closePage();
        }
        if (usesDictionary) {
            closeDictionary();
            clearDictionary(true);
        }
        PackedChunk done = packed;
        done.setStatistics(extent.statistics());
        packed = done.next();
        extent = new Extent(column);
        if (plainGroupsLeft > 0) {
            plainGroupsLeft--;
        } else if (done.hasPagesOfValues()) {
            plainGroupsLeft = PLAIN_GROUPS;
        }
        usesDictionary = plainGroupsLeft == 0;
        ids = ids.length > 2 * done.rows() ? NO_IDS : ids;
        clearPage(usesDictionary ? 0 : done.rows());
        return done;
    }
}
