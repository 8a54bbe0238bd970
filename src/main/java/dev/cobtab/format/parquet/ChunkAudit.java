package dev.cobtab.format.parquet;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Holds a chunk's statistics and page index against its values, as they are read. */
final class ChunkAudit {
    private record Indexed(PageLocation location, int rows, Extent extent) {}

    private final FileChannel file;
    private final ParquetColumn column;
    private final @Nullable Statistics stated;
    private final List<Encoding> encodings;
    private final long offsetIndex;
    private final long columnIndex;
    private final List<Indexed> indexed = new ArrayList<>();
    private final Extent whole;
    private Extent page;
    private @Nullable Statistics statedOfPage;
    private int nullsOfPage = -1;
    private long rowsBefore;
    private boolean isTruthful = true;

    ChunkAudit(FileChannel file, ParquetColumn column, ColumnChunk chunk) {
        this.file = file;
        this.column = column;
        stated = chunk.meta_data.statistics;
        encodings = chunk.meta_data.encodings;
        offsetIndex = chunk.offset_index_offset;
        columnIndex = chunk.column_index_offset;
        whole = new Extent(column);
        page = whole;
    }

    /** What the values of the current page are added to. It is the chunk's own, unless something is said of the page. */
    Extent page() {
        return page;
    }

    /** @param nulls as the page states them, or -1 */
    void startPage(ChunkPages.Page start, int rows, Encoding encoding, @Nullable Statistics statistics, int nulls) {
        endPage();
        // Programs skip a chunk by its dictionary if the footer lists no other encoding.
        isTruthful &= encodings.contains(encoding);
        statedOfPage = statistics;
        nullsOfPage = nulls;
        page = statistics != null || nulls >= 0 || columnIndex > 0 ? new Extent(column) : whole;
        if (offsetIndex > 0 || columnIndex > 0) {
            indexed.add(new Indexed(new PageLocation(start.offset(), (int) start.size(), rowsBefore), rows, page));
        }
        rowsBefore += rows;
    }

    @SuppressWarnings("ReferenceEquality")
    private void endPage() {
        if (page != whole) {
            isTruthful &= page.agreesWith(statedOfPage) && (nullsOfPage < 0 || nullsOfPage == page.nulls);
            whole.add(page);
            page = whole;
        }
    }

    boolean isTruthful() throws IOException {
        endPage();
        return isTruthful && whole.agreesWith(stated) && hasRightOffsets() && hasRightBounds();
    }

    private boolean hasRightOffsets() throws IOException {
        return offsetIndex <= 0
                || indexed.stream()
                        .map(Indexed::location)
                        .toList()
                        .equals(Util.readOffsetIndex(new FileBytes(file, offsetIndex, file.size())).page_locations);
    }

    private boolean hasRightBounds() throws IOException {
        if (columnIndex <= 0) {
            return true;
        }
        ColumnIndex index = Util.readColumnIndex(new FileBytes(file, columnIndex, file.size()));
        boolean right = index.null_pages.size() == indexed.size();
        for (int i = 0; right && i < indexed.size(); i++) {
            Extent found = indexed.get(i).extent;
            Statistics bounds = new Statistics();
            if (index.isSetNull_counts()) {
                bounds.setNull_count(index.null_counts.get(i));
            }
            if (!index.null_pages.get(i)) {
                bounds.setMin_value(index.min_values.get(i)).setMax_value(index.max_values.get(i));
            }
            right = index.null_pages.get(i) == (found.nulls == indexed.get(i).rows) && found.agreesWith(bounds);
        }
        return right;
    }
}
