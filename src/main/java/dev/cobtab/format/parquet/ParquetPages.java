package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, each read when it is needed. The library's own file reader would need Hadoop. */
final class ParquetPages implements PageReader {
    /** Is told of each data page, when it is read. */
    interface Listener {
        void page(long offset, long size, DataPageHeader header);
    }

    private static final ParquetMetadataConverter NAMES = new ParquetMetadataConverter();
    private static final int BUFFER = 512;

    private final FileChannel file;
    private final ColumnDescriptor column;
    private final CompressionCodecName codec;
    private final long values;
    private final long end;
    private final boolean isPlain;
    private final Listener listener;
    private long position;

    ParquetPages(FileChannel file, ColumnDescriptor column, ColumnMetaData chunk, Listener listener) {
        this.file = file;
        this.column = column;
        this.listener = listener;
        codec = CompressionCodecName.fromParquet(chunk.codec);
        values = chunk.num_values;
        isPlain = chunk.encodings.stream()
                .noneMatch(encoding -> NAMES.getEncoding(encoding).usesDictionary());
        boolean hasDictionary =
                chunk.dictionary_page_offset > 0 && chunk.dictionary_page_offset < chunk.data_page_offset;
        position = hasDictionary ? chunk.dictionary_page_offset : chunk.data_page_offset;
        end = position + chunk.total_compressed_size;
    }

    /** A file's bytes from some place on. It lasts until the file is read elsewhere. */
    static InputStream from(FileChannel file, long position) throws IOException {
        return new BufferedInputStream(Channels.newInputStream(file.position(position)), BUFFER);
    }

    ColumnReader values() {
        return new ColumnReaderImpl(column, this, new PrimitiveConverter() {}, null);
    }

    boolean isAtEnd() {
        return position == end;
    }

    private record Page(PageHeader header, BytesInput body) {}

    /** The next page, or null if it is not of this type. */
    private @Nullable Page next(PageType wanted) {
        if (position >= end) {
            return null;
        }
        try {
            BoundedInputStream in = BoundedInputStream.builder()
                    .setInputStream(from(file, position))
                    .setMaxCount(end - position)
                    .get();
            PageHeader header = Util.readPageHeader(in);
            if (header.type == PageType.DATA_PAGE_V2) {
                throw new BadValue("it has pages of Parquet's second version; write it with the first");
            }
            if (header.type != wanted) {
                return null;
            }
            if (header.compressed_page_size > Math.min(end, file.size()) - position) {
                throw new BadValue("a page of " + column.getPrimitiveType().getName() + " is cut short");
            }
            byte[] packed = IOUtils.readFully(in, header.compressed_page_size);
            position += in.getCount();
            CRC32 checksum = new CRC32();
            checksum.update(packed);
            if (header.isSetCrc() && header.crc != (int) checksum.getValue()) {
                throw new BadValue("a page of " + column.getPrimitiveType().getName() + " fails its checksum");
            }
            return new Page(
                    header,
                    BytesInput.from(ParquetCompression.decompress(codec, packed, header.uncompressed_page_size)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        Page page = isPlain ? null : next(PageType.DICTIONARY_PAGE);
        if (page == null) {
            return null;
        }
        DictionaryPageHeader header = page.header.dictionary_page_header;
        return new DictionaryPage(page.body, header.num_values, NAMES.getEncoding(header.encoding));
    }

    @Override
    public long getTotalValueCount() {
        return values;
    }

    @Override
    public DataPage readPage() {
        long start = position;
        Page page = next(PageType.DATA_PAGE);
        if (page == null) {
            throw new BadValue(column.getPrimitiveType().getName() + " lacks a page");
        }
        DataPageHeader data = page.header.data_page_header;
        listener.page(start, position - start, data);
        return new DataPageV1(
                page.body,
                data.num_values,
                page.header.uncompressed_page_size,
                Statistics.createStats(column.getPrimitiveType()),
                NAMES.getEncoding(data.repetition_level_encoding),
                NAMES.getEncoding(data.definition_level_encoding),
                NAMES.getEncoding(data.encoding));
    }
}
