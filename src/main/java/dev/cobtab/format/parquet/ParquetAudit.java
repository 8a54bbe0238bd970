package dev.cobtab.format.parquet;

import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a Parquet file says of itself against its values. Other programs skip rows by its statistics and indexes,
 * and answer COUNT, MIN and MAX from them, so a file with the right values can still give wrong answers.
 */
public final class ParquetAudit {
    private record Page(long offset, long size, DataPageHeader header) {}

    private static final int HELD_FOOTER_BYTES = 1 << 20;

    private final FileChannel file;
    private final Set<String> faults = new LinkedHashSet<>();

    private ParquetAudit(FileChannel file) {
        this.file = file;
    }

    /** What is wrong with a file that has a table's columns, in their order. */
    public static List<String> differences(Path path, Schema table) {
        try (FileChannel file = FileChannel.open(path);
                ParquetFooter footer = new ParquetFooter(HELD_FOOTER_BYTES)) {
            ParquetAudit audit = new ParquetAudit(file);
            audit.check(footer, table);
            return audit.faults.stream()
                    .map(fault -> path.getFileName() + ": " + fault)
                    .toList();
        } catch (IOException | RuntimeException e) {
            throw ParquetReader.damaged(path, e);
        }
    }

    private void check(ParquetFooter footer, Schema table) throws IOException {
        List<ColumnDescriptor> columns = footer.read(file).getColumns();
        for (int i = 0; i < columns.size(); i++) {
            if (!isOfKind(columns.get(i), table.columns().get(i).type())) {
                faults.add(table.columns().get(i).name() + " has another type than it was written with");
            }
        }
        if (footer.statedRows()
                != footer.groups.stream().mapToLong(RowGroup::getNum_rows).sum()) {
            faults.add("its footer has a wrong count of rows");
        }
        for (RowGroup group : footer.groups) {
            for (ColumnDescriptor column : columns) {
                ColumnChunk chunk = footer.chunks.take();
                if (group.num_rows > 0 && !isTruthful(column, chunk)) {
                    faults.add("the statistics or indexes of "
                            + column.getPrimitiveType().getName() + " are not those of its values");
                }
                if (chunk.meta_data.isSetBloom_filter_offset()) {
                    faults.add("it has a Bloom filter, which it was not written with");
                }
            }
        }
    }

    private static boolean isOfKind(ColumnDescriptor column, ColumnType type) {
        PrimitiveType stored = column.getPrimitiveType();
        boolean shifted =
                stored.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation stamp
                        && stamp.isAdjustedToUTC();
        return !shifted
                && column.getMaxRepetitionLevel() == 0
                && ParquetColumns.of(stored).kind() == type.kind();
    }

    private boolean isTruthful(ColumnDescriptor column, ColumnChunk chunk) throws IOException {
        List<Page> pages = new ArrayList<>();
        ParquetPages source = new ParquetPages(
                file, column, chunk.meta_data, (offset, size, header) -> pages.add(new Page(offset, size, header)));
        ColumnReader values = source.values();
        Extent whole = new Extent(column.getPrimitiveType());
        List<Extent> extents = new ArrayList<>();
        boolean truthful = true;
        // The reader goes on to the next page by itself, which adds that to the list.
        while (extents.size() < pages.size()) {
            DataPageHeader header = pages.get(extents.size()).header;
            Extent page = new Extent(column.getPrimitiveType());
            for (int i = 0; i < header.num_values; i++, values.consume()) {
                page.add(values);
            }
            truthful &= page.agreesWith(header.statistics);
            whole.add(page);
            extents.add(page);
        }
        return truthful
                && source.isAtEnd()
                && whole.values == chunk.meta_data.num_values
                && whole.agreesWith(chunk.meta_data.statistics)
                && hasRightOffsets(chunk, pages)
                && hasRightBounds(chunk, extents);
    }

    private boolean hasRightOffsets(ColumnChunk chunk, List<Page> pages) throws IOException {
        if (!chunk.isSetOffset_index_offset()) {
            return true;
        }
        List<PageLocation> found = new ArrayList<>();
        long row = 0;
        for (Page page : pages) {
            found.add(new PageLocation(page.offset, (int) page.size, row));
            row += page.header.num_values;
        }
        return found.equals(Util.readOffsetIndex(ParquetPages.from(file, chunk.offset_index_offset)).page_locations);
    }

    private boolean hasRightBounds(ColumnChunk chunk, List<Extent> pages) throws IOException {
        if (!chunk.isSetColumn_index_offset()) {
            return true;
        }
        ColumnIndex index = Util.readColumnIndex(ParquetPages.from(file, chunk.column_index_offset));
        boolean right = index.null_pages.size() == pages.size();
        for (int i = 0; right && i < pages.size(); i++) {
            Extent page = pages.get(i);
            Statistics stated = new Statistics();
            if (index.isSetNull_counts()) {
                stated.setNull_count(index.null_counts.get(i));
            }
            if (!index.null_pages.get(i)) {
                stated.setMin_value(index.min_values.get(i)).setMax_value(index.max_values.get(i));
            }
            right = index.null_pages.get(i) == (page.nulls == page.values) && page.agreesWith(stated);
        }
        return right;
    }

    /** How many values and nulls a page or chunk has, and the least and greatest. */
    private static final class Extent {
        private final PrimitiveType type;
        private final org.apache.parquet.column.statistics.Statistics<?> range;
        long values;
        long nulls;

        Extent(PrimitiveType type) {
            this.type = type;
            range = org.apache.parquet.column.statistics.Statistics.createStats(type);
        }

        void add(ColumnReader reader) {
            values++;
            if (reader.getCurrentDefinitionLevel() < reader.getDescriptor().getMaxDefinitionLevel()) {
                nulls++;
                return;
            }
            switch (type.getPrimitiveTypeName()) {
                case INT32 -> range.updateStats(reader.getInteger());
                case INT64 -> range.updateStats(reader.getLong());
                case DOUBLE -> range.updateStats(reader.getDouble());
                default -> range.updateStats(reader.getBinary());
            }
        }

        void add(Extent page) {
            values += page.values;
            nulls += page.nulls;
            range.mergeStatistics(page.range);
        }

        boolean agreesWith(@Nullable Statistics stated) {
            if (stated == null) {
                return true;
            }
            return (!stated.isSetNull_count() || stated.null_count == nulls)
                    && stated.nan_count == 0
                    && isBound(stated.getMin(), false)
                    && isBound(stated.getMin_value(), false)
                    && isBound(stated.getMax(), true)
                    && isBound(stated.getMax_value(), true);
        }

        private boolean isBound(byte @Nullable [] stated, boolean upper) {
            if (stated == null || !range.hasNonNullValue()) {
                return stated == null;
            }
            byte[] found = upper ? range.getMaxBytes() : range.getMinBytes();
            if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.DOUBLE) {
                // Zero may be stated with either sign.
                return stated.length == Double.BYTES && asDouble(stated) == asDouble(found);
            }
            int same = Arrays.mismatch(stated, found);
            if (same < 0 || ParquetColumns.of(type).kind() != ColumnType.Kind.TEXT) {
                return same < 0;
            }
            // A long text is cut short, and in a maximum its last character is raised.
            boolean cut = found.length > ParquetFooter.STATISTICS_BYTES;
            return cut && (upper ? Arrays.compareUnsigned(stated, found) > 0 : same == stated.length);
        }

        private static double asDouble(byte[] plain) {
            return ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN).getDouble();
        }
    }
}
