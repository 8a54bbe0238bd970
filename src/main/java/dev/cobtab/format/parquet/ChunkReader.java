package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.format.parquet.encoding.HybridDecoder;
import dev.cobtab.format.parquet.encoding.PageBytes;
import dev.cobtab.format.parquet.encoding.RareEncodings;
import dev.cobtab.table.Vector;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one column chunk in order, as they are stored: numbers as longs, and the rest as strings of bytes. */
final class ChunkReader {
    private final ParquetColumn column;
    private final ChunkPages pages;
    private final PageValues values;
    private final ChunkAudit audit;
    private @Nullable HybridDecoder levels;
    private boolean isAtFirstPage = true;
    private long rowsAfterPage;
    private int leftInPage;

    ChunkReader(ParquetColumn column, long rows, ChunkPages pages, PageValues values, ChunkAudit audit) {
        this.column = column;
        this.pages = pages;
        this.values = values;
        this.audit = audit;
        rowsAfterPage = rows;
    }

    /** Sets the first rows of a vector that has been reset. Returns false if each has to be checked against its type. */
    boolean read(Vector out, int rows) throws IOException {
        boolean fits = true;
        for (int row = 0; row < rows; ) {
            while (leftInPage == 0) {
                startPage();
            }
            int count = Math.min(Math.min(rows - row, leftInPage), Scratch.ROWS);
            fits &= readSlice(out, row, count);
            row += count;
            leftInPage -= count;
        }
        return fits;
    }

    private boolean readSlice(Vector out, int from, int count) {
        if (levels == null || levels.skipRun(1, count)) {
            return values.read(out, from, from + count, audit.page());
        }
        long[] present = Scratch.get().levels;
        levels.read(present, 0, count);
        int found = sum(present, count);
        audit.page().nulls += count - found;
        boolean fits = found == 0 || values.read(out, from, from + found, audit.page());
        if (found < count) {
            values.spread(out, from, found, present, count);
            setNulls(out, from, present, count);
        }
        return fits;
    }

    private static int sum(long[] numbers, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += numbers[i];
        }
        return (int) sum;
    }

    private static void setNulls(Vector out, int from, long[] present, int count) {
        for (int i = 0; i < count; i++) {
            if (present[i] == 0) {
                out.setNull(from + i);
            }
        }
    }

    private void startPage() throws IOException {
        ChunkPages.Page page = pages.next();
        PageHeader header = page.header();
        if (header.type == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header() && isAtFirstPage) {
            Encoding encoding = header.dictionary_page_header.encoding;
            int entries = header.dictionary_page_header.num_values;
            if ((encoding != Encoding.PLAIN && encoding != Encoding.PLAIN_DICTIONARY)
                    || entries < 0
                    || entries > page.body().left() / (column.width() == 0 ? Integer.BYTES : column.width())) {
                throw PageBytes.malformed();
            }
            values.readDictionary(page.body(), entries);
        } else if (header.type == PageType.DATA_PAGE && header.isSetData_page_header()) {
            startFirstVersion(page, header.data_page_header);
        } else if (header.type == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
            startSecondVersion(page, header.data_page_header_v2);
        } else {
            throw new BadValue("a page of values is missing");
        }
        isAtFirstPage = false;
    }

    private void startFirstVersion(ChunkPages.Page page, DataPageHeader header) {
        PageBytes body = page.body();
        if (column.isOptional()) {
            PageBytes runs =
                    switch (header.definition_level_encoding) {
                        case RLE -> body.slice(body.number(Integer.BYTES));
                        case BIT_PACKED -> RareEncodings.reverseLevels(body, header.num_values);
                        default -> throw PageBytes.malformed();
                    };
            levels = new HybridDecoder(runs, 1);
        }
        audit.startPage(page, header.num_values, header.encoding, header.statistics, -1);
        startValues(body, header.num_values, header.encoding);
    }

    private void startSecondVersion(ChunkPages.Page page, DataPageHeaderV2 header) {
        if (header.num_rows != header.num_values) {
            throw PageBytes.malformed();
        }
        PageBytes body = page.body();
        body.take(header.repetition_levels_byte_length);
        PageBytes runs = body.slice(header.definition_levels_byte_length);
        levels = column.isOptional() ? new HybridDecoder(runs, 1) : null;
        audit.startPage(page, header.num_values, header.encoding, header.statistics, header.num_nulls);
        startValues(body, header.num_values, header.encoding);
    }

    private void startValues(PageBytes body, int rows, Encoding encoding) {
        if (rows < 0 || rows > rowsAfterPage) {
            throw new BadValue("its pages have more rows than their row group");
        }
        rowsAfterPage -= rows;
        leftInPage = rows;
        values.start(body, rows, encoding);
    }

    /** Whether all that the file says of the chunk is true, once its rows have been read. */
    boolean isTruthful() throws IOException {
        return pages.isAtEnd() && audit.isTruthful();
    }
}
