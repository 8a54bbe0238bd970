package dev.cobtab.format.parquet;

import dev.cobtab.table.ByteRun;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** A column chunk's pages as the file will hold them, until their row group is written. */
final class PackedChunk {
    final ParquetColumn column;

    private final CompressionCodec codec;
    private final BlockPool pool;
    /** The pages, each cut into blocks and what is left over. */
    private final List<byte[]> pieces = new ArrayList<>(2);

    private final List<Encoding> encodings = new ArrayList<>(3);
    private @Nullable Statistics statistics;
    private long rows;
    private long size;
    private long unpackedSize;
    private long dictionarySize;
    private boolean hasPagesOfValues;

    PackedChunk(ParquetColumn column, CompressionCodec codec, BlockPool pool) {
        this.pool = pool;
        this.column = column;
        this.codec = codec;
        encodings.add(Encoding.RLE);
    }

    /** An empty one, for the next row group. */
    PackedChunk next() {
        return new PackedChunk(column, codec, pool);
    }

    long rows() {
        return rows;
    }

    long size() {
        return size;
    }

    /** Whether a page has values other than through the dictionary. */
    boolean hasPagesOfValues() {
        return hasPagesOfValues;
    }

    void setStatistics(Statistics found) {
        statistics = found;
    }

    /** The result lasts until this thread compresses again. */
    ByteRun compress(ByteRun body) throws IOException {
        ByteRun out = Scratch.get().packed();
        ParquetCompression.compress(codec, body, out);
        return out;
    }

    void addData(ByteRun body, int count, Encoding encoding) throws IOException {
        PageHeader header = new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
        pieces.addAll(pack(header, body, encoding));
        rows += count;
        hasPagesOfValues |= encoding != Encoding.RLE_DICTIONARY;
    }

    void addDictionary(ByteRun body, int entries) throws IOException {
        PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN));
        long before = size;
        pieces.addAll(0, pack(header, body, Encoding.PLAIN));
        dictionarySize = size - before;
    }

    private List<byte[]> pack(PageHeader header, ByteRun body, Encoding encoding) throws IOException {
        ByteRun compressed = compress(body);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.bytes(), 0, compressed.length());
        ByteRun start = new ByteRun();
        Util.writePageHeader(
                header.setUncompressed_page_size(body.length())
                        .setCompressed_page_size(compressed.length())
                        .setCrc((int) checksum.getValue()),
                start);
        size += start.length() + compressed.length();
        unpackedSize += start.length() + body.length();
        if (!encodings.contains(encoding)) {
            encodings.add(encoding);
        }
        return cut(start, compressed);
    }

    /** The header goes with the bytes that do not fill a block. */
    private List<byte[]> cut(ByteRun header, ByteRun body) {
        int odd = body.length() % BlockPool.BLOCK_BYTES;
        byte[] first = Arrays.copyOf(header.bytes(), header.length() + odd);
        System.arraycopy(body.bytes(), 0, first, header.length(), odd);
        List<byte[]> cut = new ArrayList<>();
        cut.add(first);
        for (int at = odd; at < body.length(); at += BlockPool.BLOCK_BYTES) {
            byte[] block = pool.take();
            System.arraycopy(body.bytes(), at, block, 0, block.length);
            cut.add(block);
        }
        return cut;
    }

    /** Writes the pages and lets go of them. Returns the footer's entry, for a chunk at this position in the file. */
    ColumnMetaData writeTo(OutputStream out, long position) throws IOException {
        for (byte[] piece : pieces) {
            out.write(piece);
            if (piece.length == BlockPool.BLOCK_BYTES) {
                pool.giveBack(piece);
            }
        }
        pieces.clear();
        ColumnMetaData entry = new ColumnMetaData(
                        column.physical(),
                        encodings,
                        List.of(column.name()),
                        codec,
                        rows,
                        unpackedSize,
                        size,
                        position + dictionarySize)
                .setStatistics(statistics);
        return dictionarySize > 0 ? entry.setDictionary_page_offset(position) : entry;
    }
}
