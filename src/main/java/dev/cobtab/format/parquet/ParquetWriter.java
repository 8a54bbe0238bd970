package dev.cobtab.format.parquet;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.zip.CRC32;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table as Parquet. Each lane encodes its own batches, which join the open row group in order. The lane that
 * fills a group compresses it, and groups are written in the order in which they were filled.
 */
public final class ParquetWriter implements TableWriter {
    private static final int LARGEST_GROUP = 16 << 20;
    private static final int ALL_OPEN_GROUPS = 32 << 20;
    private static final int ALL_HELD_FOOTERS = 4 << 20;
    /** What the heap needs for each further set of full groups, with their compressed copies. */
    private static final long HEAP_PER_FULL_GROUPS = 256L << 20;

    private static final long ABANDONED = Long.MAX_VALUE;
    private static final ParquetMetadataConverter THRIFT = new ParquetMetadataConverter();
    private static final List<org.apache.parquet.format.Encoding> ENCODINGS =
            List.of(THRIFT.getEncoding(Encoding.RLE), THRIFT.getEncoding(Encoding.PLAIN));

    private final class Group {
        final ParquetPage[] pages = new ParquetPage[columns.size()];
        final ByteRun page = new ByteRun();
        final ByteRun packed = new ByteRun();
        int rows;
        long number;

        Group() {
            Arrays.setAll(
                    pages,
                    i -> new ParquetPage(
                            columns.get(i).getPrimitiveType(),
                            schema.columns().get(i).type()));
        }

        long bytes() {
            return Arrays.stream(pages).mapToLong(ParquetPage::bytes).sum() + rows / 8L * pages.length;
        }
    }

    private final Schema schema;
    private final ByteTarget target;
    private final FileFormat.Compression compression;
    private final MessageType message;
    private final List<ColumnDescriptor> columns;
    private final int groupBytes;
    /** How many groups may wait to be written, however many lanes there are. It has no bearing on the file's bytes. */
    private final long mostFull = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_FULL_GROUPS);

    private final ParquetFooter footer;
    private final Deque<Group> spare = new ConcurrentLinkedDeque<>();
    private Group open;
    private long filled;
    private long written;
    private long position;

    /** @param tables how many tables share the memory for open row groups */
    public ParquetWriter(Schema schema, ByteTarget target, FileFormat.Compression compression, int tables) {
        this.schema = schema;
        this.target = target;
        this.compression = compression;
        message = ParquetColumns.message(schema);
        columns = message.getColumns();
        groupBytes = Math.min(LARGEST_GROUP, ALL_OPEN_GROUPS / tables);
        footer = new ParquetFooter(ALL_HELD_FOOTERS / tables);
        open = new Group();
        try {
            target.asStream().write(ParquetFooter.MAGIC);
            position = ParquetFooter.MAGIC.length;
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    @Override
    public Lane newLane() {
        return new Lane() {
            private @Nullable Group own;
            private @Nullable Group full;
            private int rows;

            @Override
            public void prepare(Batch batch) {
                rows = batch.rows();
                if (rows == 0) {
                    return;
                }
                own = own == null ? new Group() : own;
                own.rows = rows;
                for (int i = 0; i < own.pages.length; i++) {
                    try {
                        own.pages[i].set(batch.column(i), rows);
                    } catch (BadValue unfit) {
                        throw StoredDecimals.needsScale(schema, i, unfit);
                    }
                }
            }

            @Override
            public void claim() {
                if (rows == 0 || own == null) {
                    return;
                }
                for (int i = 0; i < own.pages.length; i++) {
                    open.pages[i].append(own.pages[i]);
                }
                open.rows += rows;
                long added = own.bytes();
                // It is full if another such batch would not fit.
                full = open.bytes() + added >= groupBytes ? takeOpen() : null;
                // Buffers never shrink, and each of many tables may take a large batch once.
                if (added > groupBytes / 4) {
                    own = null;
                }
            }

            @Override
            public void complete() {
                Group group = full;
                full = null;
                if (group != null) {
                    write(group);
                }
            }
        };
    }

    private Group takeOpen() {
        Group full = open;
        full.number = filled++;
        awaitWritten(filled - mostFull);
        open = Objects.requireNonNullElseGet(spare.poll(), Group::new);
        return full;
    }

    private void write(Group group) {
        int[] sizes = new int[group.pages.length];
        int[] ends = new int[group.pages.length + 1];
        try {
            group.packed.setLength(0);
            for (int i = 0; i < sizes.length; i++) {
                group.pages[i].writeTo(group.page);
                ParquetCompression.compress(compression, group.page, group.packed);
                sizes[i] = group.page.length();
                ends[i + 1] = group.packed.length();
            }
            if (!awaitWritten(group.number)) {
                throw new IOException("the run has failed");
            }
            OutputStream out = new BufferedOutputStream(target.asStream());
            RowGroup entry = new RowGroup(List.of(), 0, group.rows).setFile_offset(position);
            for (int i = 0; i < sizes.length; i++) {
                ColumnMetaData chunk = writeChunk(group, i, sizes[i], ends, out);
                entry.total_byte_size += chunk.total_uncompressed_size;
                footer.chunks.add(new ColumnChunk(0).setMeta_data(chunk));
                group.pages[i].clear();
            }
            out.flush();
            footer.groups.add(entry.setTotal_compressed_size(position - entry.file_offset));
            group.rows = 0;
            if (mostFull > 1 && entry.total_byte_size <= 2L * groupBytes) {
                spare.push(group);
            }
            passTurn(group.number + 1);
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    /** A chunk is one page, so its statistics say all that a page index could. */
    private ColumnMetaData writeChunk(Group group, int column, int size, int[] ends, OutputStream out)
            throws IOException {
        int length = ends[column + 1] - ends[column];
        CRC32 checksum = new CRC32();
        checksum.update(group.packed.bytes(), ends[column], length);
        ByteRun header = new ByteRun();
        THRIFT.writeDataPageV1Header(
                size,
                length,
                group.rows,
                Encoding.RLE,
                Encoding.RLE,
                Encoding.PLAIN,
                (int) checksum.getValue(),
                header);
        out.write(header.bytes(), 0, header.length());
        out.write(group.packed.bytes(), ends[column], length);
        ColumnMetaData chunk = new ColumnMetaData(
                ParquetColumns.physical(columns.get(column).getPrimitiveType()),
                ENCODINGS,
                List.of(columns.get(column).getPath()),
                ParquetCompression.name(compression).getParquetCompressionCodec(),
                group.rows,
                (long) header.length() + size,
                (long) header.length() + length,
                position);
        position += chunk.total_compressed_size;
        return chunk.setStatistics(ParquetMetadataConverter.toParquetStatistics(
                group.pages[column].statistics(), ParquetFooter.STATISTICS_BYTES));
    }

    /** Waits until so many groups are written, and returns false if the run has failed. */
    private synchronized boolean awaitWritten(long groups) {
        try {
            while (written < groups) {
                wait();
            }
        } catch (InterruptedException e) {
            throw CobtabException.writing(target.name(), new IOException("interrupted", e));
        }
        return written != ABANDONED;
    }

    private synchronized void passTurn(long next) {
        written = Math.max(written, next);
        notifyAll();
    }

    @Override
    public void abandon() {
        passTurn(ABANDONED);
    }

    @Override
    public void finish() {
        if (open.rows > 0) {
            write(takeOpen());
        }
        spare.clear();
        try {
            footer.write(message, target.asStream());
            target.finish();
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    @Override
    public void close() {
        footer.close();
        target.close();
    }
}
