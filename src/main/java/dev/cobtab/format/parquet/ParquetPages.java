package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk. The library's own file reader would need Hadoop. */
final class ParquetPages implements PageReader {
    private final long values;
    private final Deque<DataPage> pages = new ArrayDeque<>();
    private @Nullable DictionaryPage dictionary;

    ParquetPages(ColumnChunkMetaData chunk, InputStream bytes) throws IOException {
        values = chunk.getValueCount();
        ParquetMetadataConverter names = new ParquetMetadataConverter();
        while (bytes.available() > 0) {
            PageHeader header = Util.readPageHeader(bytes);
            byte[] packed = bytes.readNBytes(header.compressed_page_size);
            CRC32 checksum = new CRC32();
            checksum.update(packed);
            if (header.isSetCrc() && header.crc != (int) checksum.getValue()) {
                throw new BadValue("a page of " + chunk.getPath().toDotString() + " fails its checksum");
            }
            if (!header.isSetDictionary_page_header() && !header.isSetData_page_header()) {
                throw new BadValue("it has pages of Parquet's second version; write it with the first");
            }
            BytesInput body = BytesInput.from(
                    ParquetCompression.decompress(chunk.getCodec(), packed, header.uncompressed_page_size));
            DataPageHeader data = header.data_page_header;
            if (header.isSetDictionary_page_header()) {
                dictionary = new DictionaryPage(
                        body,
                        header.dictionary_page_header.num_values,
                        names.getEncoding(header.dictionary_page_header.encoding));
            } else {
                pages.add(new DataPageV1(
                        body,
                        data.num_values,
                        header.uncompressed_page_size,
                        Statistics.createStats(chunk.getPrimitiveType()),
                        names.getEncoding(data.repetition_level_encoding),
                        names.getEncoding(data.definition_level_encoding),
                        names.getEncoding(data.encoding)));
            }
        }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
    }

    @Override
    public long getTotalValueCount() {
        return values;
    }

    @Override
    public @Nullable DataPage readPage() {
        return pages.poll();
    }
}
