package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.table.ByteRun;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** The pages of one column chunk, each read when it is needed. */
final class ChunkPages {
    /** @param size in the file, with the header */
    record Page(PageHeader header, PageBytes body, long offset, long size) {}

    private final FileChannel file;
    private final CompressionCodec codec;
    private final long end;
    private final ByteRun data = new ByteRun();
    private long position;

    ChunkPages(FileChannel file, long fileSize, ColumnMetaData chunk) {
        this.file = file;
        codec = chunk.codec;
        boolean hasDictionary =
                chunk.dictionary_page_offset > 0 && chunk.dictionary_page_offset < chunk.data_page_offset;
        position = hasDictionary ? chunk.dictionary_page_offset : chunk.data_page_offset;
        end = position + chunk.total_compressed_size;
        if (position < 0 || end < position || end > fileSize) {
            throw new BadValue("a column's pages are outside the file");
        }
    }

    boolean isAtEnd() {
        return position == end;
    }

    /** The body of a data page lasts until the next call, and that of a dictionary for good. */
    Page next() throws IOException {
        if (isAtEnd()) {
            throw new BadValue("a page is missing");
        }
        FileBytes in = new FileBytes(file, position, end);
        PageHeader header = Util.readPageHeader(in);
        int size = header.compressed_page_size;
        if (size < 0 || size > end - in.position()) {
            throw new BadValue("a page is cut short");
        }
        byte[] bytes = Scratch.get().packed().room(size);
        IOUtils.readFully(in, bytes, 0, size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, size);
            if (header.crc != (int) checksum.getValue()) {
                throw new BadValue("a page fails its checksum");
            }
        }
        long offset = position;
        position = in.position();
        return new Page(header, unpack(header, new PageBytes(bytes, 0, size)), offset, position - offset);
    }

    private PageBytes unpack(PageHeader header, PageBytes packed) throws IOException {
        ByteRun out = header.type == PageType.DICTIONARY_PAGE ? new ByteRun() : data;
        out.setLength(0);
        DataPageHeaderV2 second = header.type == PageType.DATA_PAGE_V2 ? header.data_page_header_v2 : null;
        if (second != null) {
            // Its levels are never compressed.
            PageBytes levels =
                    packed.slice((long) second.repetition_levels_byte_length + second.definition_levels_byte_length);
            out.write(levels.bytes(), levels.position(), levels.left());
        }
        ParquetCompression.decompress(
                second != null && !second.is_compressed ? CompressionCodec.UNCOMPRESSED : codec,
                packed,
                header.uncompressed_page_size - out.length(),
                out);
        return new PageBytes(out.bytes(), 0, out.length());
    }
}
