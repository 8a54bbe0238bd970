package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.parquet.encoding.HybridDecoder;
import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.format.parquet.encoding.RareEncodings;
import dev.cobtab.table.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a chunk's pages, which do not include its nulls. */
abstract sealed class PageValues permits NumberValues, StringValues {
    private static final PageBytes EMPTY = new PageBytes(new byte[PageBytes.SLACK], 0, 0);

    final ParquetColumn column;
    /** Of the dictionary's entries. Once the rows have reached it, no more of them need be looked at. */
    final Extent known;

    /** The values of a plain page. */
    PageBytes plain = EMPTY;

    private @Nullable HybridDecoder ids;

    PageValues(ParquetColumn column) {
        this.column = column;
        known = new Extent(column);
    }

    abstract void readDictionary(PageBytes body, int entries);

    /** Starts on a page whose encoding is of use only for this sort of value. */
    abstract void startDeltas(PageBytes body, int rows, Encoding encoding);

    /** Both return false if a value may not fit the column's type, and add the values to the extent. */
    abstract boolean readValues(Vector out, int from, int to, Extent extent);

    abstract boolean readEntries(long[] places, Vector out, int from, int to, Extent extent);

    /** Moves the {@code found} values from a row on to those of {@code count} rows that are present. */
    abstract void spread(Vector out, int from, int found, long[] present, int count);

    void start(PageBytes body, int rows, Encoding encoding) {
        ids = null;
        plain = EMPTY;
        // A page of nulls may have nothing more, whatever its encoding.
        switch (body.left() == 0 ? Encoding.PLAIN : encoding) {
            case PLAIN -> plain = body;
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> ids = new HybridDecoder(body, (int) body.number(1));
            case BYTE_STREAM_SPLIT -> plain = RareEncodings.joinStreams(body, column.width());
            default -> startDeltas(body, rows, encoding);
        }
    }

    static BadValue unknown(Encoding encoding) {
        return new BadValue("a page is encoded as " + encoding + ", which cobtab does not read for its type");
    }

    /** Reads at most {@link Scratch#ROWS} values. Returns false if one may not fit the column's type. */
    final boolean read(Vector out, int from, int to, Extent extent) {
        if (ids == null) {
            return readValues(out, from, to, extent);
        }
        long[] places = Scratch.get().numbers;
        ids.read(places, 0, to - from);
        try {
            return readEntries(places, out, from, to, extent);
        } catch (ArrayIndexOutOfBoundsException beyondTheDictionary) {
            throw PageBytes.malformed();
        }
    }
}
