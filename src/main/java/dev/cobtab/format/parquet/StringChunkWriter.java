package dev.cobtab.format.parquet;

import dev.cobtab.format.parquet.encoding.Plain;
import dev.cobtab.format.parquet.encoding.StringDictionary;
import dev.cobtab.format.parquet.encoding.Strings;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import org.apache.parquet.format.Encoding;

/** Writes text, or the bytes of wide decimals. */
final class StringChunkWriter extends ChunkWriter {
    /** About how many bits a codec takes for each byte of a string that it has seen before. */
    private static final int BITS_PER_REPEATED_BYTE = 3;
    /** A page's array is worth keeping if it has no more than this for each row of a chunk. */
    private static final int LIKELY_BYTES = 16;

    private StringDictionary dictionary = new StringDictionary();
    private ByteRun page = new ByteRun();

    StringChunkWriter(PackedChunk packed, boolean triesDictionary) {
        super(packed, triesDictionary);
    }

    @Override
    void addValues(Vector vector, int from, int to, int count) {
        Strings strings = Strings.of((TextVector) vector);
        if (count < to - from) {
            strings = present(vector, strings, from, to);
            from = 0;
        }
        if (usesDictionary()) {
            dictionary.identify(strings, from, from + count, ids, values, Scratch.get().keys);
        } else {
            extent.add(strings, from, from + count);
            Plain.writeStrings(strings, from, from + count, column.width(), page);
        }
    }

    private static Strings present(Vector vector, Strings all, int from, int to) {
        Scratch scratch = Scratch.get();
        int count = 0;
        for (int row = from; row < to; row++) {
            scratch.starts[count] = all.starts()[row];
            scratch.lengths[count] = all.lengths()[row];
            count += vector.isNull(row) ? 0 : 1;
        }
        return new Strings(all.bytes(), scratch.starts, scratch.lengths);
    }

    @Override
    int openBytes() {
        return page.length();
    }

    @Override
    Encoding writeValues(ByteRun body) {
        body.write(page.bytes(), 0, page.length());
        page.setLength(0);
        if (page.bytes().length > 4 * PAGE_BYTES) {
            page = new ByteRun();
        }
        return Encoding.PLAIN;
    }

    @Override
    int entries() {
        return dictionary.size();
    }

    @Override
    long entryBytes() {
        return dictionary.textBytes();
    }

    @Override
    boolean dictionaryPays(int idBits) {
        int[] lengths = dictionary.entries().lengths();
        long repeated = (long) Integer.BYTES * (values - entries()) - entryBytes();
        for (int i = 0; i < values; i++) {
            repeated += lengths[ids[i]];
        }
        return repeated * BITS_PER_REPEATED_BYTE > (long) values * idBits;
    }

    @Override
    void writeDictionary(ByteRun body) {
        extent.add(dictionary.entries(), 0, entries());
        Plain.writeStrings(dictionary.entries(), 0, entries(), column.width(), body);
    }

    @Override
    void replaceIds() {
        Strings entries = dictionary.entries();
        extent.add(entries, 0, entries());
        Scratch scratch = Scratch.get();
        for (int from = 0; from < values; from += Scratch.ROWS) {
            int count = Math.min(Scratch.ROWS, values - from);
            for (int i = 0; i < count; i++) {
                scratch.starts[i] = entries.starts()[ids[from + i]];
                scratch.lengths[i] = entries.lengths()[ids[from + i]];
            }
            Plain.writeStrings(
                    new Strings(entries.bytes(), scratch.starts, scratch.lengths), 0, count, column.width(), page);
        }
    }

    @Override
    void clearDictionary(boolean keepsRoom) {
        dictionary = keepsRoom ? dictionary.emptied() : new StringDictionary();
    }

    @Override
    void clearPage(long chunkRows) {
        page = page.bytes().length > LIKELY_BYTES * chunkRows ? new ByteRun() : page;
    }

    @Override
    long valueBytes() {
        return (usesDictionary() ? dictionary.heldBytes() : 0) + page.bytes().length;
    }
}
