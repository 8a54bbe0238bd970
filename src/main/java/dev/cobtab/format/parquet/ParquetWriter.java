package dev.cobtab.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.format.FileFormat;
import dev.cobtab.format.StoredDecimals;
import dev.cobtab.format.parquet.encoding.Strings;
import dev.cobtab.io.ByteTarget;
import dev.cobtab.pipeline.TableWriter;
import dev.cobtab.table.Batch;
import dev.cobtab.table.Column;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.Vector;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Writes a table as Parquet. Batches go straight into the open row group's pages, with the lanes at different columns, and
 * the lane that fills a group writes it. The file's bytes depend on neither the threads nor the heap.
 */
public final class ParquetWriter implements TableWriter {
    private static final int GROUP_ROWS = 1 << 17;
    /** The memory for the pages and dictionaries of all tables. */
    private static final int ALL_OPEN_GROUPS = 80 << 20;
    /** What is taken from that for each column's objects, which a reader needs as well. */
    private static final int COLUMN_BYTES = 1400;

    /** With less than this for each column, dictionaries would leave a row group room for hardly any rows. */
    private static final int LEAST_FOR_DICTIONARY = 4 << 10;

    private static final int WRITE_BYTES = 128 << 10;
    private static final int ALL_HELD_FOOTERS = 4 << 20;
    /** The most that a byte of a batch takes in the open group, as a new entry of a dictionary that has just doubled. */
    private static final int MOST_GROWTH = 4;

    private final Schema schema;
    private final ByteTarget target;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final long groupBytes;
    private final ParquetFooter footer;

    private final BlockPool pool = new BlockPool();
    private final ColumnRelay encoding;
    private final ChunkWriter[] open;
    /** Has the file as its one column. */
    private final ColumnRelay writing = new ColumnRelay(1);

    private long openRows;
    /** How many more bytes of batches are sure to fit in the open group. */
    private long room;

    private long position;

    /** @param tables how many tables share the memory for open row groups */
    public ParquetWriter(Schema schema, ByteTarget target, FileFormat.Compression compression, int tables) {
        this.schema = schema;
        this.target = target;
        CompressionCodec codec = ParquetCompression.codec(compression);
        open = new ChunkWriter[schema.columns().size()];
        long share = ALL_OPEN_GROUPS / tables;
        groupBytes = Math.max(share / 2, share - (long) COLUMN_BYTES * open.length);
        boolean hasRoom = groupBytes / open.length >= LEAST_FOR_DICTIONARY;
        for (Column column : schema.columns()) {
            boolean isKey = schema.primaryKey().contains(column.name());
            SchemaElement element = ParquetColumn.describe(column, isKey);
            ParquetColumn stored = ParquetColumn.of(element);
            PackedChunk first = new PackedChunk(stored, codec, pool);
            // Keys count up, which deltas spell in next to nothing.
            open[elements.size()] = stored.hasStrings()
                    ? new StringChunkWriter(first, hasRoom)
                    : new NumberChunkWriter(first, hasRoom && !isKey);
            elements.add(element);
        }
        room = groupBytes / MOST_GROWTH;
        footer = new ParquetFooter(ALL_HELD_FOOTERS / tables);
        encoding = new ColumnRelay(open.length);
        try {
            target.asStream().write(ParquetFooter.MAGIC);
            position = ParquetFooter.MAGIC.length;
        } catch (IOException e) {
            throw CobtabException.writing(target.name(), e);
        }
    }

    @Override
    public Lane newLane() {
        return new BatchLane();
    }

    private final class BatchLane implements Lane {
        private final Vector[] vectors = new Vector[open.length];
        private final List<ColumnRelay.Step> steps = new ArrayList<>();
        private int rows;
        private long bytes;

        @Override
        public void prepare(Batch batch) {
            rows = batch.rows();
            bytes = (long) Long.BYTES * rows * vectors.length;
            for (int i = 0; i < vectors.length && rows > 0; i++) {
                boolean isWide = open[i].column.physical() == Type.FIXED_LEN_BYTE_ARRAY;
                vectors[i] = isWide ? asBytes((DecimalVector) batch.column(i), i) : batch.column(i);
                if (vectors[i] instanceof TextVector text) {
                    bytes += Strings.of(text).size(0, rows);
                }
            }
        }

        private TextVector asBytes(DecimalVector decimals, int column) {
            TextVector out = (TextVector) (vectors[column] == null ? ColumnType.TEXT.newVector() : vectors[column]);
            try {
                WideDecimals.encode(decimals, rows, out);
                return out;
            } catch (BadValue unfit) {
                throw StoredDecimals.needsScale(schema, column, unfit);
            }
        }

        @Override
        public void claim() {
            if (rows == 0) {
                return;
            }
            steps.add(encoding.add(column -> open[column].add(vectors[column], rows)));
            openRows += rows;
            room -= bytes;
            if (openRows >= GROUP_ROWS || (room <= 0 && isFull())) {
                steps.add(closeGroup());
            }
        }

        @Override
        public void complete() {
            steps.forEach(ParquetWriter.this::finish);
            steps.clear();
        }
    }

    /** Measures the open group. That has to wait for every batch so far, so it is done only when the group may be full. */
    private boolean isFull() {
        finish(encoding.last());
        finish(writing.last());
        long free = groupBytes;
        for (int column = 0; column < open.length; column++) {
            free -= open[column].heldBytes();
        }
        pool.keepAtMost(free);
        room = free / MOST_GROWTH;
        return free < groupBytes / 16;
    }

    /** Returns the step that writes it. Only one group at a time waits for that. */
    private ColumnRelay.Step closeGroup() {
        finish(writing.last());
        List<PackedChunk> group = Arrays.asList(new PackedChunk[open.length]);
        ColumnRelay.Step closing = encoding.add(column -> group.set(column, open[column].finish()));
        long rows = openRows;
        openRows = 0;
        // The columns keep some of their arrays.
        room = groupBytes / MOST_GROWTH / 2;
        return writing.add(file -> {
            closing.finish();
            write(group, rows);
        });
    }

    private void write(List<PackedChunk> group, long rows) throws IOException {
        OutputStream out = new BufferedOutputStream(target.asStream(), (int) Math.min(groupBytes, WRITE_BYTES));
        RowGroup entry = new RowGroup(List.of(), 0, rows).setFile_offset(position);
        for (PackedChunk packed : group) {
            ColumnMetaData chunk = packed.writeTo(out, position);
            position += chunk.total_compressed_size;
            entry.total_byte_size += chunk.total_uncompressed_size;
            footer.chunks.add(new ColumnChunk(0).setMeta_data(chunk));
        }
        out.flush();
        footer.groups.add(entry.setTotal_compressed_size(position - entry.file_offset));
    }

    private void finish(ColumnRelay.Step step) {
        try {
            step.finish();
        } catch (UncheckedIOException e) {
            throw CobtabException.writing(target.name(), requireNonNull(e.getCause()));
        }
    }

    @Override
    public void finish() {
        finish(openRows > 0 ? closeGroup() : writing.last());
        pool.keepAtMost(0);
        try {
            footer.write(schema.name(), elements, target.asStream());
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
